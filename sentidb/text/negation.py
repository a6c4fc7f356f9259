"""Marks the tokens that a negator reaches."""

import re

import numpy as np

from sentidb.text import terms as t
from sentidb.text.analysis import Term
from sentidb.text.arrays import Mask, Numbers
from sentidb.text.clauses import WINDOW, Clauses
from sentidb.text.languages import Language


def negated(language: Language, clauses: Clauses, terms: list[Term], term: Numbers) -> Mask:
    negators = clauses.places(t.NEGATOR)
    idiom = re.compile("(?:" + "|".join(language.idioms) + r")(?!\S)")
    keep = []
    for place in negators.tolist():
        first = max(place - 2, 0)
        around = [terms[number] for number in term[first : place + 7].tolist()]
        words = [a.form.lower() + "+" * (a.tag in language.comparative_tags) for a in around]
        words[place - first] = "@" + around[place - first].lemma
        keep.append(not idiom.search(" ".join(words)))
    negators = negators[np.array(keep, dtype=np.bool_)]
    found = np.zeros(len(term), dtype=np.bool_)
    for _, reached in clauses.walk(negators, 1, WINDOW):
        found[reached] = True
    for _, reached in clauses.walk(negators[clauses.has(negators, t.TRAILING_NEGATOR)], -1, WINDOW):
        found[reached[clauses.has(reached, t.VERB)]] = True
    return found

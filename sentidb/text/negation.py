"""Marks the tokens that a negator reaches."""

import re

import numpy as np

from sentidb.languages import Language
from sentidb.text import terms as t
from sentidb.text.analysis import Term
from sentidb.text.arrays import Mask, Numbers
from sentidb.text.clauses import LEFT, RIGHT, WINDOW, Clauses

# The tokens that an idiom can span before and after its negator.
_BEFORE, _AFTER = 2, 7


def negated(language: Language, clauses: Clauses, terms: list[Term], term: Numbers) -> Mask:
    negators = np.flatnonzero(clauses.has(t.NEGATOR))
    negators = negators[~_in_idiom(language, clauses, negators, terms, term)]
    # "far from clean", but not "far from the beach".
    phrases = clauses.after(clauses.has(t.PHRASE_START)) & clauses.before(clauses.has(t.ADJECTIVE | t.ADVERB))
    phrase_ends = [
        place
        for place in np.flatnonzero(phrases).tolist()
        if language.negating_phrases[terms[term[place - 1]].form.lower()] == terms[term[place]].lemma
    ]

    found = np.zeros(len(term), dtype=np.bool_)
    for _, places in clauses.walk(np.append(negators, phrase_ends).astype(int), RIGHT, WINDOW, clauses.inside):
        found[places] = True
    found[_negated_from_the_right(clauses, negators[clauses.has(t.TRAILING_NEGATOR)[negators]])] = True
    return found & clauses.inside & ~clauses.has(t.MARK | t.NEGATOR)


def _in_idiom(language: Language, clauses: Clauses, negators: Numbers, terms: list[Term], term: Numbers) -> Mask:
    around = np.full((len(negators), _BEFORE + 1 + _AFTER), -1)
    around[:, _BEFORE] = term[negators]
    anywhere = np.ones(len(term), dtype=np.bool_)
    for step, reach in (LEFT, _BEFORE), (RIGHT, _AFTER):
        for distance, (walkers, places) in enumerate(clauses.walk(negators, step, reach, anywhere), start=1):
            around[walkers, _BEFORE + step * distance] = term[places]
    present, index = np.unique(around, return_inverse=True)
    spelt = [_spelt(language, terms[number]) if number >= 0 else "." for number in present.tolist()]
    contexts = np.array(spelt, dtype=object)[index]
    contexts[:, _BEFORE] = "@" + contexts[:, _BEFORE]
    idiom = re.compile(rf"(?:\S+ ){{0,{_BEFORE}}}(?:{'|'.join(language.idioms)})\+?(?!\S)")
    return np.array([bool(idiom.match(" ".join(words))) for words in contexts.tolist()], dtype=np.bool_)


def _spelt(language: Language, term: Term) -> str:
    return term.lemma + "+" * bool(language.comparative.fullmatch(f"{term.form.lower()}/{term.tag}"))


def _negated_from_the_right(clauses: Clauses, negators: Numbers) -> Numbers:
    """The verb of "gefällt mir nicht", and the first word of "gut ist es nicht" or "Mängel gab es keine"."""
    inside, reach = clauses.inside, 2 * WINDOW
    content = clauses.has(t.NOUN | t.ADJECTIVE | t.VERB)
    is_last = clauses.nearest(content, negators, RIGHT, inside) < 0
    is_adverb = clauses.has(t.ADVERB)[negators]
    # In "ich liebe den nicht ganz billigen Wein" only the adjective is negated.
    in_phrase = clauses.nearest(clauses.has(t.ATTRIBUTIVE), negators, RIGHT, clauses.has(t.ADVERB)) >= 0
    verbs = clauses.nearest(clauses.has(t.VERB), negators[is_last | is_adverb & ~in_phrase], LEFT, inside, reach)

    fronted = clauses.before(clauses.has(t.VERB | t.AUXILIARY))
    adjectives = clauses.nearest(fronted & clauses.has(t.PREDICATIVE), negators[is_last], LEFT, inside, reach)
    is_pronoun = clauses.has(t.DETERMINER)[negators]
    nouns = clauses.nearest(fronted & clauses.has(t.NOUN), negators[is_last & is_pronoun], LEFT, inside, reach)
    places = np.concatenate([verbs, adjectives, nouns])
    return places[places >= 0]

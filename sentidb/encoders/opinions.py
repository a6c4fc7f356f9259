"""A pretrained classifier's second reading of the opinions that the rules found.

It drops those that it plainly contradicts, decides candidates, and adds one for a prominent noun of a clause that
leans clearly though no rule saw why. The result still depends on the text alone.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentidb.encoders import journal
from sentidb.encoders.fetching import Pin
from sentidb.encoders.running import encoder
from sentidb.languages import LANGUAGES
from sentidb.opinions import roles as r
from sentidb.opinions.found import Opinions
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.phrasing import phrasing_of
from sentidb.opinions.places import Places, first_of, only
from sentidb.text.analysis import Analysis

Array = NDArray[Any]

# These are log-odds of praise against criticism.
_POLITENESS = 0.25  # what a sentence that says nothing gets
_RULE, _RULE_BY_STRENGTH = 1.25, 2.0  # what a rule's opinion counts against the encoder
_CANDIDATE = 1.75
_SAME_CLAUSE = 2.0  # what a rule's opinion lends to the other nouns of its clause
# The least for a new opinion. The model reads a plain "I bought it for my husband" as mild praise.
_CRITICISM, _PRAISE = 1.25, 2.0
_STRONGEST = 4.0

_CLAUSE_SHARE = 0.3
_PROMINENT = -0.65  # the least points for a new opinion's target
_LEAN_SHARE = 0.2  # points for each unit of log-odds
_COLUMNS = (
    "sentence", "aspect", "expression", "polarity", "word", "turned", "expression_first", "expression_last",
    "target_first", "target_last", "clause_first", "clause_last",
)  # fmt: skip


def reread(
    language: str, analysis: Analysis, passages: Sequence[str], found: Opinions, weights: Pin, notes: Path | None
) -> Opinions:
    """`passages` are the texts of the analysis, and `notes` is a journal."""
    if not len(found) and not len(found.mention_last):
        return found
    tokens = Places(phrasing_of(language), analysis)
    lean = _leanings(tokens, analysis, passages, np.append(found.expression_first, found.mention_last), weights, notes)
    ruled, its_lean = found.polarity, lean[found.expression_first]
    holds = np.sign(ruled) * its_lean > -(_RULE + _RULE_BY_STRENGTH * np.abs(ruled))
    polarity = np.where(ruled == 0, _polarity(its_lean) * (np.abs(its_lean) > _CANDIDATE), ruled)
    found = replace(found, polarity=polarity.astype(np.float32))
    kept = {name: getattr(found, name)[holds] for name in _COLUMNS}
    expressions, added = _added(language, tokens, analysis, replace(found, **kept), lean)
    order = np.argsort(np.append(kept["expression_first"], added["expression_first"]), kind="stable")
    columns: dict[str, Any] = {
        name: np.append(kept[name], added[name].astype(kept[name].dtype))[order] for name in _COLUMNS
    }
    return replace(found, expressions=expressions, **columns)


def _leanings(
    t: Places, analysis: Analysis, passages: Sequence[str], wanted: Array, weights: Pin, notes: Path | None
) -> Array:
    """For each wanted token that of its sentence, and where that has a "but", of its clause too."""
    stars = encoder(weights).stars()

    def read(first: Array, last: Array) -> Array:
        places = zip(
            t.passage[first].tolist(), analysis.start[first].tolist(), analysis.end[last].tolist(), strict=True
        )
        odds = np.exp(journal.logits(weights, [passages[passage][start:end] for passage, start, end in places], notes))
        # Three stars are a mild complaint.
        praise = np.select([stars > 3, stars == 3], [1, 0.25], 0)
        leaning: Array = np.log((odds * praise).sum(axis=1) / (odds * (1 - praise)).sum(axis=1)) - _POLITENESS
        return leaning

    bounds, lean = analysis.sentences.bounds, np.zeros(t.count + 1)
    lean[wanted] = read(bounds[t.sentence[wanted]], bounds[t.sentence[wanted] + 1] - 1)
    torn = wanted[np.isin(t.sentence[wanted], t.sentence[t.has(r.CONTRAST)])]
    lean[torn] += _CLAUSE_SHARE * (read(t.clause_first[torn], t.clause_last[torn]) - lean[torn])
    return lean


def _polarity(lean: Array) -> Array:
    """Milder than a strong word, since nothing says how strongly it was meant."""
    polarity: Array = np.clip(lean / _STRONGEST, -1, 1) / 2
    return polarity


def _added(
    language: str, t: Places, analysis: Analysis, found: Opinions, leanings: Array
) -> tuple[list[str], dict[str, Array]]:
    """The names of all expressions, and the columns of the new opinions."""
    head, said = found.mention_last, found.polarity != 0
    clause = t.clause_first[found.expression_first]
    lean = leanings[head] + _SAME_CLAUSE * np.sign(np.bincount(clause, found.polarity, t.count))[t.clause_first[head]]
    is_target = np.isin(found.mention_first, found.target_first[said])
    wants_target = np.isin(t.clause_first[head], clause[said & (found.aspect < 0)])
    prominence = (
        _prominence(language, t, analysis, found) + wants_target + _LEAN_SHARE * np.abs(lean).clip(max=_STRONGEST)
    )
    chosen = ((lean < -_CRITICISM) | (lean > _PRAISE)) & (prominence > _PROMINENT) & ~is_target
    head, lean = head[chosen], lean[chosen]

    # A complaint is named by its noun's adjective, or else its clause's verb. In praise those mostly only describe.
    is_plain = np.array([*(term.lemma in LANGUAGES[language].open_ended for term in analysis.terms), True])[t.term]
    is_free = ~t.has(r.DEGREE | r.COPULA) & ~is_plain & ((t.head < 0) | t.has(r.ADJECTIVE))
    adjective = np.full(t.count + 1, -1)
    adjective[t.noun] = t.places
    verb = t.last(t.has(r.VERB) & is_free)[t.clause_last[head]]
    word = first_of(
        only(t.has(r.ADJECTIVE, adjective[head]), adjective[head]), only(t.clause[verb] == t.clause[head], verb)
    )
    word = only((t.sentence[word] == t.sentence[head]) & (lean < 0), word)
    negator = LANGUAGES[language].negator
    names = [
        f"{negator} " * bool(t.negated[place]) + analysis.terms[t.term[place]].lemma
        if place >= 0
        else ("liked" if is_praise else "disliked")
        for place, is_praise in zip(word.tolist(), (lean > 0).tolist(), strict=True)
    ]
    numbers = {name: number for number, name in enumerate(dict.fromkeys([*found.expressions, *names]))}
    place = first_of(word, head)
    return list(numbers), {
        "sentence": t.sentence[head],
        "aspect": found.mention_aspect[chosen],
        "expression": np.array([numbers[name] for name in names]),
        "polarity": _polarity(lean),
        "word": np.full(len(head), -1),
        "turned": np.zeros(len(head), dtype=np.bool_),
        "expression_first": place,
        "expression_last": place,
        "target_first": found.mention_first[chosen],
        "target_last": head,
        "clause_first": t.clause_first[np.minimum(head, place)],
        "clause_last": t.clause_last[np.maximum(head, place)],
    }


def _prominence(language: str, t: Places, analysis: Analysis, found: Opinions) -> Array:
    """How likely each noun phrase is what its clause is about, in rough points."""
    head, first = found.mention_last, found.mention_first
    phrases = Phrases(t, np.zeros(t.count + 1, dtype=np.bool_), phrasing_of(language).has_compounds)
    is_definite = np.array([*(term.form.lower() in LANGUAGES[language].definite for term in analysis.terms), False])
    rivals = np.bincount(t.sentence[head])[t.sentence[head]]
    points: Array = (
        1.0 * (first < head)
        + 0.5 * (phrases.next_actor[t.clause_first[head]] == head)
        + 0.5 * is_definite[t.term[first - 1]]
        + 0.5 * phrases.has_complement[head]
        - 1.0 * (phrases.is_oblique[head] & ~phrases.owned[head])
        - 0.5 * t.has(r.PLURAL | r.NAME, head)
        - np.log(rivals)
    )
    return points

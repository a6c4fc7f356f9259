"""Pretrained encoders' second reading of the opinions that the rules found.

It drops those that it plainly contradicts, decides candidates, and adds one for a prominent noun of a clause that
leans clearly though no rule saw why. The result still depends on the text alone.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentidb.encoders.examples import compared
from sentidb.encoders.fetching import Pair
from sentidb.encoders.journal import read_once
from sentidb.encoders.leaning import by_rules, leanings, stretches
from sentidb.labels import DISLIKED, LIKED
from sentidb.languages import LANGUAGES
from sentidb.opinions import roles as r
from sentidb.opinions.found import Opinions
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.phrasing import phrasing_of
from sentidb.opinions.places import Places, first_of, only
from sentidb.text.analysis import Analysis

Array = NDArray[Any]

# These four are leanings.
_VETO = 2.0  # times its strength, what a rule's opinion holds out against
_LENT = 1.0  # by the rules' opinions to the other nouns of their stretch
_CLEAR = 0.6  # the least for a new opinion
_STRONGEST = 2.0

_PROMINENT = -0.2  # the least points for a new opinion's target
_LEAN_POINTS, _ASPECT_POINTS = 0.3, 0.7
_COLUMNS = (
    "sentence", "aspect", "expression", "polarity", "word", "turned", "expression_first", "expression_last",
    "target_first", "target_last", "clause_first", "clause_last",
)  # fmt: skip


def reread(
    language: str, analysis: Analysis, passages: Sequence[str], found: Opinions, models: Pair, notes: Path | None
) -> Opinions:
    """`passages` are the texts of the analysis, and `notes` is a journal."""
    if not len(found) and not len(found.mention_last):
        return found
    tokens = Places(phrasing_of(language), analysis)
    lean = leanings(tokens, analysis, passages, found, models, notes)
    ruled, its_lean = found.polarity, lean[found.expression_first]
    holds = np.sign(ruled) * its_lean >= -_VETO * np.abs(ruled)
    polarity = np.where(ruled == 0, _polarity(its_lean) * (np.abs(its_lean) > _CLEAR), ruled)
    found = replace(found, polarity=polarity.astype(np.float32))
    kept = {name: getattr(found, name)[holds] for name in _COLUMNS}
    found = replace(found, **kept)
    lean += _LENT * by_rules(stretches(tokens), found)
    likeness = read_once(compared(models.vectors), found.aspects, notes)[:, 1]
    expressions, added = _added(language, tokens, analysis, found, lean, likeness)
    order = np.argsort(np.append(kept["expression_first"], added["expression_first"]), kind="stable")
    columns: dict[str, Any] = {
        name: np.append(kept[name], added[name].astype(kept[name].dtype))[order] for name in _COLUMNS
    }
    return replace(found, expressions=expressions, **columns)


def _polarity(lean: Array) -> Array:
    """Milder than a strong word, since nothing says how strongly it was meant."""
    polarity: Array = np.clip(lean / _STRONGEST, -1, 1) / 2
    return polarity


def _added(
    language: str, t: Places, analysis: Analysis, found: Opinions, token_lean: Array, likeness: Array
) -> tuple[list[str], dict[str, Array]]:
    """The names of all expressions, and the columns of the new opinions."""
    head, said = found.mention_last, found.polarity != 0
    clause = t.clause_first[found.expression_first]
    lean = token_lean[head]
    is_target = np.isin(found.mention_first, found.target_first[said])
    wants_target = np.isin(t.clause_first[head], clause[said & (found.aspect < 0)])
    prominence = _prominence(language, t, analysis, found) + wants_target
    prominence += _LEAN_POINTS * np.abs(lean).clip(max=_STRONGEST) + _ASPECT_POINTS * likeness[found.mention_aspect]
    chosen = (np.abs(lean) > _CLEAR) & (prominence > _PROMINENT) & ~is_target
    head, lean = head[chosen], lean[chosen]

    # A complaint is named by an adjective that is said of its noun, or else its clause's verb.
    # In praise those mostly only describe, as does an adjective before a noun.
    is_plain = np.array([*(term.lemma in LANGUAGES[language].open_ended for term in analysis.terms), True])[t.term]
    is_free = ~t.has(r.DEGREE | r.COPULA) & ~is_plain & (t.head < 0)
    adjective = np.full(t.count + 1, -1)
    adjective[only(t.head < 0, t.noun)] = t.places
    verb = t.last(t.has(r.VERB) & is_free)[t.clause_last[head]]
    word = first_of(
        only(t.has(r.ADJECTIVE, adjective[head]), adjective[head]), only(t.clause[verb] == t.clause[head], verb)
    )
    word = only((t.sentence[word] == t.sentence[head]) & (lean < 0), word)
    negator = LANGUAGES[language].negator
    names = [
        f"{negator} " * bool(t.negated[place]) + analysis.terms[t.term[place]].lemma
        if place >= 0
        else (LIKED if is_praise else DISLIKED)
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

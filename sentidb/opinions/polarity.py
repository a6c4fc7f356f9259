"""How strongly each expression praises or criticises, where it stands."""

import numpy as np
from numpy.typing import NDArray

from sentidb.opinions import roles as r
from sentidb.opinions.matching import Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.phrasing import Phrasing
from sentidb.opinions.places import Places, only
from sentidb.opinions.targets import Targets
from sentidb.text.arrays import Mask, Numbers

Polarity = NDArray[np.float32]

# Up to this strength an expression is in doubt.
WEAK = 0.4
# What is only wished for is a milder complaint than what is said outright.
_WISHED = -0.7
# A word of degree below this is a hedge.
_HEDGE = 0.7
# In "nice but dusty" the last word weighs more.
_AFTER_BUT = 1.15
# Many reviews run on without a comma, so "if" reaches no further, unless a last verb ends its clause.
_MARKER_REACH = 6


class Polarities:
    def __init__(
        self, phrasing: Phrasing, tokens: Places, phrases: Phrases, found: Matches, markers: Matches, targets: Targets
    ) -> None:
        t, first = tokens, found.first
        kind = phrasing.kinds[found.entry]
        degree, lessener = _degrees(t, first)
        self.plain, if_negated = _meanings(phrasing, t, found, targets, degree)

        token, match = found.tokens()
        has_negator = np.bincount(match, t.has(r.NEGATOR, token), len(first)) > 0
        is_reached = np.bincount(match, t.negated[token], len(first)) > 0
        self.negated: Mask = is_reached & ~has_negator & (kind != Kind.ABSENCE)
        # In "I would not stay in this dirty hotel" the hotel is dirty all the same.
        is_direct = t.has(r.NEGATOR, phrases.last_solid[first - 1])
        self.negated &= is_direct | ~(targets.is_attributive & phrases.is_oblique[targets.head])
        self.lessener: Numbers = only(~self.negated & (self.plain != 0), lessener)
        is_reversed = self.negated | (self.lessener >= 0)
        # "Not very good" is no stronger than "not good".
        value = np.where(is_reversed, if_negated, self.plain * np.abs(degree))
        value *= np.where(t.before(t.last(t.has(r.CONTRAST)), first, t.sentence) >= 0, _AFTER_BUT, 1)
        self.is_doubtful: Mask = np.maximum(np.abs(self.plain), np.abs(if_negated) * is_reversed) <= WEAK

        marker, marker_kind = _marker_before(phrasing, t, markers, first)
        can_be_wished = (kind == Kind.QUALITY) & ~targets.is_attributive & phrases.has_complement[first]
        can_be_wished |= (kind == Kind.SUBJECT) & ~self.is_doubtful
        wished = (marker_kind == Kind.WISHES) & can_be_wished & (value > 0) & ~is_reversed
        self.wished: Mask = wished
        # "Without" asserts what it negates, and nothing beyond that.
        by_negator = t.has(r.NEGATOR, marker) & self.negated
        self.is_suspended: Mask = (marker >= 0) & ~wished & ~by_negator
        self.turned: Mask = is_reversed | wished
        self.value: Polarity = np.where(wished, value * _WISHED, value).clip(-1, 1).astype(np.float32)


def _meanings(
    phrasing: Phrasing, t: Places, found: Matches, targets: Targets, degree: Polarity
) -> tuple[Polarity, Polarity]:
    """Each expression's polarity with its target, plain and negated."""
    plain, if_negated = phrasing.polarities[found.entry], phrasing.negated_polarities[found.entry]
    is_word = (phrasing.kinds[found.entry] == Kind.QUALITY) & (found.first == found.last)
    leans = phrasing.leans[found.entry]
    tells_sort = leans & ((t.head[found.last] > found.last) | t.has(r.VERB, found.last) & is_word)
    plain, if_negated = plain * ~tells_sort, if_negated * ~tells_sort
    # Whatever is "a bit warm" is more so than one would like.
    is_hedged = (degree > 0) & (degree < _HEDGE) & t.has(r.ADJECTIVE, found.last) & ~targets.is_attributive
    plain = np.where(is_word & is_hedged & (leans | (plain == 0)), -WEAK, plain)
    paired = phrasing.describer.pairs[t.terms.adjective[t.term[found.last]], t.terms.noun[t.term[targets.head]]]
    is_paired = is_word & (targets.head >= 0) & (paired != 0)
    return np.where(is_paired, paired, plain), np.where(is_paired, np.minimum(-paired, -paired / 2), if_negated)


def _degrees(t: Places, first: Numbers) -> tuple[Polarity, Numbers]:
    """The product of the words of degree just before each expression, and the place of one that reverses it."""
    product = np.ones(len(first), dtype=np.float32)
    lessener = np.full(len(first), -1)
    place = first
    for _ in range(2):
        place = t.before(t.places, place, t.clause)
        place = only(t.has(r.DEGREE, place), place)
        factor = np.where(place >= 0, t.terms.degree[t.term[place]], 1)
        # "At least clean", "ein wenig laut": with a word of their own before them, these only hedge.
        hedges = (factor < 0) & t.has(r.HEDGING, place - 1)
        lessener = np.where((factor < 0) & ~hedges, place, lessener)
        product *= np.where(hedges, _HEDGE * -factor, factor)
    return product, lessener


def _marker_before(phrasing: Phrasing, t: Places, markers: Matches, first: Numbers) -> tuple[Numbers, Numbers]:
    """The last token and the kind of the marker that reaches each expression, or -1."""
    kind_at = np.full(t.count + 1, -1, dtype=np.int8)
    kind_at[markers.last] = phrasing.kinds[markers.entry]
    marker = t.before(t.last(kind_at >= 0), first, t.sentence)
    clauses_away = t.clause[first] - t.clause[marker]
    reaches = (clauses_away == 0) & ((first - marker <= _MARKER_REACH) | phrasing.verb_last)
    marker = only(reaches | (kind_at[marker] == Kind.FEARS) & (clauses_away <= 1), marker)
    return marker, kind_at[marker]

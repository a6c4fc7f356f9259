"""How strongly each expression praises or criticises, where it stands."""

import numpy as np
from numpy.typing import NDArray

from sentidb.opinions import grammar as g
from sentidb.opinions.matching import Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.targets import Targets
from sentidb.opinions.tokens import Tokens, only
from sentidb.text.arrays import Mask, Numbers, following

# What is only wished for is a milder complaint than what is said outright.
_WISHED = -0.7
_WEAK = 0.4


class Polarities:
    def __init__(
        self, grammar: g.Grammar, tokens: Tokens, phrases: Phrases, found: Matches, markers: Matches, targets: Targets
    ) -> None:
        t, first, last = tokens, found.first, found.last
        kind = grammar.kinds[found.entry]
        plain, if_negated = grammar.polarities[found.entry], grammar.negated_polarities[found.entry]

        paired = grammar.pairs[t.terms.adjective[t.term[last]], t.terms.noun[t.term[targets.head]]]
        paired *= (first == last) & (targets.head >= 0) & (kind == Kind.QUALITY)
        plain = np.where(paired != 0, paired, plain)
        if_negated = np.where(paired != 0, np.where(paired > 0, -paired, -paired / 2), if_negated)

        token, match = found.tokens()
        self.has_negator: Mask = np.bincount(match, t.has(g.NEGATOR, token), len(first)) > 0
        self.negated: Mask = (t.negated[first] | t.negated[last]) & ~self.has_negator & (kind != Kind.ABSENCE)
        # In "I would not stay in this dirty hotel" the hotel is dirty all the same.
        self.negated &= ~(targets.is_attributive & phrases.is_oblique[targets.head] & (plain < 0))

        degree, self.lessener = _degrees(t, first)
        self.lessener = only(~self.negated, self.lessener)
        reversed_ = self.negated | (self.lessener >= 0)
        # "Not very good" is no stronger than "not good".
        value = np.where(reversed_, if_negated, plain * np.abs(degree))

        marker = _marker_before(t, markers, first)
        marked = np.append(grammar.kinds[markers.entry], Kind.NOTHING)[marker]
        wished = (marked == Kind.WISHES) & (kind <= Kind.SUBJECT) & (value > 0) & ~targets.is_attributive & ~reversed_
        self.wish: Numbers = only(wished, marker)
        self.turned: Mask = reversed_ | wished
        self.value: NDArray[np.float32] = np.where(wished, value * _WISHED, value).clip(-1, 1).astype(np.float32)

        is_question = t.has(g.QUESTION, t.next(following(t.opens_sentence))[last])
        is_candidate = (kind == Kind.QUALITY) & (targets.head >= 0) & t.has(g.ADJECTIVE, last) & (first == last)
        holds = ((self.value != 0) | is_candidate) & ((marker < 0) | wished) & ~(is_question & (self.value >= 0))
        holds &= ~_is_name(grammar, t, found) & ~_is_degree(t, found, kind)
        holds &= (kind != Kind.ABSENCE) | (targets.head >= 0)
        # "I work in town" praises nothing, and in "it works badly" the verb says no more than that it is used.
        is_faint = (kind == Kind.SUBJECT) & (plain > 0) & (plain < _WEAK) & ~self.turned
        judged = np.zeros(t.count + 1, dtype=np.bool_)
        judged[first[holds & (self.value != 0) & ~is_faint & (kind != Kind.ABSENCE)]] = True
        has_other = t.in_clause(judged)[first]
        holds &= ~(is_faint & (has_other | targets.by_speaker))
        self.holds: Mask = holds & ~((kind == Kind.ABSENCE) & (t.next(judged)[first] <= targets.head) & has_other)


def _degrees(t: Tokens, first: Numbers) -> tuple[NDArray[np.float32], Numbers]:
    """The product of the words of degree just before each expression, and the place of one that reverses it."""
    product = np.ones(len(first), dtype=np.float32)
    lessener = np.full(len(first), -1)
    place = first
    for _ in range(2):
        place = t.before(t.places, place, t.clause)
        place = only(t.has(g.DEGREE, place), place)
        factor = np.where(place >= 0, t.terms.degree[t.term[place]], 1)
        # "At least clean", "ein wenig laut": with a word of their own before them, these reverse nothing.
        reverses = (factor < 0) & ~t.has(g.HEDGING, place - 1)
        lessener = np.where(reverses, place, lessener)
        product *= factor
    return product, lessener


def _marker_before(t: Tokens, markers: Matches, first: Numbers) -> Numbers:
    """The last marker that ends before each expression in its clause, or -1."""
    at = np.full(t.count + 1, -1)
    at[markers.last] = np.arange(len(markers.last))
    return at[t.before(t.last(at >= 0), first, t.clause)]


def _is_name(grammar: g.Grammar, t: Tokens, found: Matches) -> Mask:
    """As in "we saw the Great Hall"."""
    inside = t.has(g.CAPITAL, found.first) & ~t.opens_clause[found.first]
    if grammar.language.capitalises_nouns:
        return inside & t.has(g.NAME, found.first) & t.has(g.NAME, found.first - 1)
    return (
        inside & t.has(g.CAPITAL, found.last + 1) & t.has(g.NAME, found.last + 1) & ~t.has(g.CAPITAL, found.first - 1)
    )


def _is_degree(t: Tokens, found: Matches, kind: Numbers) -> Mask:
    """As "terribly" in "terribly nice"."""
    grades = t.has(g.ADJECTIVE | g.ADVERB, found.last + 1) & ~t.opens_clause[found.last + 1]
    return t.has(g.DEGREE, found.last) & (found.first == found.last) & grades & (kind == Kind.QUALITY)

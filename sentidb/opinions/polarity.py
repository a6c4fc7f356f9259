"""How strongly each expression praises or criticises, where it stands."""

import numpy as np
from numpy.typing import NDArray

from sentidb.opinions import grammar as g
from sentidb.opinions.context import out_of_tone
from sentidb.opinions.matching import Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.targets import Targets
from sentidb.opinions.tokens import Tokens, only
from sentidb.text.arrays import Mask, Numbers, following

# What is only wished for is a milder complaint than what is said outright.
_WISHED = -0.7
_WEAK = 0.4
_HEDGE = 0.7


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
        is_direct = t.has(g.NEGATOR, phrases.last_solid[first - 1])
        self.negated &= ~(targets.is_attributive & phrases.is_oblique[targets.head] & ~is_direct)

        degree, self.lessener = _degrees(t, first)
        self.lessener = only(~self.negated & (plain != 0), self.lessener)
        # Whatever is "a bit warm" is more so than one would like.
        is_hedged = (degree > 0) & (degree < _HEDGE) & t.has(g.ADJECTIVE, last) & ~targets.is_attributive
        is_plain_word = (kind == Kind.QUALITY) & (first == last) & (np.abs(plain) < _WEAK) & (paired == 0)
        is_leaning = grammar.leans[found.entry] & (paired == 0)
        plain = np.where(is_leaning & targets.is_attributive, 0, plain)
        if_negated = np.where(is_leaning & targets.is_attributive, 0, if_negated)
        plain = np.where(is_hedged & is_plain_word & (is_leaning | (plain == 0)), -_WEAK, plain)
        reversed_ = self.negated | (self.lessener >= 0)
        # "Not very good" is no stronger than "not good".
        value = np.where(reversed_, if_negated, plain * np.abs(degree))

        marker = _marker_before(t, markers, first)
        marked = np.append(grammar.kinds[markers.entry], Kind.NOTHING)[marker]
        wished = (marked == Kind.WISHES) & (kind <= Kind.SUBJECT) & (value > 0) & ~targets.is_attributive & ~reversed_
        wished &= (kind == Kind.QUALITY) | (plain > _WEAK)
        self.wish: Numbers = only(wished, marker)
        self.turned: Mask = reversed_ | wished
        self.value: NDArray[np.float32] = np.where(wished, value * _WISHED, value).clip(-1, 1).astype(np.float32)

        is_question = t.has(g.QUESTION, t.next(following(t.opens_sentence))[last])
        is_candidate = (kind == Kind.QUALITY) & (targets.head >= 0) & t.has(g.ADJECTIVE, last) & (first == last)
        is_candidate &= ~(grammar.is_open[found.entry] & targets.is_attributive)
        holds = ((self.value != 0) | is_candidate) & ((marker < 0) | wished) & ~(is_question & (self.value >= 0))
        holds &= ~_is_name(grammar, t, found) & ~_is_degree(t, found, kind)
        # Any verb that a thing fails to do is a complaint, but not what the speaker does not do.
        holds &= ~(grammar.is_open[found.entry] & (kind == Kind.SUBJECT) & (first == last) & targets.by_speaker)
        holds &= (kind != Kind.ABSENCE) | (targets.head >= 0)
        # "I work in town" praises nothing, and in "it works badly" the verb says no more than that it is used.
        is_faint = (kind == Kind.SUBJECT) & (plain >= 0) & (plain < _WEAK)
        judged = np.zeros(t.count + 1, dtype=np.bool_)
        judged[first[holds & (self.value != 0) & ~is_faint & (kind != Kind.ABSENCE)]] = True
        has_other = t.in_clause(judged)[first]
        holds &= ~(is_faint & (has_other | targets.by_speaker & ~self.turned))
        holds &= ~((kind == Kind.ABSENCE) & (t.next(judged)[first] <= targets.head) & has_other)

        doubtful = (np.maximum(np.abs(plain), np.abs(if_negated) * self.negated) <= _WEAK) | (kind == Kind.ABSENCE)
        self.value[holds] *= ~out_of_tone(t, first[holds], self.value[holds], doubtful[holds])
        self.holds: Mask = holds & ((self.value != 0) | is_candidate)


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
    before_another = t.has(g.ADVERB, found.last) & (np.append(found.first[1:], -1) == found.last + 1) & grades
    return (
        (t.has(g.DEGREE, found.last) & grades | before_another) & (found.first == found.last) & (kind == Kind.QUALITY)
    )

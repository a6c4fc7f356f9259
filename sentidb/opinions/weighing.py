"""Weighs each expression against the others of its clause and sentence."""

import numpy as np

from sentidb.opinions import roles as r
from sentidb.opinions.matching import Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.phrasing import Phrasing
from sentidb.opinions.places import Places
from sentidb.opinions.polarity import WEAK, Polarities, Polarity
from sentidb.opinions.targets import Targets
from sentidb.text.arrays import Mask, Numbers

# People praise more freely than they complain, so praise weighs less (Taboada et al. 2011).
_PRAISE = 0.8


class Scales:
    def __init__(
        self, phrasing: Phrasing, tokens: Places, phrases: Phrases, found: Matches, targets: Targets, said: Polarities
    ) -> None:
        self._tokens, self._phrases, self._found, self._targets, self._said = tokens, phrases, found, targets, said
        self._kind, self._leaning = phrasing.kinds[found.entry], phrasing.polarities[found.entry]
        self._clause = tokens.clause[found.first]

    def polarities(self, is_meant: Mask, is_candidate: Mask) -> Polarity:
        """For each expression: 0 if it is a candidate, and NaN if it is neither that nor an opinion."""
        is_opinion = is_meant & (self._said.value != 0)
        holds = is_meant & ~(
            self._is_said_better(is_opinion) | self._is_taken_back(is_opinion) | self._excepts_nothing(is_opinion)
        )
        value = self._in_its_tone(holds, is_candidate)
        value = np.where(value > 0, value * _PRAISE, value)
        return np.where(holds & ((value != 0) | is_candidate), value, np.float32("nan"))

    def _is_said_better(self, is_opinion: Mask) -> Mask:
        """Whether another expression of the clause says it all."""
        t, first, said, kind, clause = self._tokens, self._found.first, self._said, self._kind, self._clause
        # "It works badly", "sadly it is loud", "I wish it were quiet".
        is_faint = (kind == Kind.SUBJECT) & (said.plain >= 0) & (said.plain < WEAK)
        is_faint |= (kind == Kind.OBJECT) & said.is_doubtful
        is_remark = (kind == Kind.WHOLE) & (first == self._found.last)
        is_clear = is_opinion & ~is_faint & ~is_remark & (kind != Kind.ABSENCE) & (kind != Kind.EXCEPTION)
        # "The loud speaker does not work" is a complaint, whatever else is said in passing.
        says_as_much = is_clear & (said.negated | (said.value < 0) & ~self._targets.is_attributive)
        is_faint &= np.where(said.negated, _any_with(clause, says_as_much), _any_with(clause, is_clear))
        # "No good restaurants", "no hotel is perfect".
        next_clear = t.next(t.marked(first[is_clear]))[first]
        only_negates = (next_clear >= 0) & (next_clear <= self._targets.head)
        only_negates |= t.opens_clause[first] & _any_with(clause, is_opinion & said.negated)
        is_remark &= _any_with(clause, is_opinion & ~is_remark)
        said_better: Mask = is_faint | is_remark | (kind == Kind.ABSENCE) & only_negates
        return said_better

    def _is_taken_back(self, is_opinion: Mask) -> Mask:
        t, found, said, kind, clause = self._tokens, self._found, self._said, self._kind, self._clause
        is_bad = is_opinion & (said.plain < 0)
        # What breaks quickly is not praised for its speed, nor is a great disappointment for its size.
        is_manner = (said.value > 0) & ~self._targets.is_attributive
        is_manner &= _any_with(clause, is_bad & (kind == Kind.SUBJECT) & (said.value < 0))
        faults = t.marked(found.last[is_bad & ((kind == Kind.VERDICT) | (kind == Kind.FAULT))])
        is_extent = (said.plain >= 0) & faults[t.head[found.first]]
        # "The noise did not bother us".
        is_harmless = (said.value < 0) & _any_with(clause, is_bad & said.negated & (kind != Kind.FAULT))
        taken_back: Mask = (kind == Kind.QUALITY) & (is_manner | is_extent) | (kind == Kind.FAULT) & is_harmless
        return taken_back

    def _excepts_nothing(self, is_opinion: Mask) -> Mask:
        """An exception needs praise to be left out of, and nothing more said of it."""
        is_exception, value = self._kind == Kind.EXCEPTION, self._said.value
        is_other, sentence = is_opinion & ~is_exception, self._tokens.sentence[self._found.first]
        is_all_praise = _any_with(sentence, is_other & (value > 0)) & ~_any_with(sentence, is_other & (value < 0))
        is_idle: Mask = is_exception & (~is_all_praise | _any_with(self._clause, is_other))
        return is_idle

    def _in_its_tone(self, holds: Mask, is_candidate: Mask) -> Polarity:
        """What is in doubt follows the clear opinions around it."""
        t, found, said, head = self._tokens, self._found, self._said, self._targets.head
        # "Small" is no complaint in "small, cosy and friendly". Nor is what is said in passing: "after a hard trip".
        in_passing = self._phrases.is_oblique[found.last] & (t.head[found.last] >= 0)
        is_doubtful = said.is_doubtful | (self._kind == Kind.ABSENCE) | in_passing & (said.value < 0)
        tone = self._tone(said.value * (holds & ~is_doubtful))
        # A clause with its own subject and no other opinion stands by itself: "the wine was fine, the soup was salty".
        stands_alone = (
            (t.clause[head] == self._clause) & (head < found.first) & self._phrases.has_complement[found.first]
        )
        stands_alone &= ~_any_with(self._clause, holds & ~is_doubtful)
        # Mild praise in passing only describes: "after careful washing it peeled".
        describes = said.is_doubtful & (said.value > 0) & self._targets.is_attributive & in_passing & (tone <= 0)
        value = said.value * ~(is_doubtful & (said.value * tone < 0) & ~stands_alone | describes)
        # "Small" is a complaint in "a small, dirty room".
        return np.where(is_candidate & (value == 0) & (self._leaning * tone > 0) & ~said.turned, self._leaning, value)

    def _tone(self, polarity: Polarity) -> Numbers:
        """1 or -1 where the polarities around an expression agree. A sentence keeps its tone up to a "but"."""
        t = self._tokens
        stretch = np.cumsum(t.opens_sentence | t.has(r.CONTRAST), dtype=np.int32)[self._found.first]
        tone: Numbers = _any_with(stretch, polarity > 0).astype(np.int8) - _any_with(stretch, polarity < 0)
        return tone


def _any_with(group: Numbers, wanted: Mask) -> Mask:
    """For each entry whether one of the same group is wanted."""
    found: Mask = np.bincount(group, wanted)[group] > 0
    return found

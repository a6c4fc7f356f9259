"""Tells the expressions that are meant as opinions from those that only share their words."""

import numpy as np

from sentidb.opinions import roles as r
from sentidb.opinions.matching import Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.phrasing import Phrasing
from sentidb.opinions.places import Places
from sentidb.opinions.polarity import WEAK, Polarities, Polarity
from sentidb.opinions.targets import Targets
from sentidb.text.arrays import Mask, Numbers, following

# Further from its negator than this, a complaint that is negated is too unsure to count as praise.
_NEAR = 4
_SCORN = -0.8
# People praise more freely than they complain, so praise weighs less (Taboada et al. 2011).
_PRAISE = 0.8


class Sieve:
    def __init__(
        self, phrasing: Phrasing, tokens: Places, phrases: Phrases, found: Matches, targets: Targets, said: Polarities
    ) -> None:
        self._phrasing, self._tokens, self._phrases = phrasing, tokens, phrases
        self._found, self._targets, self._said = found, targets, said
        self._kind, self._is_open = phrasing.kinds[found.entry], phrasing.is_open[found.entry]
        self._is_word = found.first == found.last

    def polarities(self) -> Polarity:
        """For each expression: 0 if it is a candidate, and NaN if it is neither that nor an opinion."""
        t, found, said, kind = self._tokens, self._found, self._said, self._kind
        is_candidate = (kind == Kind.QUALITY) & self._is_word & t.has(r.ADJECTIVE, found.last)
        is_candidate &= self._targets.head >= 0
        is_candidate &= ~(self._is_open & (self._targets.is_attributive | t.has(r.DEGREE, found.last)))
        holds = ~(self._is_unasserted() | self._is_another_word() | self._is_about_speaker())
        holds &= ~self._is_outweighed(holds & (said.value != 0))

        # "Small" is no complaint in "small, cosy and friendly", and is one in "a small, dirty room".
        # Nor is what is said in passing: "after a hard trip it was bliss".
        is_oblique = self._phrases.is_oblique[found.last]
        in_passing = (said.value < 0) & is_oblique & (t.head[found.last] >= 0)
        is_doubtful = said.is_doubtful | (kind == Kind.ABSENCE) | in_passing
        tone = self._tone(said.value * (holds & ~is_doubtful))
        # A clause with its own subject and no other opinion stands by itself: "the wine was fine, the soup was salty".
        clause, head = t.clause[found.first], self._targets.head
        stands_alone = (t.clause[head] == clause) & (head < found.first) & self._phrases.has_complement[found.first]
        stands_alone &= ~_any_with(clause, holds & ~is_doubtful)
        value = said.value * ~(is_doubtful & (said.value * tone < 0) & ~stands_alone)
        # Mild praise in passing only describes: "after careful washing it peeled".
        value *= ~(said.is_doubtful & (said.value > 0) & self._targets.is_attributive & is_oblique & (tone <= 0))
        leaning = self._phrasing.polarities[found.entry]
        value = np.where(is_candidate & (value == 0) & (leaning * tone > 0) & ~said.turned, leaning, value)
        value = np.where(value > 0, value * _PRAISE, value)
        return np.where(holds & ((value != 0) | is_candidate), value, np.float32("nan"))

    def _is_unasserted(self) -> Mask:
        t, (_, first, last, _), said = self._tokens, self._found, self._said
        is_question = t.has(r.QUESTION, t.next(following(t.opens_sentence))[last])
        is_question &= t.has(r.AUXILIARY | r.ASKS, t.sentence_first[first])
        negators = t.has(r.NEGATOR)
        before, after = t.last(negators)[first], t.next(negators)[first]
        is_near = (before >= 0) & (first - before <= _NEAR) | (after >= 0) & (after - last <= _NEAR)
        # "Too few lifts to accommodate us" does not say that they do.
        is_infinitive = t.has(r.INFINITIVE, first - 1) & t.has(r.VERB, first) & (self._kind <= Kind.OBJECT)
        is_unsure_praise = (is_infinitive | said.negated & ~is_near) & (said.value > 0)
        misses_nothing = np.isin(self._kind, (Kind.ABSENCE, Kind.EXCEPTION)) & (self._targets.head < 0)
        unasserted: Mask = said.is_suspended | is_question & (said.value >= 0) | is_unsure_praise | misses_nothing
        return unasserted

    def _is_another_word(self) -> Mask:
        t, (_, first, last, _) = self._tokens, self._found
        before, after = t.before(t.places, first, t.clause), t.after(t.places, last, t.clause)
        # "We saw the Great Hall."
        if self._phrasing.language.capitalises_nouns:
            is_name = t.has(r.NAME, first) & t.has(r.NAME, before)
        else:
            is_name = t.has(r.CAPITAL, after) & t.has(r.NAME, after) & ~t.has(r.CAPITAL, before)
        is_name &= t.has(r.CAPITAL, first) & (before >= 0) & ~t.has(r.DEGREE, before)
        # "The drop", "ein Wert".
        is_noun = t.has(r.NOUN, last) & t.has(r.ARTICLE | r.NUMBER | r.PREPOSITION, before)
        is_noun &= ~self._targets.is_attributive
        # "Terribly nice", "badly stained", "gut verständlich".
        grades = t.has(r.ADJECTIVE | r.ADVERB, after)
        before_another = (np.concatenate([first[1:], [-1]]) == after) & (after >= 0)
        is_adverb = (t.has(r.ADVERB, last) | (t.head[after] < 0)) & grades & ~t.has(r.DEGREE | r.NEGATOR, after)
        is_degree = t.has(r.DEGREE, last) & (grades | before_another) | is_adverb & before_another
        is_misread = is_noun & (self._kind <= Kind.OBJECT) | is_degree & (self._kind == Kind.QUALITY)
        # "The paradise wing", "a complaint form". But nothing is named after garbage.
        is_in_name = (self._kind == Kind.VERDICT) & (t.head[last] == after) & (after >= 0) & ~t.has(r.COMPOUND, last)
        is_misread |= is_in_name & (self._said.plain > _SCORN)
        another: Mask = is_name | is_misread & self._is_word
        return another

    def _is_about_speaker(self) -> Mask:
        first, targets, kind = self._found.first, self._targets, self._kind
        # "We were tired", "I work in town", "I broke it".
        is_mild = self._said.is_doubtful & (kind <= Kind.SUBJECT) & ~targets.is_attributive
        is_own_doing = (kind == Kind.SUBJECT) & (self._said.plain < 0) & ~self._phrases.has_complement[first]
        # Whatever a thing fails to do is a complaint, but not what the speaker leaves undone.
        is_undone = self._is_open & (kind == Kind.SUBJECT) & (targets.by_speaker | (targets.head < 0))
        about_speaker: Mask = (
            targets.by_speaker & (is_mild & (self._is_word | (kind == Kind.SUBJECT)) | is_own_doing & self._is_word)
            | is_undone
        )
        return about_speaker

    def _is_outweighed(self, is_opinion: Mask) -> Mask:
        """Whether another expression of the clause says it all."""
        t, first, said, kind = self._tokens, self._found.first, self._said, self._kind
        clause, is_absence = t.clause[first], kind == Kind.ABSENCE
        # "It works badly", "sadly it is loud", "I wish it were quiet".
        is_faint = (kind == Kind.SUBJECT) & (said.plain >= 0) & (said.plain < WEAK)
        is_faint |= (kind == Kind.OBJECT) & said.is_doubtful
        is_remark = (kind == Kind.WHOLE) & self._is_word
        is_clear = is_opinion & ~is_faint & ~is_remark & ~is_absence & (kind != Kind.EXCEPTION)
        # "No good restaurants", "no hotel is perfect".
        at_clear = np.zeros(t.count + 1, dtype=np.bool_)
        at_clear[first[is_clear]] = True
        next_clear = t.next(at_clear)[first]
        only_negates = (next_clear >= 0) & (next_clear <= self._targets.head)
        only_negates |= t.opens_clause[first] & _any_with(clause, is_opinion & said.negated)
        # What breaks quickly is not praised for its speed.
        goes_wrong = _any_with(clause, is_opinion & (kind == Kind.SUBJECT) & (said.plain < 0) & (said.value < 0))
        is_manner = (kind == Kind.QUALITY) & (said.value > 0) & ~self._targets.is_attributive
        # "The loud speaker does not work" is a complaint, whatever else is said in passing.
        says_as_much = is_clear & (said.negated | (said.value < 0) & ~self._targets.is_attributive)
        is_faint &= np.where(said.negated, _any_with(clause, says_as_much), _any_with(clause, is_clear))
        outweighed: Mask = is_faint | is_absence & only_negates | is_manner & goes_wrong
        # Nor is a great disappointment praised.
        is_fault = np.zeros(t.count + 1, dtype=np.bool_)
        is_fault[self._found.last[is_opinion & (kind >= Kind.VERDICT) & (kind <= Kind.FAULT) & (said.plain < 0)]] = True
        outweighed |= (kind == Kind.QUALITY) & (said.plain >= 0) & is_fault[t.head[first]]
        # "The noise did not bother us".
        is_harmless = is_opinion & said.negated & (said.plain < 0) & (kind != Kind.FAULT)
        outweighed |= (kind == Kind.FAULT) & (said.value < 0) & _any_with(clause, is_harmless)
        outweighed |= is_remark & _any_with(clause, is_opinion & ~is_remark)
        # "All was fine except for the bed" needs both the praise, and nothing more said of the bed.
        is_exception = kind == Kind.EXCEPTION
        is_other, sentence = is_opinion & ~is_exception, t.sentence[first]
        has_only_praise = _any_with(sentence, is_other & (said.value > 0)) & ~_any_with(
            sentence, is_other & (said.value < 0)
        )
        outweighed |= is_exception & (~has_only_praise | _any_with(clause, is_other))
        return outweighed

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

"""Tells the expressions that are meant as opinions from those that only share their words."""

import numpy as np

from sentidb.opinions import roles as r
from sentidb.opinions.matching import Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.phrasing import Phrasing
from sentidb.opinions.places import Places
from sentidb.opinions.polarity import Polarities
from sentidb.opinions.targets import Targets
from sentidb.text.arrays import Mask, following

# Further from its negator than this, a complaint that is negated is too unsure to count as praise.
_NEAR = 4
# A noun as harsh as this is an insult, and no part of a name.
_SCORN = -0.8


class Sieve:
    def __init__(
        self, phrasing: Phrasing, tokens: Places, phrases: Phrases, found: Matches, targets: Targets, said: Polarities
    ) -> None:
        self._phrasing, self._tokens, self._phrases = phrasing, tokens, phrases
        self._found, self._targets, self._said = found, targets, said
        self._kind, self._is_open = phrasing.kinds[found.entry], phrasing.is_open[found.entry]
        self._is_word = found.first == found.last

    def is_meant(self) -> Mask:
        return ~(self._is_unasserted() | self._is_another_word() | self._is_about_speaker())

    def is_candidate(self) -> Mask:
        """Whether a lexicon may decide it: an adjective that is said of something."""
        t, last, targets = self._tokens, self._found.last, self._targets
        is_adjective = (self._kind == Kind.QUALITY) & self._is_word & t.has(r.ADJECTIVE, last) & (targets.head >= 0)
        candidate: Mask = is_adjective & ~(self._is_open & (targets.is_attributive | t.has(r.DEGREE, last)))
        return candidate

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
        # "The paradise wing", "a complaint form".
        is_in_name = (self._kind == Kind.VERDICT) & (t.head[last] == after) & (after >= 0) & ~t.has(r.COMPOUND, last)
        is_misread |= is_in_name & (self._said.plain > _SCORN)
        another: Mask = is_name | is_misread & self._is_word
        return another

    def _is_about_speaker(self) -> Mask:
        first, targets, kind = self._found.first, self._targets, self._kind
        # "We were tired", "I work in town", "I broke it".
        is_mild = self._said.is_doubtful & (kind <= Kind.SUBJECT) & ~targets.is_attributive
        is_mild &= self._is_word | (kind == Kind.SUBJECT)
        is_own_doing = (kind == Kind.SUBJECT) & (self._said.plain < 0) & ~self._phrases.has_complement[first]
        # Whatever a thing fails to do is a complaint, but not what the speaker leaves undone.
        is_undone = self._is_open & (kind == Kind.SUBJECT) & (targets.by_speaker | (targets.head < 0))
        about_speaker: Mask = targets.by_speaker & (is_mild | is_own_doing & self._is_word) | is_undone
        return about_speaker

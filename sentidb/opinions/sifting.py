"""Tells the expressions that are meant as opinions from those that only share their words."""

import numpy as np

from sentidb.opinions import roles as r
from sentidb.opinions.grammar import Grammar
from sentidb.opinions.matching import Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.polarity import WEAK, Polarities, Polarity
from sentidb.opinions.targets import Targets
from sentidb.opinions.tokens import Tokens
from sentidb.text.arrays import Mask, Numbers, following

# Further from its negator than this, a complaint that is negated is too unsure to count as praise.
_NEAR = 4


def sifted(
    grammar: Grammar, t: Tokens, phrases: Phrases, found: Matches, targets: Targets, polarities: Polarities
) -> Polarity:
    """Each expression's polarity: 0 for a candidate, and NaN where it is neither an opinion nor that."""
    first, last, value = found.first, found.last, polarities.value
    kind, is_word, is_open = grammar.kinds[found.entry], first == last, grammar.is_open[found.entry]
    is_candidate = (kind == Kind.QUALITY) & is_word & t.has(r.ADJECTIVE, last) & (targets.head >= 0)
    is_candidate &= ~(is_open & (targets.is_attributive | t.has(r.DEGREE, last)))

    is_question = t.has(r.QUESTION, t.next(following(t.opens_sentence))[last])
    is_question &= t.has(r.AUXILIARY | r.ASKS, t.sentence_first[first])
    negator = np.minimum(first - t.last(t.has(r.NEGATOR))[first], t.next(t.has(r.NEGATOR))[last] % t.count - last)
    holds = ((value != 0) | is_candidate) & ~(
        polarities.is_suspended
        | is_question & (value >= 0)
        | polarities.negated & (value > 0) & (np.abs(negator) > _NEAR)
        | _is_name(grammar, t, found)
        | _is_degree(t, found) & is_word & (kind == Kind.QUALITY)
        # "The drop", "ein Wert": after an article, these words are other words.
        | is_word & (kind <= Kind.OBJECT) & t.has(r.NOUN, last) & _after_article(t, first) & ~targets.is_attributive
        | (kind == Kind.ABSENCE) & (targets.head < 0)
        # "Too few lifts to accommodate us" does not say that they do.
        | t.has(r.INFINITIVE, first - 1) & t.has(r.VERB, first) & (kind <= Kind.OBJECT) & (value > 0)
        # Whatever a thing fails to do is a complaint, but not what the speaker leaves undone.
        | is_open & is_word & (kind == Kind.SUBJECT) & (t.in_clause(t.has(r.SPEAKER))[first] | (targets.head < 0))
        # "I broke it" is no fault of the thing.
        | targets.by_speaker
        & is_word
        & (kind == Kind.SUBJECT)
        & (polarities.plain < 0)
        & ~phrases.has_complement[first]
        # "We were tired" and "I work in town" judge nothing.
        | targets.by_speaker & is_word & polarities.is_doubtful & (kind <= Kind.SUBJECT) & ~targets.is_attributive
    )

    # In "it works badly" and "sadly it is loud" one word says it all.
    is_faint = (kind == Kind.SUBJECT) & (polarities.plain >= 0) & (polarities.plain < WEAK)
    is_faint |= (kind == Kind.WHOLE) & is_word | (kind == Kind.OBJECT) & polarities.is_doubtful
    says_it = np.zeros(t.count + 1, dtype=np.bool_)
    says_it[first[holds & (value != 0) & ~is_faint & (kind != Kind.ABSENCE)]] = True
    holds &= ~(
        t.in_clause(says_it)[first] & (is_faint | (kind == Kind.ABSENCE) & (t.next(says_it)[first] <= targets.head))
    )

    # Nor is a hotel missing in "no hotel is perfect".
    holds &= ~((kind == Kind.ABSENCE) & t.opens_clause[first] & _any_in_clause(t, first, holds & polarities.negated))
    # What breaks quickly is not praised for its speed.
    goes_wrong = _any_in_clause(t, first, holds & (kind == Kind.SUBJECT) & (polarities.plain < 0) & (value < 0))
    holds &= ~(goes_wrong & (kind == Kind.QUALITY) & (value > 0) & ~targets.is_attributive)

    # "Small" is no complaint in "small, cosy and friendly", and is one in "a small, dirty room".
    # So is a complaint made in passing: "after a hard trip it was bliss".
    in_passing = (value < 0) & phrases.is_oblique[last] & (t.head[last] >= 0)
    is_doubtful = polarities.is_doubtful | (kind == Kind.ABSENCE) | in_passing
    tone = _tone(t, first, value * (holds & ~is_doubtful))
    value = value * ~(is_doubtful & (value * tone < 0))
    leaning = grammar.polarities[found.entry]
    value = np.where(is_candidate & (value == 0) & (leaning * tone > 0) & ~polarities.turned, leaning, value)
    return np.where(holds & ((value != 0) | is_candidate), value, np.float32("nan"))


def _any_in_clause(t: Tokens, places: Numbers, wanted: Mask) -> Mask:
    clause = t.clause[places]
    found: Mask = np.bincount(clause, wanted)[clause] > 0
    return found


def _after_article(t: Tokens, first: Numbers) -> Mask:
    return t.has(r.ARTICLE | r.NUMBER, t.before(t.places, first, t.clause))


def _is_name(grammar: Grammar, t: Tokens, found: Matches) -> Mask:
    """As in "we saw the Great Hall"."""
    first, after = found.first, found.last + 1
    inside: Mask = t.has(r.CAPITAL, first) & ~t.opens_clause[first]
    if grammar.language.capitalises_nouns:
        return inside & t.has(r.NAME, first) & t.has(r.NAME, first - 1)
    return inside & t.has(r.CAPITAL, after) & t.has(r.NAME, after) & ~t.has(r.CAPITAL, first - 1)


def _is_degree(t: Tokens, found: Matches) -> Mask:
    """As in "terribly nice", "badly stained" and "gut verständlich"."""
    after = found.last + 1
    grades = t.has(r.ADJECTIVE | r.ADVERB, after)
    before_another = np.append(found.first[1:], -1) == after
    is_adverb = (t.has(r.ADVERB, found.last) | (t.head[after] < 0)) & grades & ~t.has(r.DEGREE | r.NEGATOR, after)
    is_degree: Mask = t.has(r.DEGREE, found.last) & (grades | before_another) | is_adverb & before_another
    is_degree &= ~t.opens_clause[after]
    return is_degree


def _tone(t: Tokens, places: Numbers, polarity: Polarity) -> Numbers:
    """1 or -1 where all the polarities around a place agree. A sentence keeps its tone until a word like "but"."""
    stretch = np.cumsum(t.opens_sentence | t.has(r.CONTRAST), dtype=np.int32)[places]
    praised, criticised = (np.bincount(stretch, side)[stretch] > 0 for side in (polarity > 0, polarity < 0))
    tone: Numbers = praised.astype(np.int8) - criticised
    return tone

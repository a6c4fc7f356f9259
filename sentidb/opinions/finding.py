"""The entry point: analysed text in, opinions out. They depend on the text alone."""

from dataclasses import fields

import numpy as np

from sentidb.opinions import roles as r
from sentidb.opinions.found import Opinions
from sentidb.opinions.matching import Matches
from sentidb.opinions.naming import aspect_names, expression_names
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.phrasing import Phrasing, phrasing_of
from sentidb.opinions.places import Places, only
from sentidb.opinions.polarity import Polarities
from sentidb.opinions.sifting import Sieve
from sentidb.opinions.targets import Targets
from sentidb.opinions.weighing import Scales
from sentidb.text.analysis import Analysis
from sentidb.text.arrays import Mask

_TYPES = {"polarity": np.float32, "turned": np.bool_}


def find_opinions(language: str, analysis: Analysis) -> Opinions:
    phrasing = phrasing_of(language)
    if not len(analysis.term) or not phrasing.entries:
        return Opinions(
            [], [], *(np.zeros(0, dtype=_TYPES.get(column.name, np.int32)) for column in fields(Opinions)[2:])
        )

    tokens = Places(phrasing, analysis)
    matches = phrasing.matcher.find(tokens.terms.symbols, tokens.stream())
    markers = matches.where(phrasing.kinds[matches.entry] > Kind.NOTHING)
    found = matches.where(_may_judge(phrasing, tokens, matches))
    kind = phrasing.kinds[found.entry]
    phrases = Phrases(tokens, _judging_words(phrasing, tokens, found), phrasing.has_compounds)
    targets = Targets(tokens, phrases, found, kind, phrasing.verb_last)
    polarities = Polarities(phrasing, tokens, phrases, found, markers, targets)
    reading = phrasing, tokens, phrases, found, targets, polarities
    sieve = Sieve(*reading)
    polarity = Scales(*reading).polarities(sieve.is_meant(), sieve.is_candidate())

    which, head = targets.each(~np.isnan(polarity), polarity != 0)
    first, last = found.first[which], found.last[which]
    is_mention = phrases.is_named.copy()
    is_mention[head] = True
    mentions = np.flatnonzero(is_mention[:-1])
    aspects, mention_aspect = aspect_names(phrasing, analysis.terms, tokens, phrases.first[mentions], mentions)
    aspect = np.concatenate([mention_aspect, [-1]])[only(head >= 0, np.searchsorted(mentions, head))]
    expressions, expression = expression_names(
        phrasing, analysis.terms, tokens, phrases, found, polarities, targets, which
    )

    target_first, target_last = phrases.first[head], only(head >= 0, phrases.whole(head))
    # A clause holds all targets of its expression, but for one that a pronoun finds in the sentence before.
    near = np.where(tokens.sentence[head] == tokens.sentence[first], head, first)
    start, end = found.first.copy(), found.last.copy()
    np.minimum.at(start, which, near)
    np.maximum.at(end, which, near)
    clause_last = tokens.clause_last[end[which]]
    columns = {
        "sentence": tokens.sentence[first],
        "aspect": aspect,
        "word": only(first == last, first),
        "expression_first": first,
        "expression_last": last,
        "target_first": target_first,
        "target_last": target_last,
        "clause_first": tokens.clause_first[start[which]],
        "clause_last": clause_last - tokens.has(r.OPENS_ASIDE, clause_last),
        "mention_aspect": mention_aspect,
        "mention_first": phrases.first[mentions],
        "mention_last": mentions,
    }
    return Opinions(
        aspects=aspects,
        expressions=expressions,
        expression=expression,
        polarity=polarity[which],
        turned=polarities.turned[which],
        **{name: column.astype(np.int32) for name, column in columns.items()},
    )


def _may_judge(phrasing: Phrasing, tokens: Places, matches: Matches) -> Mask:
    kind = phrasing.kinds[matches.entry]
    only_sorts = phrasing.is_open[matches.entry] & (tokens.head[matches.last] > matches.last)
    says_something = (phrasing.polarities[matches.entry] != 0) | (kind == Kind.QUALITY) & ~only_sorts
    is_negated = tokens.negated[matches.first] | tokens.negated[matches.last]
    may_judge: Mask = (kind < Kind.NOTHING) & (says_something | is_negated & (kind != Kind.QUALITY))
    return may_judge


def _judging_words(phrasing: Phrasing, tokens: Places, found: Matches) -> Mask:
    """The words that can be no target. A verb's object is not among them: "lose connection" is about that too."""
    kind = phrasing.kinds[found.entry]
    has_object = (kind == Kind.SUBJECT) & (found.first < found.last) & phrasing.has_choices[found.entry]
    says_something = (phrasing.polarities[found.entry] != 0) | tokens.negated[found.last]
    token, match = found.tokens()
    return tokens.marked(token[(says_something & ~has_object & ~phrasing.is_open[found.entry])[match]])

"""The phrases and sentences that explain a label, with their places in the text as it was given."""

import numpy as np

from sentidb.models.algorithm import Decisions
from sentidb.models.arrays import Array, owners
from sentidb.models.inputs.given import Given
from sentidb.models.phrases import CONTINUES, OPENS
from sentidb.rows import Row

_PHRASES_PER_SENTENCE = 3
_LEAST_WEIGHT = 1e-4
_LEAST_SHARE = 0.03  # of the weightiest
# What speaks against a label is shown too, but takes at most this share of the places, and never outweighs the rest.
_SHARE_AGAINST = 1 / 3


def evidence(given: Given, decisions: Decisions, signs: Array, most: int) -> list[list[Row]]:
    """For each document its phrases and then its sentences. `signs` are those of the labels."""
    documents = given.documents
    sums = np.append(0, np.cumsum(decisions.credit))
    continued = np.append(decisions.phrase[1:] == CONTINUES, False)
    phrases = np.flatnonzero(decisions.phrase == OPENS), np.flatnonzero((decisions.phrase != 0) & ~continued)
    sentences = documents.starts[:-1], documents.starts[1:] - 1
    span_of = given.span.take(owners(documents.starts))
    found: list[list[Row]] = [[] for _ in range(len(documents))]
    for kind, (first, last), places in (
        ("word", phrases, most),
        ("sentence", sentences, max(most // _PHRASES_PER_SENTENCE, 1)),
    ):
        weight, owner = (sums[last + 1] - sums[first]).round(4), documents.owner[first]
        chosen = _explaining(weight, owner, signs, places)
        first, last = first[chosen], last[chosen]
        columns = owner[chosen], span_of[first], weight[chosen], given.start[_word_start(given, first)], given.end[last]
        for document, span, amount, start, end in zip(*(column.tolist() for column in columns), strict=True):
            passage, offset, field = given.spans[span]
            found[document].append(
                {
                    "kind": kind,
                    "text": passage.text[start:end],
                    "weight": amount,
                    "field": field,
                    "start": offset + start,
                    "end": offset + end,
                }
            )
    return found


def _explaining(weight: Array, owner: Array, signs: Array, most: int) -> Array:
    """For each owner in turn: the weightiest that speak for its label, then those against. A neutral one has both."""
    support = np.where(signs[owner] != 0, weight * signs[owner], np.abs(weight))
    peak = np.zeros(len(signs))
    np.maximum.at(peak, owner, support)
    support = support * (np.abs(support) >= _LEAST_SHARE * peak[owner])
    against = _largest(-support, owner, np.full(len(signs), int(most * _SHARE_AGAINST)))
    behind = _largest(support, owner, most - np.bincount(owner[against], minlength=len(signs)))
    lead = np.bincount(owner[behind], support[behind], len(signs))
    spent = np.append(0, np.cumsum(-support[against]))
    against = against[spent[1:] - spent[np.searchsorted(owner[against], owner[against])] < lead[owner[against]] - 1e-6]
    behind = _largest(support, owner, most - np.bincount(owner[against], minlength=len(signs)))
    return np.concatenate([behind, against])


def _largest(values: Array, owner: Array, most: Array) -> Array:
    """The places of each owner's largest positive values. Owners are in ascending order."""
    places = np.flatnonzero(values >= _LEAST_WEIGHT)
    owner = owner[places].astype(np.int64)
    # The bits of a positive float order as the float does, so one sort serves both keys.
    order = np.argsort((owner << 32) - values[places].astype(np.float32).view(np.int32), kind="stable")
    sizes = np.bincount(owner)
    rank = np.arange(len(places)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    chosen: Array = places[order[rank < most[owner]]]
    return chosen


def _word_start(given: Given, tokens: Array) -> Array:
    """The token before, for the second half of a contraction such as "wasn't"."""
    documents = given.documents
    is_word = documents.vocabulary.meaningful.take(documents.term)
    glued = (given.start[tokens] == given.end[tokens - 1]) & is_word[tokens] & is_word[tokens - 1]
    starts: Array = tokens - (glued & ~np.isin(tokens, documents.starts))
    return starts

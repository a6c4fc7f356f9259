"""Marks which tokens are shown together as evidence."""

import numpy as np

from sentidb.models.algorithm import Decisions, by_margin
from sentidb.models.arrays import Array, owners
from sentidb.models.inputs.documents import Documents

HIDDEN, OPENS, CONTINUES = 0, 1, 2

_NEGATOR_REACH = 8


def spanning(size: int, first: Array, last: Array) -> Array:
    """The marks of phrases with these first and last tokens. Those that overlap become one."""
    steps = np.bincount(first + 1, minlength=size + 1) - np.bincount(last + 1, minlength=size + 1)
    marks = np.zeros(size, dtype=np.int8)
    marks[first] = OPENS
    marks[np.cumsum(steps)[:-1] > 0] = CONTINUES
    return marks


def around(documents: Documents, negated: Array, tokens: Array, first: Array, last: Array) -> Array:
    """The marks of a phrase around each of these tokens. That of a negated one takes in its negator."""
    negators = np.flatnonzero(documents.vocabulary.negates.take(documents.term))
    turned = tokens[negated[tokens]]
    if len(negators) and len(turned):
        sentence = owners(documents.starts)
        after = np.searchsorted(negators, turned)
        nearby = negators.take(np.column_stack([after - 1, after]), mode="clip")
        # A negator mostly stands before what it negates.
        distance = np.abs(nearby - turned[:, None]) * np.where(nearby > turned[:, None], 2, 1)
        distance[sentence[nearby] != sentence[turned, None]] = 2 * _NEGATOR_REACH + 1
        negator = nearby[np.arange(len(turned)), distance.argmin(axis=1)]
        reached = distance.min(axis=1) <= 2 * _NEGATOR_REACH
        first = np.append(first, np.minimum(negator, turned)[reached])
        last = np.append(last, np.maximum(negator, turned)[reached])
    return spanning(len(documents.term), first, last)


def by_words(documents: Documents, tokens: Array, amounts: Array, negated: Array, explain: bool) -> Decisions:
    """The decisions of a method that adds up an amount for each of some tokens."""
    decisions = by_margin(np.bincount(documents.owner[tokens], amounts, len(documents)))
    if not explain:
        return decisions
    credit = np.zeros(len(documents.term))
    credit[tokens] = amounts
    return explained(decisions, documents, credit, negated)


def explained(decisions: Decisions, documents: Documents, credit: Array, negated: Array) -> Decisions:
    """With each word that has credit as a phrase."""
    tokens = np.flatnonzero(credit)
    return decisions._replace(credit=credit, phrase=around(documents, negated, tokens, tokens, tokens))

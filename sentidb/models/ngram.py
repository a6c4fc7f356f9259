"""`ngram`: linear models on the grams that a text contains, and a small one that turns them into probabilities."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from sentidb.models.arrays import Array, bounds_of, changes
from sentidb.models.classifier import Decisions, Fit, Weights
from sentidb.models.documents import Documents
from sentidb.models.examples import Examples
from sentidb.models.grams import BLOCKS, block_of, counting_sort, grams, is_word, locate
from sentidb.models.settings import Settings
from sentidb.store.database import Connection

_MANY_GRAMS = 20_000
_WORDS_OF_BLOCK = np.array([block.words for block in BLOCKS])


class Reading(NamedTuple):
    """Each array has a value or a row for each document."""

    margins: Array  # a column for each machine
    length: Array
    informed: Array


class Machines(NamedTuple):
    """One linear model for each contrast, over the same grams."""

    keys: Array
    slopes: Array
    intercepts: Array

    def read(self, present: sparse.csc_array) -> Reading:
        """`present` tells which of these grams each document has."""
        sums = present @ np.column_stack([np.ones(len(self.keys)), is_word(self.keys), self.slopes])
        length = vector_length(sums[:, 0])
        return Reading(sums[:, 2:] / length[:, None] + self.intercepts, length, sums[:, 1] > 0)


def fit(connection: Connection, settings: Settings, examples: Examples, lexicon_version_id: int | None) -> Fit:
    # Classifying starts a second sooner without scikit-learn.
    from sentidb.models.ngram_training import train

    return train(settings, examples)


def decide(
    connection: Connection, settings: Settings, weights: Weights, documents: Documents, explain: bool
) -> Decisions:
    features, bounds, tokens = _known_grams(weights, documents)
    owner = documents.owner.take(tokens)
    # A gram counts once in a document, however often it stands there.
    is_first = changes(owner)
    is_first[bounds[:-1]] = True
    firsts = np.flatnonzero(is_first)
    entries = np.ones(len(firsts), dtype=np.bool_), owner[firsts], np.searchsorted(firsts, bounds)
    present = sparse.csc_array(entries, shape=(len(documents), len(features)))
    found = Machines(weights["keys"][features], weights["slopes"][features], weights["intercepts"])
    reading = found.read(present)
    decisions = decisions_of(settings, weights, reading)
    if not explain:
        return decisions

    # A gram's weight is shared among its words and its repeats.
    words = _WORDS_OF_BLOCK.take(block_of(found.keys))
    push = found.slopes @ (weights["class_slopes"][-1] - weights["class_slopes"][0]) / words
    repeats = np.diff(firsts, append=len(tokens))
    shares = np.repeat(np.repeat(push, np.diff(present.indptr)) / repeats, repeats)
    size = len(documents.term)
    places = np.repeat((words - 1) * size, np.diff(bounds)) + tokens
    by_length = np.bincount(places, shares, _WORDS_OF_BLOCK.max() * size).reshape(_WORDS_OF_BLOCK.max(), size)
    credit = np.zeros(size)
    for step in range(len(by_length)):
        credit[step:] += by_length[step:, : max(size - step, 0)].sum(axis=0)
    return decisions._replace(credit=credit / reading.length.take(documents.owner))


def decisions_of(settings: Settings, weights: Weights, reading: Reading) -> Decisions:
    classes = weights["classes"]
    probabilities = class_probabilities(weights, reading.margins)
    score = probabilities @ ((classes - 3) / 2 if settings.task == "stars" else classes)
    return Decisions(classes[probabilities.argmax(axis=1)], score, reading.informed, probabilities, np.zeros(0))


def vector_length(known_grams: Array) -> Array:
    """What a document's features are divided by, so that long and short ones weigh alike."""
    length: Array = np.sqrt(np.maximum(known_grams, 1))
    return length


def class_probabilities(weights: Weights, margins: Array) -> Array:
    logits = margins @ weights["class_slopes"].T + weights["class_intercepts"]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    probabilities: Array = odds / odds.sum(axis=1, keepdims=True)
    return probabilities


def _known_grams(weights: Weights, documents: Documents) -> tuple[Array, Array, Array]:
    """The model's features that occur, the bounds of each one's occurrences, and the first token of each of those."""
    pieces = []
    for keys, tokens in grams(documents, int(weights["blocks"])):
        found, feature = locate(weights["keys"], weights["directory"], keys)
        pieces.append((feature, tokens[found]))
    feature, tokens = map(np.concatenate, zip(*pieces, strict=True))
    if len(feature) < _MANY_GRAMS:
        features, sizes = np.unique(feature, return_counts=True)
        return features, bounds_of(sizes), tokens[np.argsort(feature, kind="stable")]
    # This takes a step for each feature, so it pays only with many grams.
    tokens, bounds = counting_sort(tokens, feature, len(weights["keys"]))
    features = np.flatnonzero(np.diff(bounds))
    return features, np.append(bounds[features], len(tokens)), tokens

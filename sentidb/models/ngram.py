"""`ngram`: linear models on the grams that a text contains, and a small one that turns them into probabilities."""

import numpy as np
from scipy import sparse

from sentidb.models.arrays import Array, changes
from sentidb.models.classifier import Decisions, Fit, Weights
from sentidb.models.documents import Documents
from sentidb.models.examples import Examples
from sentidb.models.grams import BLOCKS, block_of, grams, is_word, locate
from sentidb.models.settings import Settings
from sentidb.store.database import Connection

_MANY_GRAMS = 20_000
_WORDS_OF_BLOCK = np.array([block.words for block in BLOCKS], dtype=np.int8)


def fit(connection: Connection, settings: Settings, examples: Examples, lexicon_version_id: int | None) -> Fit:
    # Classifying starts a second sooner without scikit-learn.
    from sentidb.models.ngram_training import train

    return train(settings, examples)


def decide(
    connection: Connection, settings: Settings, weights: Weights, documents: Documents, explain: bool
) -> Decisions:
    feature, tokens = _known_grams(weights, documents)
    owner = documents.owner.take(tokens)
    # A gram counts once in a document, however often it stands there.
    firsts = np.flatnonzero(changes(feature) | changes(owner))
    entries = np.ones(len(firsts), dtype=np.bool_), (owner[firsts], feature[firsts])
    present = sparse.coo_array(entries, shape=(len(documents), len(weights["keys"])))
    decisions = decide_by_grams(settings, weights, present)
    if not explain:
        return decisions

    found = present.col
    words = _WORDS_OF_BLOCK.take(block_of(weights["keys"].take(found)))
    push = weights["slopes"].take(found, axis=0) @ (weights["class_slopes"][-1] - weights["class_slopes"][0])
    length = vector_length(np.bincount(present.row, minlength=len(documents)))
    repeats = np.diff(firsts, append=len(tokens))
    # A gram's weight is shared among its repeats and its words.
    shares = np.repeat(push / (repeats * words * length.take(present.row)), repeats)
    words = np.repeat(words, repeats)
    credit = np.zeros(len(documents.term))
    for step in range(_WORDS_OF_BLOCK.max()):
        credit[step:] += np.bincount(tokens, shares * (words > step), len(credit))[: max(len(credit) - step, 0)]
    return decisions._replace(credit=credit)


def decide_by_grams(settings: Settings, weights: Weights, present: sparse.coo_array) -> Decisions:
    """From which of the model's grams each document has."""
    classes = weights["classes"]
    probabilities = class_probabilities(weights, margins(present, weights["slopes"], weights["intercepts"]))
    return Decisions(
        classes[probabilities.argmax(axis=1)],
        probabilities @ ((classes - 3) / 2 if settings.task == "stars" else classes),
        np.bincount(present.row, is_word(weights["keys"].take(present.col)), present.shape[0]) > 0,
        probabilities,
        np.zeros(0),
    )


def margins(present: sparse.coo_array, slopes: Array, intercepts: Array) -> Array:
    """A row for each document, and a column for each linear model."""
    documents = present.shape[0]
    sums = [np.bincount(present.row, column.take(present.col), documents) for column in slopes.T]
    length = vector_length(np.bincount(present.row, minlength=documents))
    values: Array = np.column_stack(sums) / length[:, None] + intercepts
    return values


def vector_length(known_grams: Array) -> Array:
    """What a document's features are divided by, so that long and short ones weigh alike."""
    length: Array = np.sqrt(np.maximum(known_grams, 1))
    return length


def class_probabilities(weights: Weights, margins: Array) -> Array:
    logits = margins @ weights["class_slopes"].T + weights["class_intercepts"]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    probabilities: Array = odds / odds.sum(axis=1, keepdims=True)
    return probabilities


def _known_grams(weights: Weights, documents: Documents) -> tuple[Array, Array]:
    """The feature and the first token of each gram that the model knows, ordered by both."""
    pieces = []
    for keys, tokens in grams(documents, int(weights["blocks"])):
        found, feature = locate(weights["keys"], weights["directory"], keys)
        pieces.append((feature, tokens[found]))
    feature, tokens = map(np.concatenate, zip(*pieces, strict=True))
    if len(feature) < _MANY_GRAMS:
        order = np.argsort(feature, kind="stable")
        return feature[order], tokens[order]
    # Transposing is a counting sort. It takes a step for each feature, so it pays only with many grams.
    by_feature = sparse.csr_array((tokens, feature, [0, len(feature)]), shape=(1, len(weights["keys"]))).tocsc()
    return np.repeat(np.arange(len(weights["keys"]), dtype=np.int32), np.diff(by_feature.indptr)), by_feature.data

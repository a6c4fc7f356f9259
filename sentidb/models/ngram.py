"""`ngram`: linear models on the grams that a text contains, and a small one that turns them into probabilities."""

import numpy as np
from scipy import sparse

from sentidb.models.arrays import Array, changes
from sentidb.models.classifier import Decisions, Fit, Weights
from sentidb.models.documents import Documents
from sentidb.models.examples import Examples
from sentidb.models.grams import BLOCKS, grams, locate
from sentidb.models.settings import Settings
from sentidb.store.database import Connection

_MANY_GRAMS = 20_000


def fit(connection: Connection, settings: Settings, examples: Examples, lexicon_version_id: int | None) -> Fit:
    # Classifying starts a second sooner without scikit-learn.
    from sentidb.models.ngram_training import train

    return train(settings, examples)


def decide(
    connection: Connection, settings: Settings, weights: Weights, documents: Documents, explain: bool
) -> Decisions:
    slopes, classes = weights["slopes"], weights["classes"]
    towards_positive = weights["class_slopes"][-1] - weights["class_slopes"][0]
    sums = np.zeros((len(documents), slopes.shape[1]))
    known = np.zeros(len(documents))
    credit = np.zeros(len(documents.term) if explain else 0)
    recognised = np.zeros(len(documents.term), dtype=np.bool_)
    for block, (keys, tokens) in zip(BLOCKS, grams(documents, int(weights["blocks"])), strict=False):
        feature, tokens = _known_grams(weights, keys, tokens)
        owner = documents.owner.take(tokens)
        # A gram counts once in a document, however often it stands there.
        firsts = np.flatnonzero(changes(feature) | changes(owner))
        found, owner = slopes.take(feature[firsts], axis=0), owner[firsts]
        known += np.bincount(owner, minlength=len(documents))
        for column in range(slopes.shape[1]):
            sums[:, column] += np.bincount(owner, found[:, column], len(documents))
        if block.words == 1:
            recognised[tokens] = True
        if explain:
            repeats = np.diff(firsts, append=len(tokens))
            shares = np.repeat(found @ towards_positive / (repeats * block.words), repeats)
            at_first_token = np.bincount(tokens, shares, len(credit))
            for step in range(block.words):
                credit[step:] += at_first_token[: max(len(credit) - step, 0)]
    length = vector_length(known)
    probabilities = class_probabilities(weights, sums / length[:, None] + weights["intercepts"])
    sentiment = (classes - 3) / 2 if settings.task == "stars" else classes
    recognised &= documents.vocabulary.meaningful.take(documents.term)
    return Decisions(
        classes[probabilities.argmax(axis=1)],
        probabilities @ sentiment,
        np.bincount(documents.owner[recognised], minlength=len(documents)) > 0,
        probabilities,
        credit / length[documents.owner] if explain else credit,
    )


def vector_length(known_grams: Array) -> Array:
    """What a document's features are divided by, so that long and short ones weigh alike."""
    length: Array = np.sqrt(np.maximum(known_grams, 1))
    return length


def class_probabilities(weights: Weights, margins: Array) -> Array:
    logits = margins @ weights["class_slopes"].T + weights["class_intercepts"]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    probabilities: Array = odds / odds.sum(axis=1, keepdims=True)
    return probabilities


def _known_grams(weights: Weights, keys: Array, tokens: Array) -> tuple[Array, Array]:
    """The feature and the token of each gram that the model knows, ordered by both."""
    found, feature = locate(weights["keys"], weights["directory"], keys)
    if len(found) < _MANY_GRAMS:
        order = np.argsort(feature, kind="stable")
        return feature[order], tokens[found[order]]
    # Transposing is a counting sort. It takes a step for each feature, so it pays only with many grams.
    one_row = sparse.csr_array((tokens[found], feature, [0, len(found)]), shape=(1, len(weights["keys"])))
    by_feature = one_row.tocsc()
    return np.repeat(np.arange(len(weights["keys"])), np.diff(by_feature.indptr)), by_feature.data

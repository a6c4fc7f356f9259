"""Trains `ngram`: support vector machines on grams scaled by their log-count ratio (Wang and Manning 2012)."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from sentidb.models.arrays import Array, bounds_of, changes
from sentidb.models.classifier import Fit, Weights
from sentidb.models.documents import Documents
from sentidb.models.examples import Examples
from sentidb.models.grams import BLOCKS, FREE_BITS, FREE_MASK, WORD_BLOCKS, block_of, directory_of, grams
from sentidb.models.ngram import class_probabilities, vector_length
from sentidb.models.settings import Settings
from sentidb.workers import core_count

_FOLDS = 5
_MOST_THREADS = 3  # as many as there are large blocks
_ENOUGH_CHECKED = 3000
_COST = 0.8
_TOKENS_AT_ONCE = 100_000
_IDEAL_WEIGHTS = 2.0 ** np.arange(1, 16)


class Regime(NamedTuple):
    """Little text needs every clue, parts of words too. With much, weak grams only cost time."""

    most_tokens: float
    blocks: int
    least_documents: int
    least_z: float


_REGIMES = (
    Regime(100_000, len(BLOCKS), 1, 0.0),
    Regime(2_000_000, len(BLOCKS), 2, 0.0),
    Regime(np.inf, len(WORD_BLOCKS), 3, 1.5),
)


class Machines(NamedTuple):
    """One linear model for each contrast, over the same features."""

    features: Array
    slopes: Array
    intercepts: Array

    def margins(self, matrix: sparse.csr_array) -> Array:
        present = matrix[:, self.features]
        margins: Array = present @ self.slopes / vector_length(np.diff(present.indptr))[:, None]
        return margins + self.intercepts


def train(settings: Settings, examples: Examples) -> Fit:
    regime = next(regime for regime in _REGIMES if len(examples.documents.term) <= regime.most_tokens)
    keys, matrix = _gram_matrix(examples.documents, regime)
    emphasis = np.array([block.emphasis for block in BLOCKS], dtype=np.float32)[block_of(keys)]
    contrasts = _contrasts(settings, examples)

    fold = examples.folds(_FOLDS)
    checked = np.zeros(len(examples), dtype=np.bool_)
    margins = np.zeros(contrasts.shape)
    for number in range(_FOLDS):
        held = fold == number
        if checked.sum() < _ENOUGH_CHECKED and held.any():
            margins[held] = _machines(matrix[~held], contrasts[~held], emphasis, regime).margins(matrix[held])
            checked |= held
    weights = _calibration(margins, contrasts, examples, checked)
    guessed = weights["classes"][class_probabilities(weights, margins[checked]).argmax(axis=1)]

    machines = _machines(matrix, contrasts, emphasis, regime)
    order = np.argsort(keys[machines.features])
    known = keys[machines.features[order]]
    weights |= {
        "blocks": np.array(regime.blocks),
        "keys": known,
        "directory": directory_of(known),
        "slopes": machines.slopes[order],
        "intercepts": machines.intercepts,
    }
    return Fit(weights, (examples.target[checked], guessed))


def _gram_matrix(documents: Documents, regime: Regime) -> tuple[Array, sparse.csr_array]:
    """The keys of the grams that are frequent enough, and which document has which."""
    found: list[list[Array]] = [[] for _ in range(regime.blocks)]
    done = 0
    for part in documents.parts(_TOKENS_AT_ONCE):
        owner = part.owner.astype(np.uint64) + np.uint64(done)
        for pieces, (keys, tokens) in zip(found, grams(part, regime.blocks), strict=True):
            keys |= owner.take(tokens)
            pieces.append(keys)
        done += len(part)
    with ThreadPoolExecutor(min(core_count(), _MOST_THREADS)) as threads:
        columns = list(threads.map(partial(_frequent_grams, regime), found))
    keys, sizes, rows = map(np.concatenate, zip(*columns, strict=True))
    entries_by_gram = (np.ones(len(rows), dtype=np.bool_), rows, bounds_of(sizes).astype(np.int32))
    return keys, sparse.csc_array(entries_by_gram, shape=(len(documents), len(keys))).tocsr()


def _frequent_grams(regime: Regime, pieces: list[Array]) -> tuple[Array, Array, Array]:
    """From a block's keys with their documents: each gram, how many documents have it, and which."""
    entries = np.concatenate(pieces)
    pieces.clear()
    entries.sort()
    entries = entries[changes(entries)]
    firsts = np.flatnonzero(changes(entries >> FREE_BITS))
    sizes = np.diff(firsts, append=len(entries))
    frequent = sizes >= regime.least_documents
    rows = entries.astype(np.int32)[np.repeat(frequent, sizes)] & np.int32(FREE_MASK)
    return entries[firsts[frequent]] & ~FREE_MASK, sizes[frequent], rows


def _contrasts(settings: Settings, examples: Examples) -> Array:
    """A column for each yes-or-no question. Stars sharpen three classes too, where all reviews have them."""
    sign = np.sign(examples.target - 3) if settings.task == "stars" else examples.target
    questions = [sign > 0]
    if settings.task != "binary":
        if not sign.all():
            questions += [sign >= 0, sign == 0]
        if examples.stars.all():
            questions += [examples.stars > 1, examples.stars > 4]
    return np.column_stack(questions)


def _machines(matrix: sparse.csr_array, contrasts: Array, emphasis: Array, regime: Regime) -> Machines:
    ratios, telling = _log_count_ratios(matrix, contrasts, regime)
    features = np.flatnonzero(telling.any(axis=1))
    matrix = matrix[:, features]
    scales = (ratios * telling)[features] * emphasis[features, None]
    shrink = np.repeat(1 / vector_length(np.diff(matrix.indptr)), np.diff(matrix.indptr))
    slopes, intercepts = np.zeros(scales.shape, dtype=np.float32), np.zeros(contrasts.shape[1])
    for column, answers in enumerate(contrasts.T):
        scale = scales[:, column].astype(np.float64)
        values = scale.take(matrix.indices)
        values *= shrink
        if answers.all() or not answers.any() or not values.any():
            continue
        # With rows of about length 1, one cost suits every corpus.
        typical = np.sqrt(values @ values / len(answers))
        values /= typical
        scaled = sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)
        machine = LinearSVC(C=_COST, tol=0.1, dual=True, random_state=0).fit(scaled, answers)
        slopes[:, column] = machine.coef_[0] * scale / typical
        intercepts[column] = machine.intercept_[0]
    return Machines(features, slopes, intercepts)


def _log_count_ratios(matrix: sparse.csr_array, contrasts: Array, regime: Regime) -> tuple[Array, Array]:
    """For each gram and contrast: the size of its ratio, and whether it is more than chance."""
    sides = np.column_stack([contrasts, np.ones(len(contrasts))]).astype(np.float32)
    counts = matrix.T @ sides
    yes, both = counts[:, :-1], counts[:, -1:]
    share = (yes.sum(axis=0) + 1) / (both.sum() + 2)
    # Smoothing by the share leaves a rare gram neutral however skewed the classes are.
    ratios = np.abs(np.log((yes / share + 2) / ((both - yes) / (1 - share) + 2)))
    telling = np.abs(yes - both * share) >= regime.least_z * np.sqrt(both * share * (1 - share))
    return ratios, telling & (both >= regime.least_documents)


def _calibration(margins: Array, contrasts: Array, examples: Examples, checked: Array) -> Weights:
    """A multinomial model from the margins of held-out examples to their classes.

    A few held-out examples can point the wrong way by chance. So each class gets an ideal example, which lies
    on its margins, with as much weight as it takes to get the lowest and the highest class right.
    """
    classes = np.unique(examples.target)
    ideal = np.array([2 * contrasts[examples.target == value].mean(axis=0) - 1 for value in classes])
    _, text, copies = np.unique(examples.fingerprints[checked], return_inverse=True, return_counts=True)
    for ideal_weight in _IDEAL_WEIGHTS:
        model = LogisticRegression(C=30, max_iter=1000).fit(
            np.vstack([margins[checked], ideal]),
            np.append(examples.target[checked], classes),
            np.append(1 / copies[text], np.full(len(classes), ideal_weight)),
        )
        if (model.predict(ideal) == classes)[[0, -1]].all():
            break
    slopes, intercepts = model.coef_, model.intercept_
    if len(classes) == 2:
        slopes, intercepts = np.vstack([0 * slopes, slopes]), np.append(0, intercepts)
    return {"classes": classes, "class_slopes": slopes, "class_intercepts": intercepts}

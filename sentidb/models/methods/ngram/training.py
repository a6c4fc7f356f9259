"""Trains `ngram`: support vector machines on grams scaled by their log-count ratio (Wang and Manning 2012)."""

import threading
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from sentidb.models.algorithm import Fit, HeldOut, Weights, learned_languages
from sentidb.models.arrays import Array, bounds_of, changes
from sentidb.models.inputs.documents import Documents
from sentidb.models.inputs.examples import Examples
from sentidb.models.methods.ngram.grams import (
    BLOCKS,
    FREE_BITS,
    FREE_MASK,
    WORD_BLOCKS,
    block_of,
    directory_of,
    grams,
    negated_tokens,
    sort_keys,
)
from sentidb.models.methods.ngram.machines import Machines, Margins, decisions_of, vector_length
from sentidb.models.settings import Settings
from sentidb.models.threads import in_threads

_FOLDS = 5
_ENOUGH_CHECKED = 3000
_COST = 1.4
_SMOOTHING = 0.7
_NAIVE_BAYES_SHARE = 0.3
_EMPHASIS = np.array([block.emphasis for block in BLOCKS])
_TOKENS_AT_ONCE, _CUTS_AT_ONCE = 100_000, 50
_TOKENS_IN_THREADS = 16_000_000  # past this, copies of the grams side by side would take gigabytes
_IDEAL_WEIGHTS = 2.0 ** np.arange(1, 16)
# LIBLINEAR has one random generator, so machines that were fitted at the same time would not be repeatable.
_liblinear = threading.Lock()


class Regime(NamedTuple):
    """Little text needs every clue, parts of words too. With much, weak grams only cost time and memory."""

    most_tokens: float
    blocks: int
    least_documents: int
    least_z: float
    least_ratio: float


_REGIMES = (
    Regime(100_000, len(BLOCKS), 1, 0.0, 0.0),
    Regime(2_000_000, len(BLOCKS), 2, 0.0, 0.0),
    Regime(20_000_000, len(WORD_BLOCKS), 3, 1.5, 0.35),
    Regime(np.inf, len(WORD_BLOCKS), 5, 2.5, 0.5),
)


def train(settings: Settings, examples: Examples) -> Fit:
    regime = next(regime for regime in _REGIMES if len(examples.documents.term) <= regime.most_tokens)
    keys, matrix = _gram_matrix(examples.documents, regime)
    contrasts = _contrasts(settings, examples)
    held_out = _held_out(examples)
    shown = [examples.order, *(examples.order[~held[examples.order]] for held in held_out)]
    (machines, seen), *checks = _each(examples.documents)(partial(_learn, keys, matrix, contrasts, regime), shown)

    margins = np.zeros(contrasts.shape)
    for held, (_, unseen) in zip(held_out, checks, strict=True):
        margins[held] = unseen.values[held]
    checked = np.logical_or.reduce(held_out)
    by_key = np.argsort(machines.keys)
    weights = _calibration(margins, contrasts, examples, checked) | {
        "blocks": np.array(regime.blocks),
        "keys": machines.keys[by_key],
        "directory": directory_of(machines.keys[by_key]),
        "slopes": machines.slopes[by_key],
        "intercepts": machines.intercepts,
    }
    unseen = Margins(margins[checked], seen.length[checked], seen.informed[checked])
    check = HeldOut(np.flatnonzero(checked), decisions_of(settings.task, weights, unseen))
    return Fit(weights, learned_languages(examples), check, decisions_of(settings.task, weights, seen))


def _each(documents: Documents) -> Callable[[Callable[..., Any], Iterable[Any]], Iterable[Any]]:
    return in_threads if len(documents.term) < _TOKENS_IN_THREADS else map


def _held_out(examples: Examples) -> list[Array]:
    """As many folds as it takes to check and calibrate a model."""
    fold = examples.folds(_FOLDS)
    return [fold == number for number in np.unique(fold) if (fold < number).sum() < _ENOUGH_CHECKED]


def _gram_matrix(documents: Documents, regime: Regime) -> tuple[Array, sparse.csc_array]:
    """The keys of the grams that are frequent enough, and which document has which."""

    def entries(chosen: Array) -> list[Array]:
        part = documents.take(chosen)
        owner = chosen.astype(np.uint64).take(part.owner)
        return [keys | owner.take(tokens) for keys, tokens in grams(part, negated_tokens(part), regime.blocks)]

    # Joined in waves, since the memory of small arrays is used again but never given back.
    cuts, waves = documents.cuts(_TOKENS_AT_ONCE), []
    for first in range(0, len(cuts), _CUTS_AT_ONCE):
        waves.append(
            list(map(np.concatenate, zip(*in_threads(entries, cuts[first : first + _CUTS_AT_ONCE]), strict=True)))
        )
    by_block = [list(pieces) for pieces in zip(*waves, strict=True)]
    waves.clear()
    found = _each(documents)(partial(_frequent_grams, regime), by_block)
    keys, sizes, rows = map(np.concatenate, zip(*found, strict=True))
    entries_by_gram = (np.ones(len(rows), dtype=np.bool_), rows, bounds_of(sizes).astype(np.int32))
    return keys, sparse.csc_array(entries_by_gram, shape=(len(documents), len(keys)))


def _frequent_grams(regime: Regime, pieces: list[Array]) -> tuple[Array, Array, Array]:
    """From a block's keys with their documents: each gram, how many documents have it, and which."""
    entries = np.concatenate(pieces)
    pieces.clear()
    entries = sort_keys(entries)
    entries = entries[changes(entries)]
    firsts = np.flatnonzero(changes(entries >> FREE_BITS)).astype(np.int32)
    sizes = np.diff(firsts, append=np.int32(len(entries)))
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


def _learn(
    keys: Array, matrix: sparse.csc_array, contrasts: Array, regime: Regime, shown: Array
) -> tuple[Machines, Margins]:
    """Machines that have learned from the rows shown, and what they make of all rows."""
    ratios, telling = _log_count_ratios(matrix, contrasts, regime, shown)
    features = np.flatnonzero(telling.any(axis=1))
    scales = ratios[features] * telling[features] * _EMPHASIS.take(block_of(keys[features]))[:, None]
    del ratios, telling
    present = matrix[:, features]
    machines = Machines(keys[features], *_slopes(present.tocsr()[shown], scales, contrasts[shown]))
    return machines, machines.margins(present)


def _slopes(matrix: sparse.csr_array, scales: Array, contrasts: Array) -> tuple[Array, Array]:
    """Each gram's slope in each contrast, and the intercepts."""
    sizes = np.diff(matrix.indptr)
    shrink = np.repeat(1 / vector_length(sizes).astype(np.float32), sizes)
    slopes, intercepts = np.zeros(scales.shape, dtype=np.float32), np.zeros(contrasts.shape[1])
    for column, answers in enumerate(contrasts.T):
        scale = scales[:, column].astype(np.float64)
        values = scale[matrix.indices]
        values *= shrink
        if answers.all() or not answers.any() or not values.any():
            continue
        # With rows of about length 1, one cost suits every corpus.
        typical = np.sqrt(np.einsum("i,i", values, values) / len(answers))
        values /= typical
        scaled = sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)
        with _liblinear:
            machine = LinearSVC(C=_COST, tol=0.3, dual=True, random_state=0).fit(scaled, answers)
        # Naive Bayes would give each scaled gram the same slope. A share of that steadies the rare ones.
        (own,) = machine.coef_
        slopes[:, column] = (own + _NAIVE_BAYES_SHARE * np.abs(own[scale != 0]).mean()) * scale / typical
        intercepts[column] = machine.intercept_[0]
    return slopes, intercepts


def _log_count_ratios(matrix: sparse.csc_array, contrasts: Array, regime: Regime, shown: Array) -> tuple[Array, Array]:
    """For each gram and contrast: its ratio in the rows shown, and whether that is large and sure enough."""
    sides = np.zeros((len(contrasts), contrasts.shape[1] + 1), dtype=np.float32)
    sides[shown] = np.column_stack([contrasts[shown], np.ones(len(shown))])
    counts = matrix.T @ sides
    yes, both = counts[:, :-1], counts[:, -1:]
    share = (yes.sum(axis=0, dtype=np.float64) + 1) / (both.sum(dtype=np.float64) + 2)
    # Smoothing by the share leaves a rare gram neutral however skewed the classes are.
    ratios = np.log((yes / share + _SMOOTHING) / ((both - yes) / (1 - share) + _SMOOTHING))
    telling = np.abs(yes - both * share) >= regime.least_z * np.sqrt(both * share * (1 - share))
    return ratios, telling & (both >= regime.least_documents) & (np.abs(ratios) >= regime.least_ratio)


def _calibration(margins: Array, contrasts: Array, examples: Examples, checked: Array) -> Weights:
    """A multinomial model from the margins of held-out examples to their classes.

    A few held-out examples can point the wrong way by chance. So each class gets an ideal example, which lies
    on its margins, with as much weight as it takes to get the lowest and the highest class right.
    """
    classes = np.unique(examples.target)
    ideal = np.array([2 * contrasts[examples.target == value].mean(axis=0) - 1 for value in classes])
    _, text, copies = np.unique(examples.fingerprints[checked], return_inverse=True, return_counts=True)
    for ideal_weight in _IDEAL_WEIGHTS:
        model = LogisticRegression(max_iter=1000).fit(
            np.vstack([margins[checked], ideal]),
            np.append(examples.target[checked], classes),
            # Heavier examples weaken the penalty, whose own parameter has no name that all versions know.
            30 * np.append(1 / copies[text], np.full(len(classes), ideal_weight)),
        )
        if (model.predict(ideal) == classes)[[0, -1]].all():
            break
    slopes, intercepts = model.coef_, model.intercept_
    if len(classes) == 2:
        slopes, intercepts = np.vstack([0 * slopes, slopes]), np.append(0, intercepts)
    return {"classes": classes, "class_slopes": slopes, "class_intercepts": intercepts}

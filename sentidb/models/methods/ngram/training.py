"""Trains `ngram`: support vector machines on grams scaled by idf and by log-count ratio (Wang and Manning 2012)."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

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
from sentidb.models.methods.ngram.machines import Machines, Margins, decisions_of
from sentidb.models.methods.ngram.solvers import multinomial, support_vector_machines
from sentidb.models.settings import Settings
from sentidb.models.threads import in_threads

_FOLDS = 5
_ENOUGH_CHECKED = 3000
_SMOOTHING = 0.7
_NAIVE_BAYES_SHARE = 0.3
_EMPHASIS = np.array([block.emphasis for block in BLOCKS])
_TOKENS_AT_ONCE, _CUTS_AT_ONCE = 400_000, 12
_TOKENS_IN_THREADS = 16_000_000  # past this, copies of the grams side by side would take gigabytes
_IDEAL_WEIGHTS = 2.0 ** np.arange(1, 16)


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
    shown = [np.ones(len(examples), dtype=np.bool_), *(~held for held in held_out)]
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
    features, ratios, rarity = _telling_grams(matrix, contrasts, regime, shown)
    present = matrix[:, features].astype(np.float64)
    # Every telling gram counts for something, since the ratio of one alone is a poor guide to shades such as stars.
    strength = np.abs(ratios) + 1
    scales = strength * (np.sqrt(rarity) * _EMPHASIS.take(block_of(keys[features])))[:, None]
    own, scales, intercepts = support_vector_machines(present, scales, contrasts, shown)
    # Naive Bayes goes by each gram's ratio alone. A share of that steadies the rare ones.
    own += _NAIVE_BAYES_SHARE * np.abs(own).sum(axis=0) / max(len(own), 1) * ratios / strength
    machines = Machines(keys[features], (own * scales).astype(np.float32), intercepts)
    return machines, machines.margins(present)


def _telling_grams(
    matrix: sparse.csc_array, contrasts: Array, regime: Regime, shown: Array
) -> tuple[Array, Array, Array]:
    """The grams whose ratio in the rows shown is large and sure enough in any contrast, their ratios, and their idf."""
    counts = matrix.T @ (np.column_stack([contrasts, shown]) * shown[:, None]).astype(np.float32)
    yes, both = counts[:, :-1], counts[:, -1:]
    share = (yes.sum(axis=0, dtype=np.float64) + 1) / (both.sum(dtype=np.float64) + 2)
    # Smoothing by the share leaves a rare gram neutral however skewed the classes are.
    ratios = np.log((yes / share + _SMOOTHING) / ((both - yes) / (1 - share) + _SMOOTHING))
    telling = np.abs(yes - both * share) >= regime.least_z * np.sqrt(both * share * (1 - share))
    telling &= (both >= regime.least_documents) & (np.abs(ratios) >= regime.least_ratio)
    features = np.flatnonzero(telling.any(axis=1))
    return features, ratios[features], np.log((shown.sum() + 1) / both[features, 0])


def _calibration(margins: Array, contrasts: Array, examples: Examples, checked: Array) -> Weights:
    """A multinomial model from the margins of held-out examples to their classes.

    A few held-out examples can point the wrong way by chance. So each class gets an ideal example, which lies
    on its margins, with as much weight as it takes to get the lowest and the highest class right.
    """
    classes = np.unique(examples.target)
    ideal = np.array([2 * contrasts[examples.target == value].mean(axis=0) - 1 for value in classes])
    _, text, copies = np.unique(examples.fingerprints[checked], return_inverse=True, return_counts=True)
    for ideal_weight in _IDEAL_WEIGHTS:
        slopes, intercepts = multinomial(
            np.vstack([margins[checked], ideal]),
            np.append(examples.target[checked], classes)[:, None] == classes,
            np.append(1 / copies[text], np.full(len(classes), ideal_weight)),
        )
        if (classes[(ideal @ slopes.T + intercepts).argmax(axis=1)] == classes)[[0, -1]].all():
            break
    return {"classes": classes, "class_slopes": slopes, "class_intercepts": intercepts}

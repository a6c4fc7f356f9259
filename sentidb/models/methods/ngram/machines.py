"""The linear models of `ngram`, which training and deciding both apply."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from sentidb.models.algorithm import Decisions, Weights, by_probability
from sentidb.models.arrays import Array
from sentidb.models.methods.ngram.grams import familiarity


class Margins(NamedTuple):
    """Each array has a value or a row for each document."""

    values: Array  # a column for each machine
    length: Array
    informed: Array


class Machines(NamedTuple):
    """One linear model for each contrast, over the same grams."""

    keys: Array
    slopes: Array
    intercepts: Array

    def margins(self, present: sparse.csc_array) -> Margins:
        """`present` tells which of these grams each document has."""
        sums = present @ np.column_stack([np.ones(len(self.keys)), familiarity(self.keys), self.slopes])
        length = vector_length(sums[:, 0])
        return Margins(sums[:, 2:] / length[:, None] + self.intercepts, length, sums[:, 1] >= 1)


def decisions_of(task: str, weights: Weights, margins: Margins) -> Decisions:
    probabilities = softmax(margins.values @ weights["class_slopes"].T + weights["class_intercepts"], axis=1)
    return by_probability(task, weights["classes"], probabilities, margins.informed)


def vector_length(known_grams: Array) -> Array:
    """What a document's features are divided by, so that long and short ones weigh alike."""
    length: Array = np.sqrt(np.maximum(known_grams, 1))
    return length

"""Weights in 8 bits, such that every processor gives the same sums."""

import numpy as np
from numpy.typing import NDArray


def in_bytes(weights: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """`weights` has a row for each input. Returns whole numbers, and each column's step.

    Without VNNI, x86 adds two neighbouring products in 16 bits. So that these never saturate,
    two neighbouring weights of one sign must fit into a byte together.
    """
    pairs = np.add.reduceat(weights, np.arange(0, len(weights), 2))
    largest = np.maximum(*(np.abs(each).max(axis=0, initial=1e-12) for each in (weights, pairs)))
    steps = largest / np.float32(127)
    return np.round(weights / steps).astype(np.int8), steps

"""Small operations on the columns of a batch."""

from array import array
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Numbers = NDArray[np.signedinteger[Any]]
Column = TypeVar("Column", Mask, Numbers)


def take(column: "array[int]", index: Numbers) -> Numbers:
    """Reads a growing column. No view of it is kept, since that would stop it from growing."""
    return np.frombuffer(column, dtype=column.typecode).take(index)


def has_bits(values: Numbers, bits: int) -> Mask:
    found: Mask = (values & bits) != 0
    return found


def previous(values: Column) -> Column:
    """For each place the value before it; zero for the first."""
    shifted = np.zeros_like(values)
    shifted[1:] = values[:-1]
    return shifted


def following(values: Column) -> Column:
    """For each place the value after it; zero for the last."""
    shifted = np.zeros_like(values)
    shifted[:-1] = values[1:]
    return shifted


def latest(mask: Mask) -> Numbers:
    """For each place the last place up to it where the mask holds, or 0."""
    return np.maximum.accumulate(np.arange(len(mask), dtype=np.int32) * mask)


def distinct(ids: Numbers, limit: int) -> tuple[Numbers, NDArray[np.int32]]:
    """`np.unique` with its inverse, for ids below a limit, without sorting."""
    present = np.zeros(limit, dtype=np.bool_)
    present[ids] = True
    values = np.flatnonzero(present)
    rank = np.empty(limit, dtype=np.int32)
    rank[values] = np.arange(len(values))
    return values, rank.take(ids)


def sorted_distinct(values: Numbers) -> Numbers:
    """`np.unique` hashes first, which takes ten times as long."""
    values = np.sort(values)
    return np.append(values[:1], values[1:][values[1:] != values[:-1]])


def ranked(ids: Numbers) -> tuple[Numbers, NDArray[np.int32]]:
    """`distinct`, where no limit is known."""
    return distinct(ids, int(ids.max(initial=0)) + 1)


def ranges(starts: Numbers, sizes: Numbers) -> Numbers:
    """The places of several runs, one run after another."""
    places: Numbers = np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
    places += np.arange(len(places))
    return places


def runs(starts: Numbers, sizes: Numbers) -> tuple[Numbers, Numbers]:
    """For each place of several runs, one after another: the run that it is in, and the place."""
    return np.repeat(np.arange(len(sizes)), sizes), ranges(starts, sizes)

"""Operations on the flat arrays that classifiers work with."""

from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

Array = NDArray[Any]


def bounds_of(sizes: Array) -> Array:
    """Where each of consecutive runs starts, and where the last ends."""
    return np.append(0, np.cumsum(sizes, dtype=np.int64))


def owners(bounds: Array) -> Array:
    """For each place, the run that it lies in."""
    return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))


def changes(values: Array) -> Array:
    """Whether each value differs from the one before it."""
    differs = np.ones(len(values), dtype=np.bool_)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


def find(known: Array, keys: Array) -> Array:
    """Each key's place among sorted known keys, or -1."""
    if not len(known):
        return np.full(len(keys), -1)
    places = np.searchsorted(known, keys)
    return np.where(known.take(places, mode="clip") == keys, places, -1)


def look_up(known: Array, values: Array, keys: Array) -> Array:
    """Each key's value or row of values; zero for a key that is not known."""
    places = find(known, keys)
    found = np.zeros((len(keys), *values.shape[1:]), dtype=values.dtype)
    found[places >= 0] = values[places[places >= 0]]
    return found


def as_sql(numbers: Array) -> str:
    """The text of an array in PostgreSQL. The driver would convert one number at a time."""
    listed = orjson.dumps(np.ascontiguousarray(numbers), option=orjson.OPT_SERIALIZE_NUMPY)
    return "{" + listed[1:-1].decode() + "}"

"""A cache for work that is done for many keys at once."""

import threading
from collections.abc import Callable, Hashable, Sequence
from itertools import count, repeat
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Key = TypeVar("Key", bound=Hashable)


class Memo:
    """When it is full, it keeps only the keys last asked for, since what is common is among them."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._places: dict[Any, int] = {}
        self._rows: NDArray[Any] = np.empty(0)
        self._lock = threading.Lock()

    def rows(self, keys: Sequence[Key], compute: Callable[[list[Key]], NDArray[Any]]) -> NDArray[Any]:
        """A row for each key. `compute` gives those of the new keys."""
        with self._lock:
            places = np.fromiter(map(self._places.get, keys, repeat(-1)), np.intp, len(keys))
            missing, known = np.flatnonzero(places < 0), len(self._rows)
            new = [keys[index] for index in missing.tolist()]
            if new or not known:
                self._rows = np.concatenate([self._rows, compute(new)]) if known else compute(new)
            places[missing] = np.arange(known, known + len(new))
            rows = self._rows.take(places, axis=0)
            if len(self._rows) > self._most:
                self._places, self._rows = dict(zip(keys, count())), rows.copy()
            else:
                self._places.update(zip(new, count(known)))
            return rows

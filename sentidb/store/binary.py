"""Columns that PostgreSQL packed into one string of bytes, as arrays, with no Python object for each value."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_ARRAY_HEADER = 20  # bytes before the first element in PostgreSQL's binary form


def numbers(packed: bytes, dtype: str) -> NDArray[Any]:
    return np.frombuffer(packed, dtype=dtype).astype(dtype[1:])


def array_elements(packed: bytes, sizes: NDArray[Any], dtype: str) -> NDArray[Any]:
    """The elements of arrays that `array_send` wrote one after another. Size 0 stands for a null array."""
    size = np.dtype(dtype).itemsize
    cell = min(size, 4)  # every element starts at a multiple of this
    elements = np.ndarray(max(len(packed) - size, -cell) // cell + 1, dtype, packed, 0, (cell,))
    header, stride = _ARRAY_HEADER // cell, (size + 4) // cell  # each has a 4-byte length
    sizes = sizes[sizes > 0]
    places = np.repeat(np.arange(1, len(sizes) + 1) * header, sizes)
    places += np.arange(4 // cell, stride * len(places), stride)
    return elements.take(places).astype(dtype[1:])

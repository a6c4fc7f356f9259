"""Numbers in 7 bits a byte, the highest bits first. All bytes of a number but its last are above 127."""

import numpy as np
from numpy.typing import NDArray

from sentidb.text.arrays import Numbers


def encode(numbers: Numbers, bounds: Numbers) -> tuple[NDArray[np.uint8], Numbers]:
    """The bytes, and where in them the numbers at `bounds` start."""
    large = np.flatnonzero(numbers > 127)
    groups = numbers[large, None] >> np.array([28, 21, 14, 7], dtype=np.int32)
    row, column = np.nonzero(groups)
    before = large[row]
    last_bytes = numbers.astype(np.uint8) & 127
    stored = np.insert(last_bytes, before, groups[row, column].astype(np.uint8) | 128)
    return stored, bounds + np.searchsorted(before, bounds)


def decode(stored: NDArray[np.uint8], bounds: Numbers) -> tuple[NDArray[np.int64], Numbers]:
    """The reverse of `encode`."""
    is_last = stored < 128
    leading = np.flatnonzero(~is_last)
    numbers = (stored[is_last] if len(leading) else stored).astype(np.int64)
    bounds = bounds - np.searchsorted(leading, bounds)
    owner, distance = leading - np.arange(len(leading)), 1
    while len(leading):
        ends = is_last[leading + distance]
        numbers[owner[ends]] |= (stored[leading[ends]].astype(np.int64) & 127) << 7 * distance
        leading, owner, distance = leading[~ends], owner[~ends], distance + 1
    return numbers, bounds

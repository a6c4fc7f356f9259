"""`sentences.packed_terms`: a byte that gives a width from 2 to 4, then each term id in so many bytes, lowest first.

It takes under half the room of an array. SQL reads it with `term_at` and `unpack_terms`.
"""

import struct

import numpy as np
from numpy.typing import NDArray

# Of some sentences, the two arguments of `unpack_terms`.
SELECT_TERMS = "string_agg(int4send(length(packed_terms)), ''), string_agg(packed_terms, '')"

_LENGTH_AND_WIDTH = struct.Struct(">iB")


def pack_terms(term_ids: NDArray[np.int32], bounds: NDArray[np.int64]) -> list[bytes]:
    """A field of binary COPY for each slice of `term_ids`. No slice is empty."""
    widths = 2 + np.searchsorted([1 << 16, 1 << 24], np.maximum.reduceat(term_ids, bounds[:-1]), side="right")
    cells = np.ascontiguousarray(term_ids, "<i4").view(np.uint8).reshape(-1, 4)
    spelled = {width: cells[:, :width].tobytes() for width in set(widths.tolist())}
    spans = zip(widths.tolist(), (bounds[:-1] * widths).tolist(), (bounds[1:] * widths).tolist(), strict=True)
    return [_LENGTH_AND_WIDTH.pack(1 + end - start, width) + spelled[width][start:end] for width, start, end in spans]


def unpack_terms(packed_lengths: bytes, packed: bytes) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Each sentence's number of tokens, and their term ids end to end."""
    lengths = np.frombuffer(packed_lengths, ">i4").astype(np.int32)
    padded = packed + bytes(3)
    widths = np.frombuffer(padded, np.uint8)[np.cumsum(lengths) - lengths]
    sizes = (lengths - 1) // widths
    steps = np.repeat(widths, sizes)
    masks = np.repeat(((1 << 8 * widths.astype(np.int64)) - 1).astype(np.int32), sizes)
    ends = np.cumsum(steps, dtype=np.int64) + np.repeat(np.arange(1, len(sizes) + 1, dtype=np.int32), sizes)
    four_bytes_from = np.ndarray(len(packed), "<i4", padded, 0, (1,))
    return sizes, four_bytes_from.take(ends - steps) & masks

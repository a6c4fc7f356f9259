"""One block of a posting list, as `W3PostingsWriter._write_block` lays it out, uncompressed.

A block is its length and two pickles: its statistics, and (gaps between documents, weights, values). We spell
the pickles ourselves, with one width for all numbers of a tuple, so that NumPy reads them in place.
"""

import pickle
import struct
from collections.abc import Iterator
from itertools import pairwise
from pickle import BININT, BININT1, BININT2, MARK, NONE, STOP, TUPLE
from typing import NamedTuple

import numpy as np

from sentidb.text.arrays import Numbers

_LENGTH = struct.Struct("!i")  # negative in a term's last block
# Postings, last document and largest weight; three zeros; the start of the data; the first document.
_HEAD = struct.Struct("<2si1si1si11si")
_BEFORE_DATA = (BININT1 + b"\0") * 3 + TUPLE + STOP + MARK + MARK + BININT
_NUMBER_TYPES: dict[int, np.dtype[np.integer]] = {
    BININT1[0]: np.dtype("u1"),
    BININT2[0]: np.dtype("<u2"),
    BININT[0]: np.dtype("<i4"),
}
# Whoosh writes protocol 2, which is slow for bytes. It reads any.
_PROTOCOL = 3


def write_blocks(
    starts: Numbers, closes_term: list[bool], document: Numbers, weight: Numbers, values: list[bytes] | None
) -> Iterator[bytes]:
    edges = np.append(starts, len(document))
    gaps = np.diff(document, prepend=np.int32(0))
    gaps[starts] = 0
    for size, first, last, top, closes, spelled_gaps, spelled_weights, (start, end) in zip(
        np.diff(edges).tolist(),
        document[starts].tolist(),
        document[edges[1:] - 1].tolist(),
        np.maximum.reduceat(weight, starts).tolist(),
        closes_term,
        _spelled(gaps, starts + 1, edges),
        _spelled(weight, starts, edges),
        pairwise(edges.tolist()),
        strict=True,
    ):
        parts = (
            _HEAD.pack(MARK + BININT, size, BININT, last, BININT, top, _BEFORE_DATA, first),
            spelled_gaps,
            TUPLE + MARK + spelled_weights + TUPLE if top > 1 else TUPLE + NONE,
            pickle.dumps(values[start:end], _PROTOCOL)[2:-1] if values else NONE,
            TUPLE + STOP,
        )
        block = b"".join(parts)
        yield _LENGTH.pack(-len(block) if closes else len(block)) + block


def _spelled(numbers: Numbers, starts: Numbers, edges: Numbers) -> list[bytes]:
    """For each block, pickle's instructions for its numbers, in the least width that holds them all."""
    largest = np.maximum.reduceat(numbers, edges[:-1])
    kinds = np.searchsorted([np.iinfo(dtype).max for dtype in _NUMBER_TYPES.values()], largest)
    spellings = []
    for opcode, dtype in list(_NUMBER_TYPES.items())[: kinds.max() + 1]:
        instructions = np.empty(len(numbers), dtype=[("opcode", "u1"), ("number", dtype)])
        instructions["opcode"], instructions["number"] = opcode, numbers
        spellings.append(instructions.tobytes())
    widths = np.array([1 + dtype.itemsize for dtype in _NUMBER_TYPES.values()])[kinds]
    ranges = zip(kinds.tolist(), (starts * widths).tolist(), (edges[1:] * widths).tolist(), strict=True)
    return [spellings[kind][start:end] for kind, start, end in ranges]


class Block(NamedTuple):
    first: int
    gaps: Numbers  # to each document after the first
    weights: Numbers | None  # None where all are 1
    pickled_values: memoryview

    def values(self) -> list[bytes]:
        return pickle.loads(MARK + self.pickled_values)[0]  # type: ignore[no-any-return]


def read_blocks(stored: memoryview) -> Iterator[Block]:
    end = 0
    while end < len(stored):
        at = end + _LENGTH.size
        end = at + abs(_LENGTH.unpack_from(stored, end)[0])
        _, size, _, _, _, top, _, first = _HEAD.unpack_from(stored, at)
        gaps, at = _numbers(stored, at + _HEAD.size, size - 1)
        weights, at = _numbers(stored, at + 1, size) if top > 1 else (None, at + 1)
        yield Block(first, gaps, weights, stored[at:end])


def _numbers(stored: memoryview, start: int, count: int) -> tuple[Numbers, int]:
    """The numbers of a tuple, and where the next thing starts."""
    dtype = _NUMBER_TYPES[stored[start] if count else BININT1[0]]
    width = 1 + dtype.itemsize
    return np.ndarray(count, dtype, stored, start + 1, (width,)), start + count * width + 1

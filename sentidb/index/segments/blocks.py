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


def read_every_list(stored: memoryview, starts: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """Each posting's list, document and weight, for the lists whose first blocks start there.

    `read_blocks` takes a step of Python for each block, which is too slow for a whole field of rare words.
    """
    # The four bytes from each place.
    word = np.ndarray(len(stored) - 3, "<i4", stored, 0, (1,))
    lists, places = [np.arange(len(starts))], [starts]
    while len(places[-1]):
        length = word[places[-1]].byteswap()
        lists.append(lists[-1][length > 0])
        places.append((places[-1] + _LENGTH.size + length)[length > 0])
    head = np.concatenate(places) + _LENGTH.size
    size, top, first = word[head + 2], word[head + 12], word[head + _HEAD.size - 4]
    opening = np.cumsum(size) - size
    rank = np.arange(size.sum(), dtype=np.int32) - np.repeat(opening, size)

    def numbers(start: Numbers, skipped: int) -> tuple[Numbers, Numbers]:
        """For each posting, and where each tuple ends. A block without such numbers gives nonsense."""
        opcode = word[start] & 0xFF
        width = np.select([opcode == BININT2[0], opcode == BININT[0]], [3, 5], 2)
        at = np.repeat(start + 1 - skipped * width, size) + rank * np.repeat(width, size)
        masks = np.repeat((1 << 8 * (width - 1)) - 1, size)
        return word[np.minimum(at, len(word) - 1)] & masks, start + (size - skipped) * width

    gaps, end = numbers(head + _HEAD.size, 1)
    weights = np.where(np.repeat(top > 1, size), numbers(np.minimum(end + 2, len(word) - 1), 0)[0], 1)
    gaps[opening] = 0
    documents = gaps.cumsum()
    documents += np.repeat(first - documents[opening], size)
    return np.repeat(np.concatenate(lists), size), documents, weights

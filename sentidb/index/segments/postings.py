"""Whoosh's posting lists, written and read a block at a time instead of a posting at a time."""

from dataclasses import dataclass
from io import BytesIO
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from whoosh.codec.whoosh3 import WHOOSH3_HEADER_MAGIC

from sentidb.index.schema import POSITIONS
from sentidb.index.segments.blocks import read_blocks, write_blocks
from sentidb.text.arrays import Mask, Numbers

BLOCK = 1024
# As `W3TermInfo.to_bytes` packs it.
_TERM_INFO = np.dtype(
    [
        ("inlined", "u1"),
        ("weight", ">f4"),
        ("documents", ">u4"),
        ("field_lengths", "u1", 2),
        ("max_weight", ">f4"),
        ("first", ">u4"),
        ("last", ">u4"),
        ("offset", ">i8"),
        ("length", ">i4"),
    ]
)


@dataclass(frozen=True)
class Postings:
    """Term `t` has postings `bounds[t]:bounds[t + 1]`."""

    bounds: Numbers
    document: Numbers
    weight: Numbers
    values: list[bytes] | None  # encoded positions


def invert(term: Numbers, document: Numbers, position: Numbers | None = None) -> Postings:
    """Occurrences in document order become postings in term order. Terms are numbered without gaps."""
    keys = term.astype(np.int64) << 32
    keys |= np.arange(len(term))
    keys.sort()
    order = keys.astype(np.int32)
    term, document = (keys >> 32).astype(np.int32), document.take(order)
    new_term = np.diff(term, prepend=np.int32(-1)) != 0
    starts = np.flatnonzero(new_term | (np.diff(document, prepend=np.int32(-1)) != 0))
    bounds = np.append(np.flatnonzero(new_term.take(starts)), len(starts))
    if position is None:
        return Postings(bounds, document.take(starts), np.ones(len(starts), dtype=np.int16), None)
    weight = np.diff(starts, append=len(term)).astype(np.int16)
    return Postings(bounds, document.take(starts), weight, _values(position.take(order), starts, weight))


def _values(position: Numbers, starts: Numbers, weight: Numbers) -> list[bytes]:
    """Equal single positions are one object, which pickle then writes once per block."""
    text = position.astype("<u2").tobytes().decode("utf-16-le")
    single = [POSITIONS.encode([place]) for place in range(position.max(initial=0) + 1)]
    values = np.array(single, dtype=object).take(position.take(starts))
    several = np.flatnonzero(weight > 1)
    spans = zip(starts[several].tolist(), weight[several].tolist(), strict=True)
    values[several] = np.array([text[at : at + size].encode() for at, size in spans], dtype=object)
    return list(values.tolist())


def write_postings(postings: Postings, out: BytesIO) -> list[bytes]:
    """Append each term's blocks to the postings file, and give its entry for the term dictionary."""
    firsts, ends = postings.bounds[:-1], postings.bounds[1:]
    if not len(firsts):
        return []
    blocks = (ends - firsts + BLOCK - 1) // BLOCK
    first_block = np.cumsum(blocks) - blocks
    starts = np.repeat(firsts - first_block * BLOCK, blocks) + np.arange(blocks.sum()) * BLOCK
    closes_term = np.zeros(len(starts), dtype=np.bool_)
    closes_term[first_block - 1] = True

    written = list(write_blocks(starts, closes_term.tolist(), postings.document, postings.weight, postings.values))
    for block in first_block.tolist():
        written[block] = WHOOSH3_HEADER_MAGIC + written[block]
    lengths = np.add.reduceat(np.fromiter(map(len, written), dtype=np.int64), first_block)
    info = np.zeros(len(firsts), dtype=_TERM_INFO)
    info["weight"] = np.add.reduceat(postings.weight, firsts, dtype=np.int64)
    info["documents"] = ends - firsts
    info["max_weight"] = np.maximum.reduceat(postings.weight, firsts)
    info["first"] = postings.document[firsts]
    info["last"] = postings.document[ends - 1]
    info["offset"] = out.tell() + np.cumsum(lengths) - lengths
    info["length"] = lengths
    out.writelines(written)
    return list(info.view(f"V{_TERM_INFO.itemsize}").tolist())


class Entry(NamedTuple):
    """Where a term's postings are."""

    offset: int
    length: int
    documents: int  # deleted ones too


def read_entry(stored: bytes) -> Entry:
    info = np.frombuffer(stored, dtype=_TERM_INFO).item()
    return Entry(offset=info[-2], length=info[-1], documents=info[2])


def first_blocks(entries: list[bytes]) -> Numbers:
    """Where the postings of these terms start."""
    return np.frombuffer(b"".join(entries), dtype=_TERM_INFO)["offset"].astype(np.int64) + len(WHOOSH3_HEADER_MAGIC)


class PostingLists:
    """Some terms' postings, end to end."""

    def __init__(self, lists: list[memoryview]) -> None:
        self._blocks = [block for each in lists for block in read_blocks(each[len(WHOOSH3_HEADER_MAGIC) :])]
        sizes = [len(block.gaps) + 1 for block in self._blocks]
        self._edges = [0, *accumulate(sizes)]
        gaps = np.zeros(self._edges[-1], dtype=np.int64)
        self.weights = np.ones(len(gaps), dtype=np.int16)
        for block, (start, end) in zip(self._blocks, pairwise(self._edges), strict=True):
            gaps[start + 1 : end] = block.gaps
            if block.weights is not None:
                self.weights[start:end] = block.weights
        self.documents = gaps.cumsum()
        firsts = np.array([block.first for block in self._blocks], dtype=np.int64)
        self.documents += np.repeat(firsts - self.documents[self._edges[:-1]], sizes)

    def positions(self, chosen: Mask) -> Numbers:
        """For each chosen posting, as many as its weight."""
        places = np.flatnonzero(chosen)
        groups = np.split(places, np.searchsorted(places, self._edges[1:]))
        values: list[bytes] = []
        for block, start, group in zip(self._blocks, self._edges, groups, strict=False):
            if len(group):
                values += map(block.values().__getitem__, (group - start).tolist())
        return np.frombuffer(b"".join(values).decode().encode("utf-16-le"), dtype="<i2")

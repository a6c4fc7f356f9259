"""Whoosh's posting lists, written and read a block at a time instead of a posting at a time."""

import pickle
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from whoosh.codec.whoosh3 import WHOOSH3_HEADER_MAGIC

from sentidb.index.schema import POSITIONS
from sentidb.text.arrays import Numbers

BLOCK = 1024
# Whoosh writes protocol 2, which is slow for bytes. It reads any.
_PROTOCOL = 3
_KNOWN_VALUES = 2**16
_BLOCK_LENGTH = struct.Struct("!i")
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
    """Equal values are one object, which pickle then writes once per block."""
    packed = position.astype(np.int16).tobytes()
    single = [_encoded(np.int16(place).tobytes()) for place in range(position.max(initial=0) + 1)]
    values = np.array(single, dtype=object).take(position.take(starts))
    several = np.flatnonzero(weight > 1)
    spans = zip((2 * starts[several]).tolist(), (2 * weight[several]).tolist(), strict=True)
    values[several] = np.array([_encoded(packed[at : at + size]) for at, size in spans], dtype=object)
    return list(values.tolist())


@lru_cache(maxsize=_KNOWN_VALUES)
def _encoded(positions: bytes) -> bytes:
    return bytes(POSITIONS.encode(memoryview(positions).cast("h").tolist()))


@lru_cache(maxsize=_KNOWN_VALUES)
def _decoded(value: bytes) -> bytes:
    return np.array(POSITIONS.decode_positions(value), dtype=np.int16).tobytes()


def write_postings(postings: Postings, out: BytesIO) -> list[bytes]:
    """Append each term's blocks to the postings file, and give its entry for the term dictionary."""
    firsts, ends = postings.bounds[:-1], postings.bounds[1:]
    if not len(firsts):
        return []
    blocks = (ends - firsts + BLOCK - 1) // BLOCK
    first_block = np.cumsum(blocks) - blocks
    starts = np.repeat(firsts - first_block * BLOCK, blocks) + np.arange(blocks.sum()) * BLOCK
    opens_term = np.zeros(len(starts), dtype=np.bool_)
    opens_term[first_block] = True

    written = list(_blocks(postings, starts, opens_term.tolist()))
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


def _blocks(postings: Postings, starts: Numbers, opens_term: list[bool]) -> Iterator[bytes]:
    """As `W3PostingsWriter._write_block` lays them out, uncompressed."""
    document, values = postings.document, postings.values
    edges = np.append(starts, len(document))
    gaps = np.diff(document, prepend=np.int32(0))
    gaps[starts] = document[starts]
    deltas, weights = gaps.tolist(), postings.weight.tolist()
    dumps, pack = pickle.dumps, _BLOCK_LENGTH.pack
    for (start, end), last_document, top, opens, closes in zip(
        pairwise(edges.tolist()),
        document[edges[1:] - 1].tolist(),
        np.maximum.reduceat(postings.weight, starts).tolist(),
        opens_term,
        [*opens_term[1:], True],
        strict=True,
    ):
        data = (deltas[start:end], weights[start:end] if top > 1 else None, values and values[start:end])
        block = dumps((end - start, last_document, top, 0, 0, 0), _PROTOCOL) + dumps(data, _PROTOCOL)
        yield (WHOOSH3_HEADER_MAGIC if opens else b"") + pack(-len(block) if closes else len(block)) + block


class Entry(NamedTuple):
    """Where a term's postings are."""

    offset: int
    length: int
    documents: int  # deleted ones too


def read_entry(stored: bytes) -> Entry:
    info = np.frombuffer(stored, dtype=_TERM_INFO).item()
    return Entry(offset=info[-2], length=info[-1], documents=info[2])


class PostingLists:
    """Some terms' postings, end to end."""

    def __init__(self, lists: list[bytes]) -> None:
        self._blocks = list(chain.from_iterable(map(_read_blocks, lists)))
        self._sizes = [len(block[0]) for block in self._blocks]

    def documents(self) -> Numbers:
        deltas = chain.from_iterable(block[0] for block in self._blocks)
        sums = np.fromiter(deltas, dtype=np.int64, count=sum(self._sizes)).cumsum()
        # Each block counts from 0.
        before = np.append(0, sums)[np.cumsum([0, *self._sizes])[:-1]]
        sums -= np.repeat(before, self._sizes)
        return sums

    def weights(self) -> Numbers:
        weights = np.ones(sum(self._sizes), dtype=np.int16)
        start = 0
        for (_, stored, _), size in zip(self._blocks, self._sizes, strict=True):
            if stored:
                weights[start : start + size] = stored
            start += size
        return weights

    def positions(self) -> Numbers:
        """As many for each posting as its weight."""
        values = chain.from_iterable(block[2] for block in self._blocks)
        return np.frombuffer(b"".join(map(_decoded, values)), dtype=np.int16)


def _read_blocks(stored: bytes) -> Iterator[tuple[Any, Any, Any]]:
    stream = BytesIO(stored)
    stream.seek(len(WHOOSH3_HEADER_MAGIC))
    while header := stream.read(_BLOCK_LENGTH.size):
        end = stream.tell() + abs(_BLOCK_LENGTH.unpack(header)[0])
        pickle.load(stream)  # the block's statistics
        yield pickle.loads(stream.read(end - stream.tell()))

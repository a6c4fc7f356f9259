"""Writes a term dictionary as Whoosh's `OrderedHashWriter` does, but all terms at once."""

import pickle
import struct
import zlib
from itertools import chain

import numpy as np

from sentidb.text.arrays import Numbers

Entries = tuple[list[bytes], list[bytes]]  # a field's terms in order, and the entry of each

_HEADER = b"HSH3\x01" + bytes(8)  # hash function 1 is CRC-32
_BUCKETS = 256
_SLOT = np.dtype([("hash", ">u4"), ("offset", ">i8")])
_BUCKET = np.dtype([("offset", ">i8"), ("slots", ">i4")])


def term_dictionary(fields: dict[str, Entries]) -> bytes:
    numbers = {name: number for number, name in enumerate(sorted(fields))}
    keys = [number.to_bytes(2) + term for name, number in numbers.items() for term in fields[name][0]]
    entries = list(chain.from_iterable(fields[name][1] for name in numbers))
    lengths = np.column_stack([np.fromiter(map(len, part), dtype=np.int64) for part in (keys, entries)])
    sizes = lengths.sum(axis=1) + 8
    offsets = len(_HEADER) + np.cumsum(sizes) - sizes
    packed_lengths = lengths.astype(">i4").view("V8").ravel().tolist()
    records = _HEADER + b"".join(chain.from_iterable(zip(packed_lengths, keys, entries, strict=True)))

    tables = _hash_tables(np.fromiter(map(zlib.crc32, keys), dtype=np.int64), offsets, len(records))
    extras = pickle.dumps({"fieldmap": numbers, "indextype": "I", "indexlen": len(keys)}, 2)
    extras += offsets.astype(">u4").tobytes()
    return b"".join((records, tables, extras, struct.pack("!i", len(extras))))


def _hash_tables(hashes: Numbers, offsets: Numbers, start: int) -> bytes:
    """A table that is four fifths full for each bucket, with linear probing, and then the directory of the tables."""
    bucket = hashes % _BUCKETS
    slots = (5 * np.bincount(bucket, minlength=_BUCKETS) + 3) // 4
    first_slot = np.cumsum(slots) - slots
    holder = np.full(slots.sum(), -1)
    waiting, probe = np.arange(len(hashes)), hashes >> 8
    while len(waiting):
        wanted = first_slot[bucket[waiting]] + probe % slots[bucket[waiting]]
        free = holder[wanted] < 0
        holder[wanted[free]] = waiting[free]
        turned_away = holder[wanted] != waiting
        waiting, probe = waiting[turned_away], probe[turned_away] + 1

    tables = np.zeros(len(holder), dtype=_SLOT)
    tables["hash"], tables["offset"] = np.append(hashes, 0)[holder], np.append(offsets, 0)[holder]
    directory = np.zeros(_BUCKETS, dtype=_BUCKET)
    directory["offset"], directory["slots"] = start + first_slot * _SLOT.itemsize, slots
    return tables.tobytes() + directory.tobytes()

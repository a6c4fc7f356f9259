"""The two hashes by which spaCy finds a word's rows, for many words at once. A test compares them with spaCy's."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]

_MULTIPLIER = np.uint64(0xC6A4A7935BD1E995)


def text_hashes(texts: Sequence[str]) -> Hashes:
    """MurmurHash64A of each text's UTF-8, with the seed 1."""
    encoded = [text.encode() for text in texts]
    lengths = np.fromiter(map(len, encoded), dtype=np.int64, count=len(encoded))
    blocks = np.frombuffer(b"".join([each + bytes(8 - len(each) % 8) for each in encoded]), dtype="<u8")
    whole_blocks = lengths // 8
    tail = np.cumsum(whole_blocks + 1) - 1
    mixed = _shifted(blocks * _MULTIPLIER, 47) * _MULTIPLIER
    hashes = lengths.astype(np.uint64) * _MULTIPLIER ^ np.uint64(1)
    going, place = np.arange(len(encoded)), tail - whole_blocks
    while len(going := going[place[going] < tail[going]]):
        hashes[going] = (hashes[going] ^ mixed[place[going]]) * _MULTIPLIER
        place[going] += 1
    hashes = np.where(lengths % 8, (hashes ^ blocks[tail]) * _MULTIPLIER, hashes)
    return _shifted(_shifted(hashes, 47) * _MULTIPLIER, 47)


def row_hashes(keys: Hashes, seed: int) -> NDArray[np.uint32]:
    """MurmurHash3 of each key's eight bytes, as four numbers."""
    first = keys * np.uint64(0x87C37B91114253D5)
    first = (first << np.uint64(31) | first >> np.uint64(33)) * np.uint64(0x4CF5AD432745937F)
    start = np.uint64(seed ^ 8)
    first = (first ^ start) + start
    first, second = _finished(first), _finished(first + start)
    return np.column_stack([first + second, first + second + second]).astype("<u8").view("<u4")


def _finished(hashes: Hashes) -> Hashes:
    hashes = _shifted(hashes, 33) * np.uint64(0xFF51AFD7ED558CCD)
    return _shifted(_shifted(hashes, 33) * np.uint64(0xC4CEB9FE1A85EC53), 33)


def _shifted(hashes: Hashes, bits: int) -> Hashes:
    return hashes ^ hashes >> np.uint64(bits)

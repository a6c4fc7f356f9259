"""Every use of a phrase in stored sentences, as arrays. SQL's `read_phrases` finds the same."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sentidb.store.binary import numbers
from sentidb.store.database import Connection
from sentidb.store.packed_terms import SELECT_TERMS, unpack_terms

LONGEST = 4
REVIEWS_AT_ONCE = 1000
_ODD = np.int64(0x5851F42D4C957F2D)

_TERMS = """
    select
        string_agg(int4send(term_id), ''), string_agg(int4send(word_id), ''),
        string_agg(boolsend(starts) || boolsend(ends) || boolsend(is_mark), '')
    from sentidb_store.terms join sentidb_store.phrase_words using (word_id)
"""
_SENTENCES = f"""
    select string_agg(int8send(review_id), ''), string_agg(int2send(coalesce(sign, 0)::smallint), ''), {SELECT_TERMS}
    from sentidb_store.sentences where review_id = any(%b::bigint[])
"""


@dataclass(frozen=True)
class Runs:
    """The uses of phrases of one size in some reviews."""

    size: int
    keys: NDArray[np.int64]  # of each use's words
    places: NDArray[np.int64]  # of its first token
    term_ids: NDArray[np.int32]  # for each token, as is the next
    sentence: NDArray[np.int64]
    review_ids: NDArray[np.int64]  # for each sentence, as is the next
    signs: NDArray[np.int16]


class RunReader:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        term_ids, word_ids, kinds = connection.execute(_TERMS, binary=True).fetchall()[0]
        terms = numbers(term_ids, ">i4")
        self.word_of = np.zeros(terms.max() + 1, np.int32)
        self.word_of[terms] = numbers(word_ids, ">i4")
        self._kinds = np.zeros((3, len(self.word_of)), bool)
        self._kinds[:, terms] = np.frombuffer(kinds, bool).reshape(-1, 3).T

    def read(self, lot: list[int]) -> Iterator[Runs]:
        packed = self._connection.execute(_SENTENCES, [lot], binary=True, prepare=False).fetchall()[0]
        if packed[0] is not None:
            yield from self._runs(*packed)

    def _runs(self, review_ids: bytes, signs: bytes, *packed_terms: bytes) -> Iterator[Runs]:
        sizes, terms = unpack_terms(*packed_terms)
        sentence = np.repeat(np.arange(len(sizes)), sizes)
        starts, ends, is_mark = (kind.take(terms) for kind in self._kinds)
        goes_on = np.append((sentence[1:] == sentence[:-1]) & ~is_mark[1:] & ~is_mark[:-1], False)
        words = self.word_of.take(terms)
        last = np.flatnonzero(starts)
        keys = extended(np.zeros(len(last), np.int64), words.take(last))
        for size in range(2, LONGEST + 1):
            going = np.flatnonzero(goes_on.take(last))
            last = last.take(going) + 1
            keys = extended(keys.take(going), words.take(last))
            whole = np.flatnonzero(ends.take(last))
            yield Runs(
                size,
                keys.take(whole),
                last.take(whole) - (size - 1),
                terms,
                sentence,
                numbers(review_ids, ">i8"),
                numbers(signs, ">i2"),
            )


def in_lots(review_ids: list[int]) -> list[list[int]]:
    return [review_ids[start : start + REVIEWS_AT_ONCE] for start in range(0, len(review_ids), REVIEWS_AT_ONCE)]


def extended(keys: NDArray[np.int64], ids: NDArray[np.int32]) -> NDArray[np.int64]:
    """The hashes of sequences with one more id each. An empty sequence has 0."""
    longer: NDArray[np.int64] = (keys * _ODD + (keys >> 29) + ids) * _ODD
    return longer

"""The spellings of a corpus's listed phrases. A spelling is a run of terms, as a phrase is one of words."""

import struct
from itertools import count, repeat

import numpy as np
from numpy.typing import NDArray

from sentidb.ingest.analysis.copying import array_fields, copy_in, framed
from sentidb.ingest.phrases.runs import LONGEST, Runs, extended
from sentidb.store.database import Connection
from sentidb.text.arrays import Numbers

_COPY = """
    copy sentidb_store.phrase_spellings (corpus_id, spelling_no, phrase_no, key, word_ids, term_ids)
    from stdin (format binary)
"""
# The number of fields, then those before the arrays, each after its length.
_SCALARS = struct.Struct(">h ii ii ii iq")
_NEW = np.dtype([("key", "i8"), ("phrase", "i4"), ("terms", "i4", LONGEST)])


class Spellings:
    """A spelling has a place from when it is met, and a number only once all are known."""

    def __init__(self, connection: Connection, corpus_id: int) -> None:
        self._connection, self._corpus_id = connection, corpus_id
        query = "select key, spelling_no from sentidb_store.phrase_spellings where corpus_id = %s"
        stored: dict[int, int] = dict(connection.execute(query, [corpus_id], binary=True).fetchall())
        self._places = dict(zip(stored, count()))
        self._stored_numbers = np.array(list(stored.values()), np.int64)
        self._new = [np.empty(0, _NEW)]

    def places(self, runs: Runs, starts: Numbers, phrases: Numbers) -> Numbers:
        """Of the uses of these phrases that start at these tokens."""
        terms = runs.term_ids.take(starts + np.arange(runs.size)[:, None])
        keys = np.zeros(len(starts), np.int64)
        for column in terms:
            keys = extended(keys, column)
        keys, which = np.unique(keys, return_inverse=True)
        example = np.empty(len(keys), np.int64)
        example[which] = np.arange(len(starts))

        places = np.fromiter(map(self._places.get, keys.tolist(), repeat(-1)), np.int64, len(keys))
        unmet = np.flatnonzero(places < 0)
        places[unmet] = len(self._places) + np.arange(len(unmet))
        self._places.update(zip(keys[unmet].tolist(), places[unmet].tolist(), strict=True))
        new = np.zeros(len(unmet), _NEW)
        new["key"], new["phrase"] = keys[unmet], phrases[example[unmet]]
        new["terms"][:, : runs.size] = terms.T[example[unmet]]
        self._new.append(new)
        return places[which]

    def store(self, word_of: NDArray[np.int32]) -> tuple[Numbers, Numbers]:
        """Number the new ones, in the list's order and below all earlier ones.

        Returns the number at each place, and the phrase of each new number, from the lowest.
        """
        new = np.concatenate(self._new)
        order = np.lexsort([new["key"], new["phrase"]])
        new, numbers = new[order], np.arange(-len(new), 0) + self._stored_numbers.min(initial=0)
        terms = new["terms"][new["terms"] != 0]
        bounds = np.append(0, np.count_nonzero(new["terms"], axis=1).cumsum())
        columns = (numbers.tolist(), new["key"].tolist(), new["phrase"].tolist(), array_fields(word_of[terms], bounds))
        rows = (
            _SCALARS.pack(6, 4, self._corpus_id, 4, number, 4, phrase + 1, 8, key) + word_ids + term_ids
            for number, key, phrase, word_ids, term_ids in zip(*columns, array_fields(terms, bounds), strict=True)
        )
        copy_in(self._connection, _COPY, framed(rows))
        return np.append(self._stored_numbers, numbers[np.argsort(order)]), new["phrase"]

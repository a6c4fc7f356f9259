"""Evaluates a query over one segment, as arrays with one value for each sentence."""

from functools import reduce

import numpy as np

from sentidb.index import spans
from sentidb.index.query import And, AnyOf, Days, Keyword, Not, Or, Pair, Phrase, Query, Word
from sentidb.index.reading import Lookup, SegmentReader
from sentidb.index.resolving import Resolution
from sentidb.text.arrays import Mask, Numbers

# The count of a condition that has no place in the sentence, and so must not lower that of a word beside it.
_HOLDS = np.iinfo(np.int64).max


class Matcher:
    def __init__(self, reader: SegmentReader, resolution: Resolution) -> None:
        self._reader = reader
        self._resolution = resolution
        self._size = reader.segment.documents
        self._located: dict[Word, Numbers] = {}

    def occurrences(self, query: Query) -> Numbers:
        """How often each sentence matches. AND takes the least of its parts, and OR the most."""
        counts = self._count(query)
        counts[counts == _HOLDS] = 1
        return counts * self._reader.live

    def _count(self, query: Query) -> Numbers:
        match query:
            case Word():
                postings = self._reader.find(self._resolution.lookups[query])
                return np.bincount(postings.documents(), postings.weights(), self._size).astype(np.int64)
            case Phrase() | AnyOf():
                return np.bincount(
                    spans.sentences_of(spans.find_spans(query, self._locate)), None, self._size
                )
            case Pair():
                return self._having(self._resolution.pair_lookups(query)).astype(np.int64)
            case Keyword(field, value):
                return self._having([Lookup(field, value, whole=True)]) * _HOLDS
            case Days(first, last):
                day = self._reader.column("day")
                return ((day >= first) & (day <= last)) * _HOLDS
            case Not(part):
                return np.where(self._count(part), 0, _HOLDS)
            case And(parts):
                return reduce(np.minimum, map(self._count, set(parts)))
            case Or(parts):
                return reduce(np.maximum, map(self._count, set(parts)))

    def _having(self, lookups: list[Lookup]) -> Mask:
        found = np.zeros(self._size, dtype=np.bool_)
        found[self._reader.find(lookups).documents()] = True
        return found

    def _locate(self, word: Word) -> Numbers:
        if word not in self._located:
            postings = self._reader.find(self._resolution.lookups[word])
            sentence = np.repeat(postings.documents(), postings.weights())
            self._located[word] = spans.token_spans(sentence, postings.positions())
        return self._located[word]

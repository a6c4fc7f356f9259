"""Evaluates a query over one segment, as arrays with one value for each sentence."""

from functools import cache, reduce

import numpy as np

from sentidb.index.answering import spans
from sentidb.index.answering.resolving import Resolution
from sentidb.index.queries.query import And, AnyOf, Days, Keyword, Not, Or, Pair, Phrase, Query, Text, Word
from sentidb.index.segments.reading import Lookup, SegmentReader, Uses
from sentidb.text.arrays import Mask, Numbers

# The count of a filter. It has no place in the sentence, and so must not lower the count of a word beside it.
_HOLDS = np.int16(np.iinfo(np.int16).max)


class Matcher:
    def __init__(self, reader: SegmentReader, resolution: Resolution) -> None:
        self._reader = reader
        self._resolution = resolution
        self._size = reader.segment.documents
        self._words: dict[Word, Uses] = {}

    def occurrences(self, query: Query) -> Numbers:
        """How often each sentence matches. AND takes the least of its parts, and OR the most."""
        counts = self._count(query)
        counts[counts == _HOLDS] = 1
        return counts * self._reader.live if self._reader.segment.deleted else counts

    def _count(self, query: Query) -> Numbers:
        match query:
            case Word():
                return self._sum(self._uses(query).documents)
            case Phrase() | AnyOf():
                return self._sum(spans.sentences_of(self._spans(query)))
            case Pair():
                return self._having(self._reader.find(self._resolution.pair_lookups(query))).astype(np.int16)
            case Keyword(field, value):
                return self._having(self._reader.find([Lookup(field, value, whole=True)])) * _HOLDS
            case Days(first, last):
                day = self._reader.column("day")
                return ((day >= first) & (day <= last)) * _HOLDS
            case Not(part):
                return np.logical_not(self._count(part)).astype(np.int16) * _HOLDS
            case And(parts):
                return reduce(np.minimum, map(self._count, set(parts)))
            case Or(parts):
                return reduce(np.maximum, map(self._count, set(parts)))

    def _spans(self, text: Text) -> Numbers:
        """Spans are slow to sort, so they are made only for sentences that have all the words."""
        possible = self._possible(text)

        @cache
        def locate(word: Word) -> Numbers:
            uses = self._uses(word)
            chosen = np.flatnonzero(possible.take(uses.documents))
            return spans.token_spans(uses.documents.take(chosen), uses.positions().take(chosen))

        return spans.find_spans(text, locate)

    def _possible(self, text: Text) -> Mask:
        if isinstance(text, Word):
            return self._having(self._uses(text))
        join = np.logical_and if isinstance(text, Phrase) else np.logical_or
        return reduce(join, map(self._possible, set(text.parts)))

    def _uses(self, word: Word) -> Uses:
        if word not in self._words:
            self._words[word] = self._reader.find(self._resolution.lookups[word])
        return self._words[word]

    def _having(self, uses: Uses) -> Mask:
        found = np.zeros(self._size, dtype=np.bool_)
        found[uses.documents] = True
        return found

    def _sum(self, sentences: Numbers) -> Numbers:
        counts = np.zeros(self._size, dtype=np.int16)
        np.add.at(counts, sentences, np.int16(1))
        return counts

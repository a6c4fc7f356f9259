"""Reads one segment. A reader serves one thread for one step, so no file stays open between searches."""

import mmap
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from whoosh.codec.whoosh3 import W3Codec
from whoosh.filedb.compound import CompoundStorage
from whoosh.filedb.filetables import OrderedHashReader
from whoosh.filedb.structfile import StructFile
from whoosh.system import pack_ushort

from sentidb.index import schema
from sentidb.index.segments.blocks import read_every_list
from sentidb.index.segments.manifest import Segment
from sentidb.index.segments.postings import Entry, PostingLists, first_blocks, read_entry
from sentidb.text.arrays import Mask, Numbers


class Lookup(NamedTuple):
    """The terms of a field that start with a text, or that are the text."""

    field: str
    text: str
    whole: bool = False


class WholeField(NamedTuple):
    """A field's terms, and for each live posting its term's place among them, its document and its weight."""

    terms: list[str]
    term: Numbers
    document: Numbers
    weight: Numbers


class _Window(StructFile):
    """Part of a mapped file. Whoosh's own class for this copies the whole part into memory."""

    def __init__(self, data: mmap.mmap, start: int) -> None:
        super().__init__(data)
        self._start = start

    def get(self, position: int, length: int) -> bytes:
        start = self._start + position
        return self.file[start : start + length]  # type: ignore[no-any-return]

    def seek(self, position: int) -> None:
        self.file.seek(self._start + position)

    def tell(self) -> int:
        return int(self.file.tell()) - self._start


class SegmentReader:
    """The file closes when the reader and the columns taken from it are dropped."""

    def __init__(self, folder: Path, segment: Segment) -> None:
        self.segment = segment
        self._record = schema.whoosh_segment(segment.name)
        with (folder / segment.file).open("rb") as file:
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._parts = CompoundStorage(StructFile(self._data), use_mmap=False)

    def column(self, name: str) -> Numbers:
        offset, _ = self._parts.range(W3Codec.column_filename(self._record, name))
        return np.frombuffer(self._data, ">" + schema.COLUMNS[name], self.segment.documents, offset)

    @cached_property
    def live(self) -> Mask:
        edges = np.array([[0, 0], *self.segment.deleted]).ravel()[1:]
        lengths = np.diff(edges, append=self.segment.documents)
        return np.repeat(np.arange(len(lengths)) % 2 == 0, lengths)

    def terms(self, lookup: Lookup) -> Iterator[tuple[str, Entry]]:
        return ((term[2:].decode(), read_entry(stored)) for term, stored in self._stored_terms(lookup))

    def postings(self, entries: Iterable[Entry]) -> PostingLists:
        stored = self._stored_postings()
        return PostingLists([stored[at : at + length] for at, length, _ in entries])

    def whole_field(self, field: str) -> WholeField:
        found = list(self._stored_terms(Lookup(field, "")))
        term, document, weight = read_every_list(self._stored_postings(), first_blocks([entry for _, entry in found]))
        live = self.live[document]
        return WholeField([term[2:].decode() for term, _ in found], term[live], document[live], weight[live])

    def find(self, lookups: Iterable[Lookup]) -> PostingLists:
        """The postings of all terms that any lookup finds, each term once."""
        return self.postings({entry for lookup in lookups for _, entry in self.terms(lookup)})

    def live_documents(self, entry: Entry) -> int:
        if not self.segment.deleted:
            return entry.documents
        return int(self.live[self.postings([entry]).documents].sum())

    def _stored_terms(self, lookup: Lookup) -> Iterator[tuple[bytes, bytes]]:
        key = pack_ushort(self._dictionary.extras["fieldmap"][lookup.field]) + lookup.text.encode()
        if lookup.whole:
            return ((key, stored) for stored in self._dictionary.all(key))
        return takewhile(lambda item: item[0].startswith(key), self._dictionary.items_from(key))

    def _stored_postings(self) -> memoryview:
        start, _ = self._parts.range(self._record.make_filename(W3Codec.POSTS_EXT))
        return memoryview(self._data)[start:]

    @cached_property
    def _dictionary(self) -> OrderedHashReader:
        offset, length = self._parts.range(self._record.make_filename(W3Codec.TERMS_EXT))
        return OrderedHashReader(_Window(self._data, offset), length)

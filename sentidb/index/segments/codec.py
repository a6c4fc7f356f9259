"""The codec through which Whoosh's own readers and searchers read our segments. It does not write.

Whoosh's standard codec pickles each posting list, which takes three times the room and is slow to write in bulk.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from whoosh.codec import base
from whoosh.codec.whoosh3 import W3Segment
from whoosh.columns import ColumnReader
from whoosh.matching import ListMatcher, ReadTooFar
from whoosh.reading import TermInfo, TermNotFound

from sentidb.index import schema
from sentidb.index.segments.fields import Field, read_column
from sentidb.index.segments.parts import Parts

Term = tuple[str, bytes]


def whoosh_segment(name: str | None = None, documents: int = 0, deleted: set[int] | None = None) -> W3Segment:
    """Whoosh's record of a segment. Without a name it gets a new one."""
    segment = W3Segment(Codec(), schema.INDEX_NAME, documents, name, deleted)
    segment.compound = True
    return segment


class Codec(base.Codec):
    def terms_reader(self, storage: Any, segment: W3Segment) -> base.TermsReader:
        return _Terms(_parts(storage, segment))

    def per_document_reader(self, storage: Any, segment: W3Segment) -> base.PerDocumentReader:
        return _Documents(_parts(storage, segment), segment)


def _parts(storage: Any, segment: W3Segment) -> Parts:
    with storage.open_file(schema.segment_file(segment.segid)) as file:
        return Parts(file.file.fileno())


class _Terms(base.TermsReader):
    def __init__(self, parts: Parts) -> None:
        self._fields = {name: Field(parts, name) for name in sorted(schema.FIELDS)}

    def __contains__(self, term: Term) -> bool:
        return term[0] in self._fields and self._fields[term[0]].number_of(term[1].decode()) is not None

    def indexed_field_names(self) -> list[str]:
        return list(self._fields)

    def cursor(self, fieldname: str, fieldobj: Any) -> "_Cursor":
        return _Cursor(self._fields[fieldname])

    def terms(self) -> Iterator[Term]:
        return self.terms_from("", b"")

    def terms_from(self, fieldname: str, prefix: bytes) -> Iterator[Term]:
        for name, field in self._fields.items():
            if name >= fieldname:
                for place in range(field.place_of(prefix.decode()) if name == fieldname else 0, len(field)):
                    yield name, field.text(field.number_at(place)).encode()

    def items(self) -> Iterator[tuple[Term, TermInfo]]:
        return self.items_from("", b"")

    def items_from(self, fieldname: str, prefix: bytes) -> Iterator[tuple[Term, TermInfo]]:
        return ((term, self.term_info(*term)) for term in self.terms_from(fieldname, prefix))

    def term_info(self, fieldname: str, text: bytes) -> TermInfo:
        return _term_info(self._fields[fieldname], self._number(fieldname, text))

    def frequency(self, fieldname: str, text: bytes) -> float:
        return float(self.term_info(fieldname, text).weight())

    def doc_frequency(self, fieldname: str, text: bytes) -> int:
        return self._fields[fieldname].document_count(self._number(fieldname, text))

    def matcher(self, fieldname: str, text: bytes, format_: Any, scorer: Any = None) -> ListMatcher:
        if (fieldname, text) not in self:
            raise TermNotFound(f"No term {fieldname}:{text!r}")
        field, number = self._fields[fieldname], self._number(fieldname, text)
        documents, weights = _postings(field, number)
        values = _Positions(field, number, weights, format_) if format_.supports("positions") else None
        return _Matcher(documents, weights, values, format_, scorer, term=(fieldname, text))

    def _number(self, fieldname: str, text: bytes) -> int:
        if (number := self._fields[fieldname].number_of(text.decode())) is None:
            raise KeyError(text)
        return number


def _postings(field: Field, number: int) -> tuple[list[int], list[int]]:
    """A term's documents, and its uses in each."""
    documents = field.documents([number])[0]
    firsts = np.flatnonzero(np.diff(documents, prepend=-1))
    return documents[firsts].tolist(), np.diff(firsts, append=len(documents)).tolist()


def _term_info(field: Field, number: int) -> TermInfo:
    documents, weights = _postings(field, number)
    return TermInfo(sum(weights), len(documents), 0, 0, max(weights), documents[0], documents[-1])


class _Positions:
    """Each posting's value. Most searches ask for none."""

    def __init__(self, field: Field, number: int, weights: list[int], format_: Any) -> None:
        self._field, self._number, self._weights, self._format = field, number, weights, format_

    @cached_property
    def _decoded(self) -> tuple[list[int], list[int]]:
        return self._field.positions([self._number]).tolist(), np.cumsum([0, *self._weights]).tolist()

    def __getitem__(self, posting: int) -> Any:
        positions, bounds = self._decoded
        return self._format.encode(positions[bounds[posting] : bounds[posting + 1]])


class _Matcher(ListMatcher):
    """Spares the two walks through the list that Whoosh's own takes."""

    _i: int

    def skip_to(self, id: int) -> None:
        if not self.is_active():
            raise ReadTooFar
        self._i = bisect_left(self._ids, id, self._i)

    def block_max_weight(self) -> float:
        return self._max_weight

    @cached_property
    def _max_weight(self) -> float:
        return float(max(self._weights))


class _Cursor(base.FieldCursor):
    def __init__(self, field: Field) -> None:
        self._field, self._place = field, 0

    def first(self) -> str | None:
        return self.find("")

    def find(self, string: str | bytes) -> str | None:
        self._place = self._field.place_of(string if isinstance(string, str) else string.decode())
        return self.text()

    def next(self) -> str | None:
        self._place += 1
        return self.text()

    def is_valid(self) -> bool:
        return self._place < len(self._field)

    def text(self) -> str | None:
        return self._field.text(self._field.number_at(self._place)) if self.is_valid() else None

    def term_info(self) -> TermInfo | None:
        return _term_info(self._field, self._field.number_at(self._place)) if self.is_valid() else None


class _Documents(base.PerDocumentReader):
    """There are columns, and neither stored fields nor lengths."""

    def __init__(self, parts: Parts, segment: W3Segment) -> None:
        self._parts, self._columns = parts, dict[str, list[int]]()
        for name in ("doc_count", "doc_count_all", "has_deletions", "is_deleted", "deleted_docs"):
            setattr(self, name, getattr(segment, name))

    def supports_columns(self) -> bool:
        return True

    def has_column(self, fieldname: str) -> bool:
        return fieldname in schema.COLUMNS

    def list_columns(self) -> Iterable[str]:
        return list(schema.COLUMNS)

    def column_reader(self, fieldname: str, column: Any) -> ColumnReader:
        if fieldname not in self._columns:  # each hit asks again
            self._columns[fieldname] = read_column(self._parts, fieldname).tolist()
        return _Column(self._columns[fieldname])

    def stored_fields(self, docnum: int) -> dict[str, Any]:
        return {}

    def doc_field_length(self, docnum: int, fieldname: str, default: int = 0) -> int:
        return default

    def field_length(self, fieldname: str) -> int:
        return 0

    min_field_length = max_field_length = field_length


class _Column(ColumnReader):
    def __init__(self, values: list[int]) -> None:
        super().__init__(None, 0, 0, len(values))
        self._values, self._direction = values, 1

    def __getitem__(self, docnum: int) -> int:
        return self._values[docnum]

    def __iter__(self) -> Iterator[int]:
        return iter(self._values)

    def sort_key(self, docnum: int) -> int:
        return self._direction * self._values[docnum]

    def set_reverse(self) -> None:
        self._direction = -1

"""Reads one segment. A reader serves one thread for one step, so no file stays open between searches."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sentidb.index.segments.fields import Field, read_column
from sentidb.index.segments.manifest import Segment
from sentidb.index.segments.parts import Parts
from sentidb.text.arrays import Mask, Numbers


class Lookup(NamedTuple):
    """The terms of a field that start with a text, or that are the text."""

    field: str
    text: str
    whole: bool = False


class WholeField(NamedTuple):
    """A field's terms, and for each live use its term's place among them and its document."""

    terms: list[str]
    term: Numbers
    document: Numbers


class Uses:
    """Those of some terms, end to end, deleted ones too."""

    def __init__(self, field: Field, numbers: list[int]) -> None:
        self._field, self._numbers = field, numbers
        self.documents = field.documents(numbers)[0]

    def positions(self) -> Numbers:
        return self._field.positions(self._numbers)


class SegmentReader:
    def __init__(self, folder: Path, segment: Segment) -> None:
        self.segment = segment
        with (folder / segment.file).open("rb", buffering=0) as file:
            self._parts = Parts(file.fileno())
        self._fields: dict[str, Field] = {}
        self._columns: dict[str, Numbers] = {}

    def column(self, name: str) -> Numbers:
        if name not in self._columns:
            self._columns[name] = read_column(self._parts, name)
        return self._columns[name]

    @cached_property
    def live(self) -> Mask:
        live = np.ones(self.segment.documents, dtype=np.bool_)
        for start, end in self.segment.deleted:
            live[start:end] = False
        return live

    def terms(self, lookup: Lookup) -> dict[str, int]:
        """With their numbers."""
        field = self._field(lookup.field)
        if not lookup.whole:
            return field.starting_with(lookup.text)
        number = field.number_of(lookup.text)
        return {} if number is None else {lookup.text: number}

    def find(self, lookups: Sequence[Lookup]) -> Uses:
        """Of all terms that any lookup finds, each term once. Only `lemma` and `form` go together."""
        numbers = {number for lookup in lookups for number in self.terms(lookup).values()}
        return Uses(self._field(lookups[0].field if lookups else "lemma"), sorted(numbers))

    def sentences(self, lookup: Lookup) -> dict[str, int]:
        """For each term that the lookup finds, the number of live sentences that have it."""
        field = self._field(lookup.field)

        def count(number: int) -> int:
            if not self.segment.deleted:
                return field.document_count(number)
            documents = field.documents([number])[0]
            return int(np.count_nonzero(self.live[documents] & (np.diff(documents, prepend=-1) != 0)))

        return {term: count(number) for term, number in self.terms(lookup).items()}

    def whole_field(self, name: str) -> WholeField:
        field = self._field(name)
        document, bounds = field.documents(None)
        term = np.repeat(np.arange(len(field), dtype=np.int32), np.diff(bounds))
        live = self.live[document] if self.segment.deleted else slice(None)
        return WholeField(field.texts(), term[live], document[live])

    def _field(self, name: str) -> Field:
        if name not in self._fields:
            self._fields[name] = Field(self._parts, name)
        return self._fields[name]

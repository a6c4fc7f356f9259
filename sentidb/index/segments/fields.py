"""A field in a segment: its terms in order, and for each use of a term the gap from the last one's document.

The field `lemma` also has each use's position. The field `form` is only another order of its terms.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentidb.index import schema
from sentidb.index.segments import varints
from sentidb.index.segments.parts import Arrays, Parts
from sentidb.text.arrays import Numbers


def field_arrays(
    field: str, texts: Sequence[str], text: Numbers, document: Numbers, position: Numbers | None = None
) -> Arrays:
    """The arrays hold a use each, in the order of the documents. Each of the `texts` is used, and some may be equal."""
    terms = sorted(set(texts))  # UTF-8 keeps this order
    numbers = dict(zip(terms, range(len(terms)), strict=True))
    keys = np.fromiter(map(numbers.__getitem__, texts), np.int64, len(texts)).take(text) << 32
    if position is None:
        keys = np.sort(keys | document)
        keys = keys[np.diff(keys, prepend=-1) != 0]
        document = keys.astype(np.int32)
    else:
        keys |= np.arange(len(keys))
        keys.sort()
        order = keys & 0xFFFFFFFF
        document, position = document.take(order), position.take(order)
    bounds = np.searchsorted(keys, np.arange(len(terms) + 1) << 32)
    firsts = bounds[:-1]
    gaps = np.diff(document, prepend=np.int32(0))
    gaps[firsts] = document[firsts]
    is_new = gaps != 0
    is_new[firsts] = True

    encoded = [term.encode() for term in terms]
    arrays: Arrays = {
        "terms": np.frombuffer(b"".join(encoded), np.uint8),
        "terms at": np.cumsum([0, *map(len, encoded)]),
        "documents": np.add.reduceat(is_new, firsts, dtype=np.int32),
    }
    arrays["gaps"], arrays["gaps at"] = varints.encode(gaps, bounds)
    if position is not None:
        arrays["positions"], arrays["positions at"] = varints.encode(position, bounds)
        by_form = list(map(schema.form_term, terms))
        arrays["by form"] = np.array(sorted(range(len(terms)), key=by_form.__getitem__))
    return {f"{field} {name}": array for name, array in arrays.items()}


class Field:
    """Reads one. A term's number is its place in the stored order, and so the same under `lemma` and `form`."""

    def __init__(self, parts: Parts, name: str) -> None:
        self._parts = parts
        self._stored = "lemma" if name == "form" else name
        self._order = parts["lemma by form"] if name == "form" else None
        self._terms, self._terms_at = parts.raw(f"{self._stored} terms"), self._part("terms at")

    def __len__(self) -> int:
        return len(self._terms_at) - 1

    def text(self, number: int) -> str:
        term = str(self._terms[self._terms_at.item(number) : self._terms_at.item(number + 1)], "utf-8")
        return term if self._order is None else schema.form_term(term)

    def number_at(self, place: int) -> int:
        return place if self._order is None else int(self._order.item(place))

    def place_of(self, text: str) -> int:
        """Of the first term that is not before the text."""
        return bisect_left(range(len(self)), text, key=lambda place: self.text(self.number_at(place)))

    def starting_with(self, prefix: str) -> dict[str, int]:
        """The terms and their numbers, in order."""
        found = {}
        for number in map(self.number_at, range(self.place_of(prefix), len(self))):
            if not (term := self.text(number)).startswith(prefix):
                break
            found[term] = number
        return found

    def number_of(self, term: str) -> int | None:
        place = self.place_of(term)
        return self.number_at(place) if place < len(self) and self.text(self.number_at(place)) == term else None

    def texts(self) -> list[str]:
        """All terms by number, as they are stored."""
        stored = bytes(self._terms)
        return [stored[start:end].decode() for start, end in pairwise(self._terms_at.tolist())]

    def document_count(self, number: int) -> int:
        """With the deleted ones."""
        return int(self._part("documents")[number])

    def documents(self, numbers: Sequence[int] | None) -> tuple[NDArray[np.int64], Numbers]:
        """The document of each use of these terms, or of all, and the bounds of each term's uses."""
        gaps, bounds = self._decoded("gaps", numbers)
        if len(bounds) > 2:
            gaps[bounds[1:-1]] -= np.add.reduceat(gaps, bounds[:-1])[:-1]
        return np.cumsum(gaps, out=gaps), bounds

    def positions(self, numbers: Sequence[int]) -> NDArray[np.int64]:
        return self._decoded("positions", numbers)[0]

    def _decoded(self, name: str, numbers: Sequence[int] | None) -> tuple[NDArray[np.int64], Numbers]:
        starts = self._part(f"{name} at")
        if numbers is None:
            return varints.decode(self._part(name), starts.astype(np.int64))
        stored = self._parts.raw(f"{self._stored} {name}")
        lists = [stored[starts.item(number) : starts.item(number + 1)] for number in numbers]
        return varints.decode(np.frombuffer(b"".join(lists), np.uint8), np.cumsum([0, *map(len, lists)]))

    def _part(self, name: str) -> NDArray[Any]:
        return self._parts[f"{self._stored} {name}"]


def column_arrays(name: str, values: Numbers) -> Arrays:
    """Counted from the least, a segment's review ids and days mostly fit two bytes."""
    least = values.min(keepdims=True).astype("<i8")
    return {name: values - least, f"{name} least": least.view(np.uint8)}


def read_column(parts: Parts, name: str) -> Numbers:
    least = int.from_bytes(parts.raw(f"{name} least"), "little", signed=True)
    column: Numbers = parts[name].astype(schema.COLUMNS[name])
    column += least
    return column

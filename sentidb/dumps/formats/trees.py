"""The rows of a JSON or XML document. It is parsed into a scratch file once, and read from there."""

import pickle
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import takewhile
from pathlib import Path
from typing import Any

from sentidb.dumps import limits
from sentidb.dumps.columns.names import HINTS, squash
from sentidb.dumps.formats.outline import ANY_KEY, Event, Place, outline, places_of_reviews
from sentidb.dumps.records import SetAside
from sentidb.dumps.rows import Fields, Row, plain, set_aside
from sentidb.dumps.unpacking.sources import Source, spool

# A row, and the numbers of the objects around it.
_Found = tuple[Row, tuple[int, ...]]


class Tree:
    """Calling it yields the rows. Each has the other fields of the objects around it as `product`."""

    def __init__(self, source: Source, events: Callable[[], Iterator[Event]], scratch: Path, xml: bool = False) -> None:
        root = outline(source.name, events(), keys_vary=not xml)
        walker = _Walker(source, events(), places_of_reviews(root), xml)
        self._path = spool(map(pickle.dumps, walker.everything(root)), scratch)
        self._surroundings = walker.surroundings

    def __call__(self) -> Iterator[Row]:
        with self._path.open("rb") as file:
            while file.peek(1):
                row, around = pickle.load(file)
                product: Fields = {}
                for number in around:
                    product |= self._surroundings.get(number, {})
                yield (row[0], {"product": product} | row[1]) if product and not isinstance(row, SetAside) else row


class _Walker:
    def __init__(self, source: Source, events: Iterator[Event], places: set[Place], xml: bool) -> None:
        self._source, self._events, self._places, self._xml = source, events, places, xml
        self._above = {above for place in places for above in place.lineage()[1:]}
        self._named = any(place.is_named_reviews for place in places)
        self._size = self._objects = 0
        # By the object's number, since its fields may come after its reviews.
        self.surroundings: dict[int, Fields] = {}

    def everything(self, root: Place) -> Iterator[_Found]:
        for first in self._events:
            yield from self._walk(first, root, (), {})

    def _until(self, end: str) -> Iterator[Event]:
        return takewhile(lambda event: event[1] != end, self._events)

    def _walk(self, first: Event, place: Place, around: tuple[int, ...], keys: Fields) -> Iterator[_Found]:
        line, event, _ = first
        if event == "start_array":
            listed = {"listed under": keys.pop("id")} if "id" in keys else {}
            for entry in self._until("end_array"):
                yield from self._walk(entry, place, around, keys | listed)
        elif place in self._places:
            for row in _rows(line, self._value(first, place, is_row=True), place):
                yield (row if isinstance(row, SetAside) else (line, keys | row[1])), around
        elif event == "start_map":
            self._objects += 1
            number, own = self._objects, {}
            leads = [child for child in place.children.values() if child in self._above or child in self._places]
            for _, _, key in self._until("end_map"):
                child, value = place.child(key), next(self._events)
                if child in self._above or child in self._places:
                    # A key that is one of many says something of the reviews under it.
                    name = "id" if child in self._places else "listed under"
                    varies = child.key == ANY_KEY or len(leads) > 1
                    yield from self._walk(value, child, (*around, number), keys | ({name: key} if varies else {}))
                elif child.repeats:
                    self._skip(value)
                elif self._named or place.repeats or HINTS["export date"].search(squash(key)):
                    own[key] = self._value(value, child, is_row=True)
                else:
                    self._skip(value)
            if own:
                self.surroundings[number] = own

    def _skip(self, first: Event) -> None:
        depth = int(first[1].startswith("start"))
        while depth:
            event = next(self._events)[1]
            depth += event.startswith("start") - event.startswith("end")

    def _value(self, first: Event, place: Place, is_row: bool = False) -> Any:
        line, event, value = first
        self._size = 0 if is_row else self._size + (len(value) if event == "string" else 8)
        if self._size > limits.ROW_CHARACTERS:
            raise self._source.too_long(line)
        if event == "string":
            return value
        if event == "start_array":
            return [self._value(entry, place) for entry in self._until("end_array")]
        if event != "start_map":
            return plain(float(value) if isinstance(value, Decimal) else value)
        fields: Fields = {}
        for _, _, key in self._until("end_map"):
            child = place.child(key)
            if is_row:
                self._size = 0  # each field may be a whole column
            inner = self._value(next(self._events), child)
            if self._xml and child.repeats:
                fields.setdefault(key, []).append(inner)
            else:
                fields[key] = inner
        return fields


def events_of(line: int, value: Any) -> Iterator[Event]:
    if isinstance(value, dict):
        yield line, "start_map", None
        for key, inner in value.items():
            yield line, "map_key", key
            yield from events_of(line, inner)
        yield line, "end_map", None
    elif isinstance(value, list):
        yield line, "start_array", None
        for inner in value:
            yield from events_of(line, inner)
        yield line, "end_array", None
    else:
        yield line, "string" if isinstance(value, str) else "number", value


def _rows(line: int, value: Any, place: Place) -> Iterator[Row]:
    if isinstance(value, str) and not place.objects:
        yield line, {"text": value}
    elif isinstance(value, dict):
        yield from ((line, fields) for fields in ([value] if place.repeats else _transposed(value)))
    elif value is not None:
        yield set_aside(line, "it is not an object with fields", value)


def _transposed(fields: Fields) -> list[Fields]:
    """The rows of a table that is written column by column, as pandas does. Any other object is one row."""
    values = list(fields.values())
    if isinstance(names := fields.get("columns"), list) and isinstance(rows := fields.get("data"), list):
        if all(isinstance(row, list) for row in rows):
            return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    elif values and all(isinstance(value, dict) and value.keys() == values[0].keys() for value in values):
        return [{name: column[index] for name, column in fields.items()} for index in values[0]]
    elif values and all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        return [dict(zip(fields, cells, strict=True)) for cells in zip(*values, strict=True)]
    return [fields]

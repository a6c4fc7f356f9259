"""A column, as a sample of its values shows it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sentidb.dumps.columns.names import FOREIGN, squash
from sentidb.dumps.rows import Fields, as_text
from sentidb.dumps.values.answers import answers_in, holds_answers
from sentidb.dumps.values.cells import kind_of, main_kind
from sentidb.dumps.values.ratings import read_rating

_DEPTH = 4
_JUDGED = 60  # cells that are enough to tell a column's kind
_QUESTIONNAIRE = re.compile("answers|antworten|questions|fragen|questionnaire|fragebogen")

Path = tuple[str, ...]


@dataclass(eq=False)
class Column:
    path: Path
    values: list[Any] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # of the sample, one for each value

    @cached_property
    def name(self) -> str:
        return ".".join(self.path)

    @cached_property
    def cells(self) -> list[str]:
        if self.has_answers:
            return [cell for value in self.values if (cell := " ".join(text for _, text in answers_in(value)))]
        return [cell for value in self.values if (cell := as_text(value).strip())]

    @cached_property
    def by_row(self) -> dict[int, str]:
        return {
            row: cell for row, value in zip(self.rows, self.values, strict=True) if (cell := as_text(value).strip())
        }

    @cached_property
    def has_answers(self) -> bool:
        return any(map(holds_answers, self.values))

    @cached_property
    def some(self) -> list[str]:
        return self.cells[:: len(self.cells) // _JUDGED + 1]

    @cached_property
    def kind(self) -> str:
        listed = any(isinstance(value, list) and value and not isinstance(value[0], str) for value in self.values)
        if listed and not (self.has_answers and self.cells):
            return "list"
        return main_kind(self.some)

    @cached_property
    def words(self) -> float:
        """The mean number of words in a cell."""
        return sum(len(cell.split()) for cell in self.some) / len(self.some) if self.kind == "words" else 0

    @cached_property
    def variety(self) -> float:
        return len(set(self.cells)) / len(self.cells) if self.cells else 1

    @cached_property
    def numbers(self) -> set[float]:
        return {rating.value for cell in self.some if (rating := read_rating(cell))}

    @property
    def foreign(self) -> bool:
        return self.of_product or bool(FOREIGN.search(squash(self.name)))

    @property
    def of_product(self) -> bool:
        """Whether it is a field of the object that lists the reviews, and so is the same for them all."""
        return len(self.path) > 1 and self.path[0] == "product"

    @property
    def unnamed(self) -> bool:
        return bool(re.fullmatch(r"(column ?|v|_c)?\d+", self.name, re.IGNORECASE))

    def mostly(self, test: Callable[[str], object]) -> bool:
        cells = [cell for cell in self.some if kind_of(cell) != "missing"]
        return sum(bool(test(cell)) for cell in cells) * 2 >= len(cells)


def columns_of(sample: list[Fields]) -> list[Column]:
    found: dict[Path, Column] = {}
    for number, fields in enumerate(sample):
        for path, value in _leaves(fields):
            column = found.get(path) or found.setdefault(path, Column(path))
            column.values.append(value)
            column.rows.append(number)
    return list(found.values())


def _leaves(fields: Fields, above: Path = ()) -> Iterator[tuple[Path, Any]]:
    for key, value in fields.items():
        if isinstance(value, dict) and not _QUESTIONNAIRE.fullmatch(squash(key)):
            if len(above) + 1 < _DEPTH:
                yield from _leaves(value, (*above, key))
        else:
            yield (*above, key), value


def look_up(fields: Any, path: Path) -> Any:
    for key in path:
        fields = fields.get(key) if isinstance(fields, dict) else None
    return fields


def take(fields: Fields, path: Path) -> Any:
    """Remove a nested value. The inner objects are copied, since rows may share them."""
    if len(path) == 1:
        return fields.pop(path[0], None)
    if not isinstance(fields.get(path[0]), dict):
        return None
    inner = fields[path[0]] = dict(fields[path[0]])
    value = take(inner, path[1:])
    if not inner:
        del fields[path[0]]
    return value

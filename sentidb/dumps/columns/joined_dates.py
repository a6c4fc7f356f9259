"""Dates that take several columns: a year and a month, or "3 weeks ago" and the day of the export."""

from typing import NamedTuple

from sentidb.dumps.columns.column import Column, Path, look_up
from sentidb.dumps.columns.names import HINTS, NO_REVIEW, nested_rank, squash
from sentidb.dumps.rows import Fields, as_text
from sentidb.dumps.values.dates import AS_OF, read_age, read_date


class JoinedDate(NamedTuple):
    paths: list[Path]
    joint: str

    @property
    def name(self) -> str:
        return " + ".join(".".join(path) for path in self.paths)

    def cell(self, fields: Fields) -> str:
        """One cell that `read_date` reads."""
        cells = [as_text(look_up(fields, path)).strip().removesuffix(".0") for path in self.paths]
        if self.joint == AS_OF:
            return AS_OF.join(cells) if read_age(cells[0]) else cells[0]
        return (" " if cells[1][:1].isalpha() else "-").join(filter(None, cells)) if cells[0] and cells[1] else ""


def joined_date(columns: list[Column]) -> JoinedDate | None:
    filled = [column for column in columns if column.kind != "missing"]
    ages = [column for column in filled if column.mostly(read_age) and not NO_REVIEW.search(squash(column.name))]
    exported = [
        column
        for column in filled
        if HINTS["export date"].search(squash(column.name)) and column.mostly(lambda cell: read_date(cell, None))
    ]
    if ages and exported:
        age = min(ages, key=lambda column: nested_rank(column.name, "date") is None)
        return JoinedDate([age.path, exported[0].path], AS_OF)
    year, month, day = (
        [column.path for column in filled if nested_rank(column.name, part) is not None and _fits(column, part)][:1]
        for part in ("year", "month", "day")
    )
    return JoinedDate(year + month + day, "-") if year and month else None


def _fits(column: Column, part: str) -> bool:
    if column.kind != "number":
        return part == "month" and column.mostly(lambda cell: read_date(f"2000 {cell}", None))
    return all(1900 < number < 2200 if part == "year" else 1 <= number <= 31 for number in column.numbers)

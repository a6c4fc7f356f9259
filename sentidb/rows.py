"""Query results, and their text forms."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TextIO

import orjson

if TYPE_CHECKING:
    import pandas

Row = dict[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Rows(list[Row]):
    """A list of dicts that knows its columns, and the SQL that gives the same rows."""

    def __init__(self, rows: Iterable[Row] = (), columns: Sequence[str] = (), sql: str | None = None) -> None:
        super().__init__(rows)
        self.columns = list(columns or (self[0] if self else ()))
        self.sql = sql

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame.from_records(self, columns=self.columns, coerce_float=True)


def to_json(value: Any) -> bytes:
    """JSON for rows, dataclasses and NumPy values."""
    return orjson.dumps(value, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS)


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return orjson.Fragment(str(value)) if value.is_finite() else None
    if isinstance(value, bytes):
        return "\\x" + value.hex()
    if isinstance(value, tuple):
        return list(value)
    return str(value)


def write_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], out: TextIO) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    writer = csv.writer(out, lineterminator="\r\n")
    writer.writerow(map(_csv_cell, columns))
    writer.writerows([_csv_cell(row[column]) for column in columns] for row in rows)


def _csv_cell(value: Any) -> Any:
    if isinstance(value, str):
        return "'" + value if value.lstrip(" \n").startswith(_FORMULA_STARTS) else value
    if isinstance(value, bytes):
        return _plain(value)
    if isinstance(value, dict | list):
        return to_json(value).decode()
    return value

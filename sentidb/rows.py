"""Query results, and their text forms."""

import csv
import html
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import wraps
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

import orjson

if TYPE_CHECKING:
    import pandas

    from sentidb.charts import Chart

Row = dict[str, Any]
Kind = TypeVar("Kind", bound=type)

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_ROWS_IN_NOTEBOOK = 60


class Rows(list[Row]):
    """A list of dicts that knows its columns, and the SQL that gives the same rows."""

    def __init__(self, rows: Iterable[Row] = (), columns: Sequence[str] = (), sql: str | None = None) -> None:
        super().__init__(rows)
        self.columns = list(columns or (self[0] if self else ()))
        self.sql = sql
        self.cut = False  # whether a larger `count` would give more
        self.notes: list[str] = []  # why it is empty, or that it rests on a sample
        self.samples: list[Row] = []  # `reviews` and `counted`, for each slice that was sampled
        self.facts: Row = {}  # what is known of all the rows together

    def to_pandas(self) -> "pandas.DataFrame":
        """Days and times become `datetime64`, and exact numbers become floats."""
        import pandas

        frame = pandas.DataFrame.from_records(self, columns=self.columns, coerce_float=True)
        for name in self.columns:
            first = next((row[name] for row in self if row.get(name) is not None), None)
            if isinstance(first, date):
                # Nanoseconds would not reach the years that some files hold.
                zone = ", UTC" if isinstance(first, datetime) and first.tzinfo else ""
                frame[name] = pandas.array([row.get(name) for row in self], dtype=f"datetime64[us{zone}]")
        return frame

    def plot(self, **options: Any) -> "Chart":
        """The chart of a trend, drivers, words or the word map."""
        from sentidb import charts

        return charts.plot(self, **options)

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{html.escape(name)}</th>" for name in self.columns)
        body = "".join(
            "<tr>" + "".join(f"<td>{html.escape(_shown(row.get(name)))}</td>" for name in self.columns) + "</tr>"
            for row in self[:_ROWS_IN_NOTEBOOK]
        )
        notes = list(self.notes)
        if self.cut:
            notes.insert(0, "There are more; count= gives them.")
        if len(self) > _ROWS_IN_NOTEBOOK:
            notes.insert(0, f"The first {_ROWS_IN_NOTEBOOK} of {len(self):,} rows.")
        # The classes keep notebooks from reading prices such as $5 as formulas.
        return (
            f'<table class="tex2jax_ignore mathjax_ignore"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
            + "".join(f"<p>{html.escape(note)}</p>" for note in notes)
        )


class Record(Row):
    """A result that is one dict. Its plain values are a table of one row, and its tables show below that."""

    def to_pandas(self) -> "pandas.DataFrame":
        return self._plain().to_pandas()

    def _repr_html_(self) -> str:
        tables = {name: _as_table(value) for name, value in self.items() if _is_table(value)}
        parts = [f"<h4>{html.escape(name)}</h4>{rows._repr_html_()}" for name, rows in tables.items()]
        return "".join([self._plain()._repr_html_(), *parts])

    def _plain(self) -> Rows:
        return Rows([{name: value for name, value in self.items() if not _is_table(value)}])


class Found(Record):
    """What a search found: its counts and scores, and `hits`, which are what `to_pandas` gives."""

    def __init__(self, hits: Rows) -> None:
        super().__init__(hits.facts, hits=hits)

    def to_pandas(self) -> "pandas.DataFrame":
        return self["hits"].to_pandas()


def giving_tables(verbs: Kind) -> Kind:
    """Make a class's public methods give `Record` for a dict, and `Rows` for a list of dicts."""

    def wrapped(verb: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(verb)
        def giving_table(*arguments: Any, **keywords: Any) -> Any:
            result = verb(*arguments, **keywords)
            if type(result) is dict:
                return Record(result)
            return _as_table(result) if _is_table(result) else result

        return giving_table

    for name, verb in inspect.getmembers(verbs, inspect.isfunction):
        if not name.startswith("_"):
            setattr(verbs, name, wrapped(verb))
    return verbs


def _is_table(value: Any) -> bool:
    return isinstance(value, Rows) or (isinstance(value, list) and bool(value) and isinstance(value[0], dict))


def _as_table(rows: list[Row]) -> Rows:
    return rows if isinstance(rows, Rows) else Rows(rows, list(dict.fromkeys(name for row in rows for name in row)))


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.0f}"
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    return "" if value is None else str(value)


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

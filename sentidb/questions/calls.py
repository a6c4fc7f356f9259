"""Pieces of the SQL that questions are made of. All of it is public, so a user can run a question's query."""

from collections.abc import Iterable
from typing import Any

from psycopg import sql


def call(function: str, *arguments: Any, **named: Any) -> sql.Composed:
    """A call of a public function, without the named arguments that are None."""
    parts = [_value(argument) for argument in arguments]
    parts += [sql.SQL(f"{name} => ") + _value(value) for name, value in named.items() if value is not None]
    return sql.SQL(f"sentidb.{function}({{}})").format(sql.SQL(", ").join(parts))


def rows_of(function: str, *arguments: Any, **named: Any) -> sql.Composed:
    return sql.SQL("select * from ") + call(function, *arguments, **named)


def rows_by(by: str | None, function: str, corpus: Any, slice: Any, **named: Any) -> sql.Composed:
    """The rows of a function of a slice; with `by`, those for each of the slice's parts, after the column `place`."""
    if by is None:
        return rows_of(function, corpus, slice=slice, **named)
    return sql.SQL("select part.place, answer.*\nfrom {} as part,\n    {} as answer").format(
        call("slices_by", corpus, by, slice), call(function, corpus, slice=sql.SQL("part.slice"), **named)
    )


def class_condition(tags: str | Iterable[str] | None) -> sql.Composable:
    """On the column `pos`. Without tags, content words."""
    if not tags:
        return sql.SQL("sentidb.is_content_word(pos)")
    return sql.SQL("pos in ({})").format(
        sql.SQL(", ").join(map(sql.Literal, [tags] if isinstance(tags, str) else tags))
    )


def _value(value: Any) -> sql.Composable:
    if isinstance(value, sql.Composable):
        return value
    return value.as_sql() if hasattr(value, "as_sql") else sql.Literal(value)

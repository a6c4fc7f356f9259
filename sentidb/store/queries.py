"""Running a query for its rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import psycopg
from psycopg import sql

from sentidb.rows import Row, Rows
from sentidb.store.database import Connection

Parameters = Sequence[Any] | Mapping[str, Any] | None

STREAM_ROWS = 5000


def select(connection: Connection, query: str | sql.Composed | sql.SQL, parameters: Parameters = None) -> Rows:
    """The last statement's rows. Values are quoted into the text, so `Rows.sql` can be pasted into psql."""
    cursor = psycopg.ClientCursor(connection)
    text = cursor.mogrify(query, parameters)
    cursor.execute(text.encode())
    while cursor.nextset():
        pass
    if cursor.description is None:
        return Rows(sql=text)
    columns = _distinct([column.name for column in cursor.description])
    return Rows((dict(zip(columns, row, strict=True)) for row in cursor.fetchall()), columns, text.strip())


def scalar(connection: Connection, query: str, parameters: Parameters = None) -> Any:
    """The first value of the first row, or None."""
    row = connection.execute(query, parameters).fetchone()
    return row[0] if row else None


def stream(connection: Connection, query: str) -> tuple[list[str], Iterator[Row]]:
    """Columns and rows of a result that may not fit in memory."""
    prepared = connection.pgconn.prepare(b"", query.encode())
    shape = connection.pgconn.describe_prepared(b"") if prepared.status == psycopg.pq.ExecStatus.COMMAND_OK else None
    if shape is None or not shape.nfields:
        # Several statements, one without rows, or an error that running it will report.
        rows = select(connection, query)
        return rows.columns, iter(rows)
    columns = _distinct([(shape.fname(index) or b"").decode() for index in range(shape.nfields)])
    size = STREAM_ROWS if psycopg.capabilities.has_stream_chunked() else 1
    results = connection.cursor().stream(query.encode(), size=size)
    return columns, (dict(zip(columns, row, strict=True)) for row in results)


def _distinct(names: list[str]) -> list[str]:
    """SQL allows a name twice, and a dict would silently keep only one of the values."""
    distinct: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in distinct or (number > 1 and candidate in names):
            number += 1
            candidate = f"{name}_{number}"
        distinct.append(candidate)
    return distinct

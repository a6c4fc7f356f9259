"""Reviews to rows of the `reviews` table, and back."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import orjson
from psycopg.types.json import Jsonb, set_json_loads

from sentidb.dumps.records import Part, Review
from sentidb.store.database import Connection

_COLUMNS = {
    "review_id": "int8", "first_id": "int8", "text_key": "int8", "corpus_id": "int4", "source_id": "int4",
    "rating": "float8", "stars": "float8", "posted_at": "timestamptz", "date_blur": "int2", "scale": "text",
    "date_order": "text", "language": "text", "label": "text", "label_source": "text", "external_id": "text",
    "item": "text", "author": "text", "title": "text", "text": "text", "metadata": "jsonb", "parts": "jsonb",
}  # fmt: skip
_SELECT = """
    select
        review_id, first_id, text_key, source_id, {text}, language, title, rating, stars, label, item, author,
        posted_at, external_id, metadata, parts, label_source, scale, date_order, date_blur
    from {rows} as r
"""


class ReviewRow(NamedTuple):
    review_id: int
    first_id: int
    text_key: int
    source_id: int
    review: Review


def read_rows(connection: Connection, rows: str, parameters: Sequence[Any], texts: bool) -> Iterator[ReviewRow]:
    """`rows` is SQL for some of the table's rows. A model's label is left out, since no file gave it."""
    cursor = connection.cursor(binary=True)
    set_json_loads(orjson.loads, cursor)
    query = _SELECT.format(text="text" if texts else "''", rows=rows)
    for row in cursor.execute(query, parameters, prepare=False).fetchall():
        parts = tuple(Part(*part) for part in row[15]) if row[15] else ()
        values: tuple[Any, ...] = (0, *row[4:15], parts, 1, 0, *row[16:])  # in the order of a review's fields
        review = Review(*values)
        if review.label_source == "model":
            review.label = review.label_source = None
        yield ReviewRow(row[0], row[1], row[2], row[3], review)


def insert_rows(connection: Connection, corpus_id: int, rows: Sequence[ReviewRow]) -> None:
    statement = f"copy sentidb_store.reviews ({', '.join(_COLUMNS)}) from stdin (format binary)"
    with connection.cursor().copy(statement) as copy:
        copy.set_types(list(_COLUMNS.values()))
        for review_id, first_id, key, source_id, review in rows:
            parts = Jsonb(list(map(tuple, review.parts)), orjson.dumps) if review.parts else None
            copy.write_row(
                (
                    review_id, first_id, key, corpus_id, source_id,
                    review.rating, review.stars, review.posted_at, review.date_blur, review.scale,
                    review.date_order, review.language, review.label, review.label_source, review.external_id,
                    review.item, review.author, review.title, review.text, Jsonb(review.metadata, orjson.dumps), parts,
                )
            )  # fmt: skip


def update_rows(connection: Connection, rows: Sequence[ReviewRow]) -> None:
    """Write the values on which no analysis, count or index depends."""
    values = [
        [review_id, source_id, review.author, review.external_id, review.metadata]
        for review_id, _, _, source_id, review in rows
    ]
    connection.execute(
        """
        update sentidb_store.reviews
        set source_id = (new -> 1)::integer, author = new ->> 2, external_id = new ->> 3, metadata = new -> 4
        from jsonb_array_elements(%s) as new
        where review_id = (new -> 0)::bigint
        """,
        [Jsonb(values, orjson.dumps)],
        prepare=False,
    )

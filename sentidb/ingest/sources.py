"""The record of a corpus's files: how each is read, and which reviews it holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from psycopg.types.json import Jsonb

from sentidb.dumps.options import LoadedFile
from sentidb.store.database import Connection
from sentidb.store.queries import scalar


@dataclass(frozen=True)
class SourceFile:
    source_id: int  # a later file has a higher one
    reading: LoadedFile
    rows_loaded: int | None  # None unless all that it holds is stored


def source_files(connection: Connection, corpus_id: int) -> list[SourceFile]:
    """Oldest first."""
    rows = connection.execute(
        "select source_id, rows_loaded, digest, header, roles, flags, scale, date_order"
        " from sentidb_store.sources where corpus_id = %s order by source_id",
        [corpus_id],
    )
    return [
        SourceFile(source_id, LoadedFile(digest, None if header is None else frozenset(header), *rest), rows_loaded)
        for source_id, rows_loaded, digest, header, *rest in rows
    ]


def record_reading(connection: Connection, corpus_id: int, reading: LoadedFile) -> int:
    """Returns the file's id. It counts as unfinished until `finish_reading`."""
    source_id: int = scalar(
        connection,
        """
        insert into sentidb_store.sources (corpus_id, digest, header, roles, flags, scale, date_order)
        values (%s, %s, %s, %s, %s, %s, %s)
        on conflict (corpus_id, digest) do update set
            header = excluded.header, roles = excluded.roles, flags = excluded.flags, scale = excluded.scale,
            date_order = excluded.date_order, rows_loaded = null
        returning source_id
        """,
        [
            corpus_id, reading.digest, sorted(reading.header or ()), Jsonb(reading.roles), Jsonb(reading.flags),
            reading.scale, reading.date_order,
        ],
    )  # fmt: skip
    return source_id


def as_ranges(first_ids: Iterable[int]) -> str:
    """An int8multirange, in which a cumulative export takes a few bytes."""
    runs = (list(run) for _, run in groupby(enumerate(sorted(first_ids)), lambda pair: pair[1] - pair[0]))
    return "{" + ",".join(f"[{run[0][1]},{run[-1][1]}]" for run in runs) + "}"


def add_holdings(connection: Connection, source_id: int, holds: str) -> None:
    connection.execute(
        "update sentidb_store.sources set holds = holds + %s::int8multirange where source_id = %s", [holds, source_id]
    )


def finish_reading(connection: Connection, corpus_id: int, source_id: int, holds: str, rows: int) -> list[int]:
    """Returns the reviews that only an earlier reading of the file gave."""
    given = {"corpus": corpus_id, "source": source_id, "holds": holds, "rows": rows}
    dropped = scalar(
        connection,
        "select nullif(holds - %(holds)s::int8multirange, '{}')::text from sentidb_store.sources"
        " where source_id = %(source)s",
        given,
    )
    connection.execute(
        "update sentidb_store.sources set holds = %(holds)s::int8multirange, rows_loaded = %(rows)s"
        " where source_id = %(source)s",
        given,
    )
    if dropped is None:
        return []
    orphans = connection.execute(
        """
        select review_id from sentidb_store.reviews
        where corpus_id = %(corpus)s and first_id <@ (
            select %(dropped)s::int8multirange - range_agg(holds)
            from sentidb_store.sources where corpus_id = %(corpus)s
        )
        """,
        given | {"dropped": dropped},
    )
    return [review_id for (review_id,) in orphans]

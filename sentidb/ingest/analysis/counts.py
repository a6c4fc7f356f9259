"""The one way in which counts change."""

from typing import Literal

from sentidb.store.database import Connection


def record_change(connection: Connection, corpus_id: int, review_ids: list[int], direction: Literal[1, -1]) -> None:
    """Add stored reviews to the counts and the change log, or take them out. The corpus stays locked until commit."""
    connection.execute("select sentidb_store.record_change(%s, %s::bigint[], %s)", [corpus_id, review_ids, direction])

"""The lexicon versions and models that learned from reviews which have since been deleted."""

from typing import NamedTuple

from sentidb.ingest.deleting.erasure import sweep_vocabulary
from sentidb.store.database import Connection
from sentidb.store.queries import scalar

# A version that an override copied keeps the `last_change` of the counts that it was learned from.
_VERSIONS = """
    select version_id from sentidb_store.lexicon_versions as v join sentidb_store.deletions as d using (corpus_id)
    where corpus_id = %(corpus)s and v.created_at > d.loaded_at and v.last_change < d.change_no
"""
_MODELS = f"""
    select model_id from sentidb_store.models join sentidb_store.deletions using (corpus_id)
    where corpus_id = %(corpus)s
        and (trained_at between loaded_at and deleted_at or lexicon_version_id in ({_VERSIONS}))
"""


class LearnedFromDeleted(NamedTuple):
    lexicon_versions: list[int]
    models: list[str]
    until_change: int  # that of the last deletion


def learned_from_deleted(connection: Connection, corpus_id: int) -> LearnedFromDeleted:
    queries = (
        f"array(select version from sentidb_store.lexicon_versions where version_id in ({_VERSIONS}) order by 1)",
        f"array(select name from sentidb_store.models where model_id in ({_MODELS}) order by model_id)",
        "(select coalesce(max(change_no), 0) from sentidb_store.deletions where corpus_id = %(corpus)s)",
    )
    return LearnedFromDeleted(*(scalar(connection, f"select {query}", {"corpus": corpus_id}) for query in queries))


def forget(connection: Connection, corpus_id: int, learned: LearnedFromDeleted, kept_version: int | None) -> None:
    """Remove them, and the words that only they had. `kept_version` is what learning anew has given."""
    given = {"corpus": corpus_id, "kept": kept_version} | learned._asdict()
    with connection.transaction():
        for statement in (
            "delete from sentidb_store.models where corpus_id = %(corpus)s and name = any(%(models)s::text[])",
            "delete from sentidb_store.lexicon_versions where corpus_id = %(corpus)s"
            " and version = any(%(lexicon_versions)s::integer[]) and version is distinct from %(kept)s::integer",
            "delete from sentidb_store.deletions where corpus_id = %(corpus)s and change_no <= %(until_change)s",
        ):
            connection.execute(statement, given)
        sweep_vocabulary(connection, [])

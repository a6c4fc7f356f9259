"""Deleting reviews so that nothing of their text stays. Callers are the sole writer, and are erasing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from sentidb.dumps.columns.names import rank
from sentidb.dumps.values.authors import read_name
from sentidb.dumps.values.dates import read_date
from sentidb.ingest.deleting.erased import cells_in, name_key, remember_erased
from sentidb.ingest.deleting.removal import remove_corpus, remove_reviews
from sentidb.ingest.matching.identity import DISTINCTIVE_CHARACTERS, fingerprint
from sentidb.store.database import Connection
from sentidb.store.locks import Lock
from sentidb.store.queries import scalar

# An author may be named in a further column, which is in `metadata`.
_CHOSEN = r"""
    select review_id, first_id, text_key, names, length(coalesce(nullif(text, ''), title)) >= %(distinctive)s
    from sentidb_store.reviews, lateral (
        select author || array(
            select coalesce(metadata ->> name, metadata #>> string_to_array(name, '.'))
            from unnest(%(author_columns)s::text[]) as name
        ) as names
    ) as authors
    where corpus_id = %(corpus)s
        and (%(review_ids)s::bigint[] is null or review_id = any(%(review_ids)s::bigint[]))
        and (%(external_ids)s::text[] is null or external_id = any(%(external_ids)s::text[]))
        and (%(item)s::text is null or item = %(item)s)
        and (%(before)s::timestamptz is null or posted_at < %(before)s)
        and (%(author)s::text is null or exists (
            select from unnest(names) as name
            where btrim(regexp_replace(normalize(name), '[\s\u00a0]+', ' ', 'g')) in (%(author)s, %(author)s || '.0')
        ))
"""
_TERMS_USED = """
    select array(
        select distinct term_id from sentidb_store.sentences, sentidb_store.unpack_terms(packed_terms) where {}
    )
"""
_UNFOUNDED_ALERTS = """
    delete from sentidb_store.alerts as a
    where corpus_id = %s and not exists (select from sentidb_store.reviews where review_id = any(a.review_ids))
"""
_NEVER = datetime.max.replace(tzinfo=UTC)
_COLUMNS = """
    select unnest(header) from sentidb_store.sources where corpus_id = %(corpus)s
    union select roles ->> 'author' from sentidb_store.sources where corpus_id = %(corpus)s and roles ? 'author'
"""


@dataclass(frozen=True)
class Selection:
    """The reviews that meet all conditions which are not None."""

    review_ids: Sequence[int] | None
    external_ids: Sequence[Any] | None
    item: Any
    author: Any
    before: date | None

    def parameters(self) -> dict[str, Any]:
        """With names and ids as a load would have stored them."""
        before = self.before
        if isinstance(before, date) and not isinstance(before, datetime):
            before = datetime(before.year, before.month, before.day)
        return {
            "review_ids": None if self.review_ids is None else list(map(int, self.review_ids)),
            "external_ids": None
            if self.external_ids is None
            else [read_name(each) or "" for each in self.external_ids],
            "item": None if self.item is None else read_name(self.item) or "",
            "author": None if self.author is None else " ".join((read_name(self.author) or "\n").split()) or "\n",
            "before": before,
        }


def erase_reviews(connection: Connection, corpus_id: int, selection: Selection) -> int:
    """Returns how many. An author who is the only condition is kept out of later loads."""
    given = selection.parameters()
    with connection.transaction():
        _wait_for_learners(connection, corpus_id)
        columns = [name for (name,) in connection.execute(_COLUMNS, {"corpus": corpus_id})]
        query = given | {"corpus": corpus_id, "distinctive": DISTINCTIVE_CHARACTERS}
        query["author_columns"] = [name for name in columns if rank(name, "author") is not None]
        chosen = connection.execute(_CHOSEN, query, prepare=False).fetchall()
        review_ids = [row[0] for row in chosen]
        texts = {key for _, _, key, _, distinctive in chosen if distinctive}
        if [name for name, value in given.items() if value is not None] == ["author"]:
            # Others may share a further name, so that counts only together with the text.
            signed = {key ^ name_key(name) for _, _, key, names, _ in chosen for name in map(read_name, names) if name}
            remember_erased(connection, corpus_id, {name_key(given["author"]), *signed, *texts})
        set_aside = _erase_set_aside(connection, corpus_id, given, texts)
        if not chosen and not set_aside:
            return 0
        terms = scalar(connection, _TERMS_USED.format("review_id = any(%s::bigint[])"), [review_ids])
        remove_reviews(connection, corpus_id, review_ids)
        connection.execute(_UNFOUNDED_ALERTS, [corpus_id])
        _record_deletion(connection, corpus_id, [row[1] for row in chosen])
        sweep_vocabulary(connection, terms)
    return len(chosen)


def erase_corpus(connection: Connection, corpus_id: int) -> int:
    with connection.transaction():
        _wait_for_learners(connection, corpus_id)
        terms = scalar(connection, _TERMS_USED.format("corpus_id = %s"), [corpus_id])
        removed = remove_corpus(connection, corpus_id)
        sweep_vocabulary(connection, terms)
    return removed


def sweep_vocabulary(connection: Connection, doubtful_terms: list[int]) -> None:
    connection.execute("select sentidb_store.sweep_vocabulary(%s::integer[])", [doubtful_terms])
    # The planner's statistics quote some values of each column.
    tables = ("reviews", "set_aside_rows", "words", "terms", "opinion_names")
    connection.execute(f"analyze {', '.join(f'sentidb_store.{table}' for table in tables)}")


def _wait_for_learners(connection: Connection, corpus_id: int) -> None:
    """They lock rows in another order than a deletion does, and so must not be at work."""
    for lock in (Lock.LEXICON, Lock.MODEL):
        connection.execute("select pg_advisory_xact_lock(%s, %s)", [int(lock), corpus_id])


def _record_deletion(connection: Connection, corpus_id: int, first_ids: list[int]) -> None:
    """Their files no longer count as loaded, and what was learned since they came is marked."""
    connection.execute(
        """
        with holders as (
            update sentidb_store.sources set rows_loaded = null
            where corpus_id = %(corpus)s and holds && (
                select range_agg(int8range(id, id, '[]')) from unnest(%(ids)s::bigint[]) as id
            )
            returning source_id
        )
        insert into sentidb_store.deletions (corpus_id, change_no, loaded_at, deleted_at)
        select corpus_id, last_change, coalesce(
            (select min(started_at) from sentidb_store.loads join holders using (source_id)), created_at
        ), clock_timestamp()
        from sentidb_store.corpora where corpus_id = %(corpus)s and cardinality(%(ids)s::bigint[]) > 0
        """,
        {"corpus": corpus_id, "ids": first_ids},
    )


def _erase_set_aside(connection: Connection, corpus_id: int, given: dict[str, Any], texts: set[int]) -> int:
    """Those rows that hold a deleted text, or seem to meet the conditions."""
    with connection.cursor("set_aside") as rows:
        rows.execute(
            "select a.ctid::text, raw from sentidb_store.set_aside_rows as a join sentidb_store.loads using (load_id)"
            " join sentidb_store.sources using (source_id) where corpus_id = %s",
            [corpus_id],
        )
        doomed = [place for place, raw in rows if _is_meant(list(cells_in(raw)), given, texts)]
    connection.execute(
        """
        with gone as (delete from sentidb_store.set_aside_rows where ctid = any(%s::tid[]) returning load_id)
        update sentidb_store.sources set rows_loaded = null
        where source_id in (select source_id from sentidb_store.loads join gone using (load_id))
        """,
        [doomed],
    )
    return len(doomed)


def _is_meant(cells: list[str], given: dict[str, Any], texts: set[int]) -> bool:
    if not texts.isdisjoint(map(fingerprint, cells)):
        return True
    if given["review_ids"] is not None:
        return False
    keys = set(map(name_key, cells))
    wanted = [[given[name]] for name in ("author", "item") if given[name] is not None]
    wanted += [] if given["external_ids"] is None else [given["external_ids"]]
    if any(keys.isdisjoint(name_key(name) for name in names if name.strip()) for names in wanted):
        return False
    before = given["before"] and read_date(str(given["before"]), None)
    return not given["before"] or any((read_date(cell, None) or _NEVER) < (before or _NEVER) for cell in cells)

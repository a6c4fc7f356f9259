"""One batch of a load. This runs in a worker, here or on another machine, and may run twice."""

from dataclasses import astuple, dataclass, field, replace
from typing import NamedTuple
from uuid import UUID

import orjson
import psycopg
from psycopg.types.json import Jsonb

from sentidb.dumps.records import Review, SetAside
from sentidb.errors import SentidbError
from sentidb.ingest import sentences
from sentidb.ingest.identity import Keyed, digest
from sentidb.ingest.removal import remove_reviews
from sentidb.languages import LANGUAGES, analyser_version
from sentidb.store.database import Connection, Database

ATTEMPTS = 20

_REVIEW_COLUMNS = {
    "review_id": "int8", "corpus_id": "int4", "key": "bytea", "content_key": "bytea", "digest": "bytea",
    "rating": "float8", "stars": "float8", "posted_at": "timestamptz", "language": "text", "label": "text",
    "label_source": "text", "external_id": "text", "item": "text", "author": "text", "title": "text",
    "text": "text", "metadata": "jsonb", "parts": "jsonb",
}  # fmt: skip


@dataclass(frozen=True)
class Load:
    """One reading of one file."""

    database: Database
    run: UUID
    analyser_version: str
    corpus_id: int
    source_id: int
    load_id: int
    read_so_since: int  # the first of the latest loads that all read this file in this way
    has_label_column: bool


@dataclass
class Tally:
    """Rows by their fate; then reviews that were not analysed, and characters that were repaired."""

    added: int = 0
    replaced: int = 0
    present: int = 0
    set_aside: int = 0
    not_analysed: int = 0
    repaired: int = 0

    @property
    def rows(self) -> int:
        return self.added + self.replaced + self.present + self.set_aside


@dataclass
class Batch:
    load: Load
    number: int
    tally: Tally = field(default_factory=Tally)  # of the rows that are settled already
    reviews: list[Keyed] = field(default_factory=list)
    review_ids: list[int] = field(default_factory=list)  # reserved in file order, for those that are new
    set_aside: list[SetAside] = field(default_factory=list)


class _Stored(NamedTuple):
    review_id: int
    key: bytes
    content_key: bytes
    digest: bytes
    seen_since: int | None  # in this file


@dataclass
class _Plan:
    tally: Tally
    new: dict[int, Keyed] = field(default_factory=dict)
    successors: dict[int, int] = field(default_factory=dict)  # replaced review to its new id
    newly_seen: list[int] = field(default_factory=list)


class _OvertakenError(Exception):
    """Another batch changed a review between our looking and our writing."""


def store_batch(batch: Batch) -> Tally:
    """Analyse what is new, and commit it with its counts."""
    load = batch.load
    if analyser_version() != load.analyser_version:
        raise SentidbError("A worker has another version of sentidb or of a spaCy model. Install the same on all.")
    with load.database.connection() as connection:
        for _ in range(ATTEMPTS):
            try:
                return _attempt(connection, batch)
            except (psycopg.errors.IntegrityError, psycopg.errors.DeadlockDetected, _OvertakenError) as error:
                conflict = error
    raise SentidbError(f"A batch kept clashing with other writers: {conflict}")


def _attempt(connection: Connection, batch: Batch) -> Tally:
    load = batch.load
    plan = _plan(connection, batch)
    reviews = {review_id: keyed.review for review_id, keyed in plan.new.items()}
    rows = sentences.analyse(connection, load.run, load.corpus_id, reviews)
    with connection.transaction():
        if not _claim(connection, batch, plan.tally):
            return _recorded(connection, batch)
        with connection.cursor().copy("copy sentidb_store.set_aside_rows from stdin") as copy:
            for row in batch.set_aside:
                copy.write_row((load.load_id, *row))
        inherited = connection.execute(
            "select review_id, source_id, load_id from sentidb_store.sightings"
            " where review_id = any(%s::bigint[]) and source_id <> %s",
            [list(plan.successors), load.source_id],
        ).fetchall()
        if remove_reviews(connection, load.corpus_id, list(plan.successors)) != len(plan.successors):
            raise _OvertakenError
        _copy_reviews(connection, load, plan.new)
        seen = [(review_id, load.source_id, load.read_so_since) for review_id in [*plan.new, *plan.newly_seen]]
        _note_sightings(connection, seen + [(plan.successors[old], *rest) for old, *rest in inherited])
        if plan.new:
            sentences.store(connection, load.corpus_id, list(plan.new), rows)
    return plan.tally


def _plan(connection: Connection, batch: Batch) -> _Plan:
    stored = _find_stored(connection, batch)
    by_key = {found.key: found for found in stored}
    by_content = {found.content_key: found for found in stored}
    plan = _Plan(replace(batch.tally))
    for review_id, keyed in zip(batch.review_ids, batch.reviews, strict=True):
        review, by_id = keyed.review, keyed.key != keyed.content_key
        # A review is found again whether or not its earlier load named an id column.
        found = by_key.get(keyed.key) or (by_key.pop if by_id else by_content.get)(keyed.content_key, None)
        reread = found is not None and found.seen_since not in (None, batch.load.read_so_since)
        if found is None:
            plan.tally.added += review.rows
        elif (by_id or reread) and (found.key, found.digest) != (keyed.key, digest(review)):
            plan.tally.replaced += review.rows
            plan.successors[found.review_id] = review_id
        else:
            plan.tally.present += review.rows
            if found.seen_since != batch.load.read_so_since:
                plan.newly_seen.append(found.review_id)
            continue
        plan.new[review_id] = keyed
        plan.tally.not_analysed += review.language not in LANGUAGES
        plan.tally.repaired += review.repaired
    return plan


def _find_stored(connection: Connection, batch: Batch) -> list[_Stored]:
    contents = [keyed.content_key for keyed in batch.reviews]
    ids = [keyed.key for keyed in batch.reviews if keyed.key != keyed.content_key]
    rows = connection.execute(
        "select * from sentidb_store.find_reviews(%s, %s, %b::bytea[], %b::bytea[])",
        [batch.load.corpus_id, batch.load.source_id, contents, ids],
        binary=True,
    )
    return [_Stored(*row) for row in rows]


def _claim(connection: Connection, batch: Batch, tally: Tally) -> bool:
    """False if this batch has committed before."""
    claimed = connection.execute(
        "insert into sentidb_store.load_batches values (%s, %s, %s, %s, %s, %s, %s, %s) on conflict do nothing",
        [batch.load.load_id, batch.number, *astuple(tally)],
    )
    return claimed.rowcount == 1


def _recorded(connection: Connection, batch: Batch) -> Tally:
    rows = connection.execute(
        "select added, replaced, present, set_aside, not_analysed, repaired from sentidb_store.load_batches"
        " where load_id = %s and batch_no = %s",
        [batch.load.load_id, batch.number],
    )
    return Tally(*rows.fetchall()[0])


def _copy_reviews(connection: Connection, load: Load, reviews: dict[int, Keyed]) -> None:
    statement = f"copy sentidb_store.reviews ({', '.join(_REVIEW_COLUMNS)}) from stdin (format binary)"
    with connection.cursor().copy(statement) as copy:
        copy.set_types(list(_REVIEW_COLUMNS.values()))
        for review_id, (review, key, content_key) in reviews.items():
            parts = Jsonb(list(map(tuple, review.parts)), orjson.dumps) if review.parts else None
            copy.write_row(
                (
                    review_id, load.corpus_id, key, content_key, digest(review),
                    review.rating, review.stars, review.posted_at, review.language, review.label,
                    _label_source(load, review), review.external_id, review.item, review.author, review.title,
                    review.text, Jsonb(review.metadata, orjson.dumps), parts,
                )
            )  # fmt: skip


def _label_source(load: Load, review: Review) -> str | None:
    if review.label is None:
        return None
    return "label" if load.has_label_column or review.stars is None else "rating"


def _note_sightings(connection: Connection, sightings: list[tuple[int, ...]]) -> None:
    if sightings:
        connection.execute(
            """
            insert into sentidb_store.sightings
            select distinct * from unnest(%b::bigint[], %b::integer[], %b::integer[])
            on conflict (review_id, source_id) do update set load_id = excluded.load_id
            """,
            [list(column) for column in zip(*sightings, strict=True)],
        )

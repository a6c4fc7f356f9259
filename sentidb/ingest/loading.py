"""A load: plan it, cut the plan into batches, hand them to workers, and keep the record."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, count
from typing import TYPE_CHECKING
from uuid import uuid4

from psycopg.types.json import Jsonb

from sentidb.dumps.records import SetAside
from sentidb.errors import SentidbError
from sentidb.ingest.batch import Batch, Load, Tally, claim, reserve_ids, store_batch
from sentidb.ingest.deleting.removal import remove_reviews
from sentidb.ingest.matching.corrections import corrections, end_corrections
from sentidb.ingest.matching.known import Known
from sentidb.ingest.matching.merging import change_between
from sentidb.ingest.planning import FilePlan, Planner
from sentidb.ingest.pool import BatchPool, characters_of
from sentidb.ingest.rows import ReviewRow
from sentidb.ingest.sources import finish_reading
from sentidb.ingest.writing import tidy
from sentidb.languages import LANGUAGES, analyser_version, model_path
from sentidb.progress import Progress
from sentidb.store.corpora import Corpus, find_corpus
from sentidb.store.database import Connection, Database
from sentidb.store.queries import scalar
from sentidb.workers import run_all

if TYPE_CHECKING:
    from sentidb.dumps.opening import Dump


class Loader:
    """Loads one command's files into a corpus. `connection` holds the corpus's writing lock."""

    def __init__(self, database: Database, connection: Connection, pool: BatchPool, progress: Progress) -> None:
        self._database, self._connection, self._pool, self._progress = database, connection, pool, progress
        self._run = uuid4()
        self._numbers = count(1)
        self._done = self._total = self._changed = 0
        self.load_ids: list[int] = []
        self.notices: list[str] = []

    def load(self, name: str, dumps: Sequence["Dump"], allow_erased: bool) -> int:
        """Returns how many reviews were removed because their file is now read in another way."""
        try:
            return self._load(name, dumps, allow_erased)
        except sqlite3.OperationalError as error:
            raise SentidbError(f"The temporary folder cannot hold the new reviews: {error}. Set TMPDIR.") from error

    def _load(self, name: str, dumps: Sequence["Dump"], allow_erased: bool) -> int:
        connection = self._connection
        self._total = sum(dump.rows for dump in dumps)
        self._pool.prepare(dumps[-1].describe()["language"])
        with ExitStack() as stack:
            with connection.transaction():
                corpus_id = open_corpus(connection, name).corpus_id
                planner = Planner(connection, corpus_id, dumps, allow_erased)
                stack.callback(planner.known.close)
                plans = planner.plan(dumps, self._progress)
                files = [(self._begin(corpus_id, plan), plan) for plan in plans]
            self._pool.expect(planner.rows_to_write, planner.characters_to_write)
            batches = (self._batches(*file, planner.known.planned(place)) for place, file in enumerate(files))
            self._store(chain.from_iterable(batches))
        self._store(self._batches(*files[-1], corrections(connection, corpus_id)))
        with connection.transaction():
            end_corrections(connection, corpus_id)
            removed = sum(self._finish(*file) for file in files)
        tidy(connection, self._changed + removed)
        return removed

    def _store(self, batches: Iterable[Batch]) -> None:
        self._progress("Loading", self._done, self._total)
        for tally in run_all(self._pool.executor, store_batch, batches, self._pool.at_once):
            self._done += tally.rows
            self._changed += tally.added + tally.replaced + tally.updated + tally.corrected
            self._progress("Loading", self._done, self._total)

    def _begin(self, corpus_id: int, plan: FilePlan) -> Load:
        connection, dump = self._connection, plan.dump
        identity = "id" if dump.id_decides else "id and content" if "id" in dump.reading.roles else "content"
        load_id = scalar(
            connection,
            "insert into sentidb_store.loads (source_id, file, reading, matched_by) values (%s, %s, %s, %s)"
            " returning load_id",
            [plan.source_id, dump.name, Jsonb(dump.describe() | {"identity": identity}), Jsonb(plan.matched_by)],
        )
        earlier = "load_id in (select load_id from sentidb_store.loads where source_id = %s)"
        if plan.holds is None:
            statement = f"update sentidb_store.set_aside_rows set load_id = %s where {earlier}"
            set_aside = connection.execute(statement, [load_id, plan.source_id]).rowcount
            plan.settled = Tally(present=dump.rows - set_aside, set_aside=set_aside)
        else:
            connection.execute(f"delete from sentidb_store.set_aside_rows where {earlier}", [plan.source_id])
        claim(connection, load_id, 0, plan.settled)
        self._done += plan.settled.rows
        self.load_ids.append(load_id)
        self.notices += plan.notices
        return Load(self._database, self._run, analyser_version(), corpus_id, load_id)

    def _batches(self, load: Load, plan: FilePlan, planned: Iterable[Known | SetAside]) -> Iterator[Batch]:
        for part in self._pool.batches(planned, _characters):
            batch = Batch(load, next(self._numbers))
            replacements = []
            for known in part:
                if isinstance(known, SetAside):
                    batch.set_aside.append(known)
                    batch.tally.set_aside += 1
                    continue
                assert known.credit
                batch.tally.count(known.credit.fate, known.credit.rows)
                row = ReviewRow(known.first_id, known.first_id, known.text_key, known.source_id, known.review)
                old = known.stored
                if old is None:
                    batch.new.append(row)
                elif (change := change_between(old.review, row.review, row.text_key == old.text_key)) == "update":
                    batch.updated.append(row._replace(review_id=old.review_id))
                elif change:
                    batch.replaced.append(old.review_id)
                    replacements.append(row)
            ids = reserve_ids(self._connection, len(replacements)) if replacements else []
            batch.new += (row._replace(review_id=new_id) for row, new_id in zip(replacements, ids, strict=True))
            yield _with_languages(batch, plan.dump)

    def _finish(self, load: Load, plan: FilePlan) -> int:
        """Remove what only an earlier reading of the file gave. It comes last, so that a failure loses nothing."""
        connection = self._connection
        connection.execute("update sentidb_store.loads set finished_at = now() where load_id = %s", [load.load_id])
        if plan.holds is None:
            return 0
        unseen = finish_reading(connection, load.corpus_id, plan.source_id, plan.holds, plan.dump.rows)
        return remove_reviews(connection, load.corpus_id, unseen)


def _characters(planned: Known | SetAside) -> int:
    return characters_of(planned if isinstance(planned, SetAside) else planned.review)


def _with_languages(batch: Batch, dump: "Dump") -> Batch:
    for row in batch.new:
        row.review.language = row.review.language or dump.language_of(row.review)
        batch.tally.not_analysed += row.review.language not in LANGUAGES
        batch.tally.repaired += row.review.repaired
    # A first download shows its progress here, and not in several workers at once.
    for language in {row.review.language for row in batch.new} & LANGUAGES.keys():
        model_path(language)
    return batch


def open_corpus(connection: Connection, name: str) -> Corpus:
    connection.execute(
        "insert into sentidb_store.corpora (name, analyser_version) select %(name)s, %(version)s"
        " where not exists (select from sentidb_store.corpora where name = %(name)s)",
        {"name": name, "version": analyser_version()},
    )
    corpus = find_corpus(connection, name)
    if corpus.analyser_version != analyser_version():
        raise SentidbError(
            f'"{name}" was analysed by another version of sentidb or of a spaCy model, and counts must not mix '
            f"the two. Run `sentidb reanalyse {name}` first."
        )
    return corpus

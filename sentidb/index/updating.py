"""Keeps a corpus's index level with the database's change log."""

import shutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar
from uuid import UUID

from filelock import FileLock

from sentidb.errors import NotFoundError
from sentidb.index.segments.building import build_from_snapshot, build_segment
from sentidb.index.segments.manifest import Manifest, Segment, commit, read_manifest
from sentidb.index.segments.planning import Job, plan_catch_up, plan_purge, plan_rebuild
from sentidb.index.segments.reading import SegmentReader
from sentidb.progress import Progress, quietly
from sentidb.store.corpora import Corpus
from sentidb.store.database import Connection, Database
from sentidb.store.queries import scalar

Result = TypeVar("Result")

# Fewer segments than this are built before a pool of processes would have started.
_POOL_FROM = 2
_INDEXES = "indexes"
_STAGE = "Indexing (SQL is ready)"

_thread_locks: dict[Path, threading.Lock] = {}


@dataclass(frozen=True)
class Index:
    """An index, and a transaction that sees exactly the reviews that the index holds."""

    connection: Connection
    corpus_id: int
    folder: Path
    segments: list[Segment]

    def languages(self, only: str | None) -> list[str]:
        return sorted({each.language for each in self.segments if only in (None, each.language)})

    def readers(self, language: str | None = None) -> Iterator[SegmentReader]:
        return (SegmentReader(self.folder, each) for each in self.segments if language in (None, each.language))


def index_folder(database: Database, uuid: UUID) -> Path:
    return database.home / _INDEXES / str(uuid)


def update_index(
    database: Database,
    corpus: Corpus,
    executor: Executor | None = None,
    progress: Progress = quietly,
    *,
    rebuild: bool = False,
) -> int:
    """Catch up or start afresh, and count the index's sentences."""
    with _caught_up(database, corpus, executor, progress, rebuild=rebuild) as index:
        sentences = sum(segment.live_documents for segment in index.segments)
    _remove_leftovers(database)
    return sentences


def purge_index(database: Database, corpus: Corpus, progress: Progress) -> None:
    """Leave no word of a deleted review in any file."""
    if index_folder(database, corpus.uuid).exists():
        with _caught_up(database, corpus, None, progress, purge=True):
            pass
    _remove_leftovers(database)


def remove_index(database: Database, uuid: UUID) -> None:
    _remove(index_folder(database, uuid))


def _remove(folder: Path) -> None:
    if folder.exists():
        with _writer_lock(folder):
            shutil.rmtree(folder, ignore_errors=True)
            _lock_file(folder).unlink(missing_ok=True)


def with_index(
    database: Database,
    corpus: Corpus,
    work: Callable[[Index], Result],
    progress: Progress = quietly,
    *,
    thorough: bool = False,
) -> Result:
    """Run `work` on an index that holds every change so far. `thorough` first verifies each byte."""
    # Readers take no lock, so a writer may delete a segment under one. That reader starts again.
    with suppress(FileNotFoundError), database.snapshot() as connection:
        uuid, change = _state(connection, corpus)
        folder = index_folder(database, uuid)
        manifest = read_manifest(folder)
        if not thorough and manifest and manifest.change == change and manifest.untouched(folder):
            return work(Index(connection, corpus.corpus_id, folder, manifest.segments))
    with (
        suppress(FileNotFoundError),
        _caught_up(database, corpus, None, progress, thorough=thorough, release=True) as index,
    ):
        return work(index)
    with _caught_up(database, corpus, None, progress) as index:
        return work(index)


@contextmanager
def _caught_up(
    database: Database,
    corpus: Corpus,
    executor: Executor | None,
    progress: Progress,
    *,
    rebuild: bool = False,
    thorough: bool = False,
    release: bool = False,
    purge: bool = False,
) -> Iterator[Index]:
    """The index, brought up to date. The writer's lock is held to the end of the block, unless `release`."""
    uuid = corpus.uuid
    while True:
        folder = index_folder(database, uuid)
        with ExitStack() as lock:
            lock.enter_context(_writer_lock(folder))
            # Taken under the lock, the snapshot is never older than the index.
            with database.snapshot() as connection:
                locked = uuid
                uuid, change = _state(connection, corpus)
                if uuid != locked:
                    continue
                folder.mkdir(mode=0o700, exist_ok=True)
                manifest = None if rebuild else read_manifest(folder)
                kept, jobs = _plan(connection, corpus.corpus_id, folder, manifest, change, thorough)
                if purge:
                    kept, worn = plan_purge(connection, corpus.corpus_id, folder, kept)
                    jobs += worn
                segments = kept + _build(database, connection, folder, jobs, executor, progress)
                if (
                    not manifest
                    or (manifest.change, manifest.segments) != (change, segments)
                    or not manifest.untouched(folder)
                ):
                    commit(folder, _address(connection), change, segments)
                if release:
                    lock.close()
                yield Index(connection, corpus.corpus_id, folder, segments)
                return


def _remove_leftovers(database: Database) -> None:
    """The indexes of this database's corpora that another machine deleted, restored or analysed again."""
    folders = list(database.home.glob(f"{_INDEXES}/*/"))
    with database.connection() as connection:
        address = _address(connection)
        in_use = scalar(connection, "select array(select uuid::text from sentidb_store.corpora)")
    for folder in folders:
        if folder.name not in in_use and (manifest := read_manifest(folder)) and manifest.database == address:
            _remove(folder)


def _address(connection: Connection) -> str:
    return f"{connection.info.host}:{connection.info.port}/{connection.info.dbname}"


def _state(connection: Connection, corpus: Corpus) -> tuple[UUID, str]:
    """The corpus's uuid and last change, as this transaction sees them."""
    row = connection.execute(
        "select uuid, last_change from sentidb_store.corpora where corpus_id = %s", [corpus.corpus_id]
    ).fetchone()
    if not row:
        raise NotFoundError(f'The corpus "{corpus.name}" has been deleted.')
    return row[0], _change(connection, corpus.corpus_id, row[1])


def _change(connection: Connection, corpus_id: int, number: int) -> str:
    query = "select token from sentidb_store.changes where corpus_id = %s and change_no = %s"
    return f"{number} {scalar(connection, query, [corpus_id, number])}"


def _plan(
    connection: Connection,
    corpus_id: int,
    folder: Path,
    manifest: Manifest | None,
    change: str,
    thorough: bool,
) -> tuple[list[Segment], list[Job]]:
    segments = manifest.intact_segments(folder, thorough) if manifest else None
    if manifest and segments is not None:
        if manifest.change == change:
            return segments, []
        since = int(manifest.change.split()[0])
        # A copied or rewound database lacks this change, or has another under its number.
        is_logged = manifest.change == _change(connection, corpus_id, since) and manifest.change != f"{since} None"
        if segments and is_logged:
            return plan_catch_up(connection, corpus_id, folder, segments, since)
    return [], plan_rebuild(connection, corpus_id)


def _build(
    database: Database,
    connection: Connection,
    folder: Path,
    jobs: list[Job],
    executor: Executor | None,
    progress: Progress,
) -> list[Segment]:
    total, done, built = sum(len(job.review_ids) for job in jobs), 0, []
    if jobs:
        progress(_STAGE, done, total)
    with ExitStack() as stack:
        if not executor and len(jobs) >= _POOL_FROM:
            from sentidb.workers import local_pool

            executor = stack.enter_context(local_pool())
        if executor and len(jobs) > 1:
            snapshot = scalar(connection, "select pg_export_snapshot()")
            futures = {executor.submit(build_from_snapshot, database, snapshot, folder, job): job for job in jobs}
            for future in futures:
                stack.callback(future.cancel)
            results = ((futures[future], future.result()) for future in as_completed(futures))
        else:
            results = ((job, build_segment(connection, folder, job)) for job in jobs)
        for job, segment in results:
            built.append(segment)
            done += len(job.review_ids)
            progress(_STAGE, done, total)
    return sorted(filter(None, built), key=lambda segment: segment.first_review)


def _lock_file(folder: Path) -> Path:
    return folder.with_suffix(".lock")


@contextmanager
def _writer_lock(folder: Path) -> Iterator[None]:
    """The system frees a file lock when its holder dies. Threads queue first, since waiting for it polls."""
    folder.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    with _thread_locks.setdefault(folder, threading.Lock()), FileLock(_lock_file(folder)):
        yield

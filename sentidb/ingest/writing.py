"""What loading, deleting and reanalysing share: taking turns on a corpus, workers, and tidying up."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from sentidb import workers
from sentidb.store.database import Connection, Database, explained_errors
from sentidb.store.locks import Lock
from sentidb.store.queries import scalar

# A stage's name, how much of it is done, and how much there is (None while unknown).
Progress = Callable[[str, int, int | None], None]
Item = TypeVar("Item")

MIN_PARALLEL_CHARACTERS = 600_000
BATCH_CHARACTERS = range(150_000, 1_500_000)
# What a row costs beside its text, so that a batch of very short reviews is bounded too.
ROW_CHARACTERS = 60


@dataclass
class Crew:
    executor: Executor
    size: int
    characters_left: int

    @property
    def at_once(self) -> int:
        """Enough that no worker waits for the reader."""
        return 2 * self.size

    def batches(self, items: Iterable[Item], characters: Callable[[Item], int]) -> Iterator[list[Item]]:
        """Large batches update the counts less often. They shrink towards the end, so that workers end together."""
        batch: list[Item] = []
        size = 0
        for item in items:
            batch.append(item)
            size += characters(item) + ROW_CHARACTERS
            share = self.characters_left // (2 * self.size - 1)
            if size >= max(BATCH_CHARACTERS.start, min(share, BATCH_CHARACTERS.stop)):
                yield batch
                self.characters_left -= size
                batch, size = [], 0
        self.characters_left -= size
        if batch:
            yield batch


@contextmanager
def hire(rows: int, characters: int, scheduler: str | None = None) -> Iterator[Crew]:
    """Workers for a job of this size."""
    characters += rows * ROW_CHARACTERS
    if scheduler:
        with workers.cluster_pool(scheduler) as (executor, size):
            yield Crew(executor, size, characters)
    elif characters < MIN_PARALLEL_CHARACTERS or (size := workers.core_count()) == 1:
        yield Crew(workers.InProcess(), 1, characters)
    else:
        with workers.local_pool() as executor:
            yield Crew(executor, size, characters)


@contextmanager
def sole_writer(database: Database, corpus: str, progress: Progress) -> Iterator[Connection]:
    """A connection that holds the corpus's writing lock. It goes by name, as the corpus may not exist yet."""
    number = int.from_bytes(hashlib.sha256(corpus.encode()).digest()[:4], signed=True)
    key = [int(Lock.CORPUS_WRITER), number]
    with explained_errors(), database.connect() as connection:
        if not scalar(connection, "select pg_try_advisory_lock(%s, %s)", key):
            progress("Waiting for another writer", 0, None)
            connection.execute("select pg_advisory_lock(%s, %s)", key)
        yield connection


def tidy(connection: Connection, changed_reviews: int) -> None:
    """Do now what autovacuum would do later, so that the first queries are fast."""
    if not changed_reviews:
        return
    connection.execute("select gin_clean_pending_list('sentidb_store.sentences_word_ids_idx')")
    known = scalar(connection, "select reltuples from pg_class where oid = 'sentidb_store.reviews'::regclass")
    tables = ["corpora", "class_counts"]
    if changed_reviews > known / 5:
        tables += ["reviews", "sentences", "words", "terms", "word_counts", "pair_counts", "sightings"]
    connection.execute(f"analyze (skip_locked) {', '.join(f'sentidb_store.{table}' for table in tables)}")

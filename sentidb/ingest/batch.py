"""One batch of a load. This runs in a worker, here or on another machine, and may run twice."""

from dataclasses import astuple, dataclass, field
from uuid import UUID

import psycopg

from sentidb.dumps.records import SetAside
from sentidb.errors import SentidbError
from sentidb.ingest.analysis import sentences
from sentidb.ingest.deleting.removal import remove_reviews
from sentidb.ingest.rows import ReviewRow, insert_rows, update_rows
from sentidb.languages import analyser_version
from sentidb.store.database import Connection, Database
from sentidb.store.queries import scalar

ATTEMPTS = 20


@dataclass(frozen=True)
class Load:
    """One reading of one file."""

    database: Database
    run: UUID
    analyser_version: str
    corpus_id: int
    load_id: int


@dataclass
class Tally:
    """The first four are rows by their fate."""

    added: int = 0
    replaced: int = 0
    present: int = 0
    set_aside: int = 0
    not_analysed: int = 0  # reviews
    repaired: int = 0  # characters
    updated: int = 0  # of the rows that were present
    corrected: int = 0  # reviews of earlier files

    @property
    def rows(self) -> int:
        return self.added + self.replaced + self.present + self.set_aside

    def count(self, fate: str, rows: int) -> None:
        setattr(self, fate, getattr(self, fate) + rows)
        self.present += rows if fate == "updated" else 0


@dataclass
class Batch:
    load: Load
    number: int
    tally: Tally = field(default_factory=Tally)
    new: list[ReviewRow] = field(default_factory=list)
    replaced: list[int] = field(default_factory=list)  # the stored reviews that some of `new` follow
    updated: list[ReviewRow] = field(default_factory=list)
    set_aside: list[SetAside] = field(default_factory=list)


def reserve_ids(connection: Connection, count: int) -> list[int]:
    query = "select array(select nextval('sentidb_store.reviews_review_id_seq') from generate_series(1, %s))"
    return list(scalar(connection, query, [count]))


def store_batch(batch: Batch) -> Tally:
    """Analyse what is new, and commit it with its counts."""
    load = batch.load
    if analyser_version() != load.analyser_version:
        raise SentidbError("A worker has another version of sentidb or of a spaCy model. Install the same on all.")
    with load.database.connection() as connection:
        for _ in range(ATTEMPTS):
            try:
                _attempt(connection, batch)
                return batch.tally
            except psycopg.errors.DeadlockDetected as error:
                conflict = error
    raise SentidbError(f"A batch kept clashing with other writers: {conflict}")


def _attempt(connection: Connection, batch: Batch) -> None:
    load = batch.load
    reviews = {row.review_id: row.review for row in batch.new}
    analysed = sentences.analyse(connection, load.run, load.corpus_id, reviews)
    with connection.transaction():
        if not claim(connection, load.load_id, batch.number, batch.tally):
            return
        with connection.cursor().copy("copy sentidb_store.set_aside_rows from stdin") as copy:
            for row in batch.set_aside:
                copy.write_row((load.load_id, *row))
        if batch.updated:
            update_rows(connection, batch.updated)
        if batch.new:
            insert_rows(connection, load.corpus_id, batch.new)
            remove_reviews(connection, load.corpus_id, batch.replaced)
            sentences.store(connection, load.corpus_id, list(reviews), analysed)


def claim(connection: Connection, load_id: int, number: int, tally: Tally) -> bool:
    """False if this batch has committed before, or if its command was killed and another has begun."""
    claimed = connection.execute(
        """
        insert into sentidb_store.load_batches
        select load_id, %s, %s, %s, %s, %s, %s, %s, %s, %s
        from sentidb_store.loads where load_id = %s and not abandoned for share
        on conflict do nothing
        """,
        [number, *astuple(tally), load_id],
    )
    return claimed.rowcount == 1

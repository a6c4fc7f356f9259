"""A load: cut files into batches, hand them to workers, and keep the record."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from psycopg.types.json import Jsonb

from sentidb.dumps.records import SetAside
from sentidb.errors import SentidbError
from sentidb.ingest.batch import Batch, Load, store_batch
from sentidb.ingest.identity import Keyed, Repeat, identify
from sentidb.ingest.pool import BatchPool
from sentidb.ingest.removal import remove_reviews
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
    """Loads files into one corpus. `connection` holds the corpus's writing lock."""

    def __init__(self, database: Database, connection: Connection, name: str, id_column: str | None) -> None:
        self._database = database
        self._connection = connection
        self._id_column = id_column
        self._run = uuid4()
        self._loads: list[Load] = []
        self.corpus = _open_corpus(connection, name)

    @property
    def load_ids(self) -> list[int]:
        return [load.load_id for load in self._loads]

    def load(self, dumps: Sequence["Dump"], pool: BatchPool, progress: Progress) -> int:
        """Returns how many reviews were removed because their file is now read in another way."""
        total = sum(dump.rows for dump in dumps)
        done = changed = 0
        progress("Loading", done, total)
        # Where ids decide, a later file must win, so files may not overtake each other.
        for group in [[dump] for dump in dumps] if self._id_column else [dumps]:
            batches = chain.from_iterable(self._batches(dump, pool) for dump in group)
            for tally in run_all(pool.executor, store_batch, batches, pool.at_once):
                done += tally.rows
                changed += tally.added + tally.replaced
                progress("Loading", done, total)
        removed = sum(map(self._finish, self._loads))
        tidy(self._connection, changed + removed)
        return removed

    def _batches(self, dump: "Dump", pool: BatchPool) -> Iterator[Batch]:
        load = self._begin(dump)
        for number, rows in enumerate(pool.batches(identify(dump, bool(self._id_column)), _characters), 1):
            batch = Batch(load, number)
            for row in rows:
                if isinstance(row, Keyed):
                    batch.reviews.append(row)
                elif isinstance(row, SetAside):
                    batch.set_aside.append(row)
                    batch.tally.set_aside += 1
                elif row.outcome == "replaced":
                    batch.tally.replaced += row.rows
                else:
                    batch.tally.present += row.rows
            yield self._ready(batch)

    def _ready(self, batch: Batch) -> Batch:
        # A first download shows its progress here, and not in several workers at once.
        for language in {keyed.review.language for keyed in batch.reviews} & LANGUAGES.keys():
            model_path(language)
        batch.review_ids = scalar(
            self._connection,
            "select array(select nextval('sentidb_store.reviews_review_id_seq') from generate_series(1, %s))",
            [len(batch.reviews)],
        )
        return batch

    def _begin(self, dump: "Dump") -> Load:
        connection, corpus_id = self._connection, self.corpus.corpus_id
        reading: dict[str, Any] = dump.describe() | {"identity": "id" if self._id_column else "content"}
        with connection.transaction():
            source_id = scalar(
                connection,
                "insert into sentidb_store.sources (corpus_id, digest) values (%s, %s)"
                " on conflict (corpus_id, digest) do update set digest = excluded.digest returning source_id",
                [corpus_id, dump.digest],
            )
            given = {"source": source_id, "file": _printable(dump.name), "reading": Jsonb(reading)}
            connection.execute(
                "delete from sentidb_store.set_aside_rows"
                " where load_id in (select load_id from sentidb_store.loads where source_id = %(source)s)",
                given,
            )
            load_id = scalar(
                connection,
                "insert into sentidb_store.loads (source_id, file, reading)"
                " values (%(source)s, %(file)s, %(reading)s) returning load_id",
                given,
            )
            since = scalar(
                connection,
                """
                select min(load_id) from sentidb_store.loads
                where source_id = %(source)s and load_id > all (
                    select load_id from sentidb_store.loads where source_id = %(source)s and reading <> %(reading)s
                )
                """,
                given,
            )
            connection.execute(
                "update sentidb_store.corpora set scale = coalesce(%s, scale), date_order = coalesce(%s, date_order)"
                " where corpus_id = %s",
                [dump.conventions.scale, dump.conventions.date_order, corpus_id],
            )
        labelled = bool(reading["columns"].get("label"))
        self._loads.append(
            Load(self._database, self._run, analyser_version(), corpus_id, source_id, load_id, since, labelled)
        )
        return self._loads[-1]

    def _finish(self, load: Load) -> int:
        """Remove what only an earlier reading of the file gave. It comes last, so that a failure loses nothing."""
        connection = self._connection
        with connection.transaction():
            unseen = connection.execute(
                """
                with dropped as (
                    delete from sentidb_store.sightings where source_id = %(source)s and load_id < %(since)s
                    returning review_id
                )
                select review_id from dropped
                where not exists (
                    select from sentidb_store.sightings as s
                    where s.review_id = dropped.review_id and s.source_id <> %(source)s
                )
                """,
                {"source": load.source_id, "since": load.read_so_since},
            ).fetchall()
            connection.execute("update sentidb_store.loads set finished_at = now() where load_id = %s", [load.load_id])
            return remove_reviews(connection, load.corpus_id, [review_id for (review_id,) in unseen])


def _open_corpus(connection: Connection, name: str) -> Corpus:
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


def _characters(row: Keyed | Repeat | SetAside) -> int:
    if isinstance(row, Keyed):
        return len(row.review.text) + len(row.review.title or "")
    return len(row.raw) if isinstance(row, SetAside) else 0


def _printable(name: str) -> str:
    """A file's name need not be valid UTF-8."""
    return name.encode(errors="replace").decode()

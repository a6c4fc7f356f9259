"""Analysing a corpus's stored reviews again, with this version's rules and models."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from sentidb.ingest import heirs
from sentidb.ingest.analysis import sentences
from sentidb.ingest.analysis.copying import copy_in
from sentidb.ingest.analysis.counts import record_change
from sentidb.ingest.analysis.passages import stored_reviews
from sentidb.ingest.deleting.erasure import sweep_vocabulary
from sentidb.ingest.deleting.removal import REVIEWS_AT_ONCE, remove_analysis
from sentidb.ingest.opinions.second_reading import SecondReading, remember
from sentidb.ingest.opinions.seeking import note_entries, settle_entries
from sentidb.ingest.pool import BatchPool
from sentidb.ingest.writing import tidy
from sentidb.languages import LANGUAGES, analyser_version, model_path
from sentidb.progress import Progress
from sentidb.store.corpora import Corpus
from sentidb.store.database import Connection, Database
from sentidb.store.locks import Lock
from sentidb.store.queries import scalar
from sentidb.workers import run_all


@dataclass(frozen=True)
class _Task:
    database: Database
    run: UUID
    corpus_id: int
    review_ids: list[int]
    second_reading: SecondReading


def review_sizes(connection: Connection, corpus_id: int) -> dict[int, int]:
    """Roughly how many characters each review has, by id."""
    rows = connection.execute(
        "select review_id, octet_length(text) from sentidb_store.reviews where corpus_id = %s order by 1",
        [corpus_id],
    )
    return dict(rows.fetchall())


def reanalyse(
    database: Database,
    connection: Connection,
    corpus: Corpus,
    sizes: dict[int, int],
    second_reading: SecondReading,
    pool: BatchPool,
    progress: Progress,
) -> list[str]:
    """One transaction replaces the old analysis, which readers see until the end, and which a kill leaves whole.

    Returns notes on the overrides and topics that passed to other lemmas.
    """
    corpus_id = corpus.corpus_id
    stored = connection.execute("select distinct language from sentidb_store.reviews where corpus_id = %s", [corpus_id])
    for language in {language for (language,) in stored} & LANGUAGES.keys():
        model_path(language)  # fetched here, and not by several workers at once
    note_entries(connection, corpus_id)
    run, done = uuid4(), 0
    tasks = (_Task(database, run, corpus_id, ids, second_reading) for ids in pool.batches(sizes, sizes.__getitem__))
    with connection.transaction():
        named = heirs.named_words(connection, corpus)
        remove_analysis(connection, corpus_id)
        uncounted: list[int] = []
        for review_ids, analysed in run_all(pool.executor, _analyse, tasks, pool.at_once):
            for statement, rows in analysed.items():
                copy_in(connection, statement, rows)
            uncounted += review_ids
            done += len(review_ids)
            # Seldom, since within one transaction each update of a count makes the next one slower.
            if len(uncounted) >= REVIEWS_AT_ONCE or done == len(sizes):
                record_change(connection, corpus_id, uncounted, 1)
                uncounted = []
            progress("Analysing", done, len(sizes))
        remember(connection, corpus_id, second_reading.weights)
        settle_entries(connection, corpus_id)
        notes = heirs.pass_on(connection, corpus, named)
        connection.execute(
            "update sentidb_store.corpora set analyser_version = %s, uuid = gen_random_uuid() where corpus_id = %s",
            [analyser_version(), corpus_id],
        )
    tidy(connection, done)
    return notes


def forget_unused_words(connection: Connection) -> None:
    """Those of former analyses, and of reviews that an earlier version deleted."""
    with connection.transaction():
        connection.execute("select pg_advisory_xact_lock(%s, 0)", [int(Lock.VOCABULARY)])
        sweep_vocabulary(connection, scalar(connection, "select array(select term_id from sentidb_store.terms)"))


def _analyse(task: _Task) -> tuple[list[int], dict[str, bytes]]:
    """The reviews' ids, and the rows for each COPY statement."""
    with task.database.connection() as connection:
        reviews = stored_reviews(connection, task.review_ids)
        analysed = sentences.analyse(connection, task.run, task.corpus_id, reviews, task.second_reading)
    return list(reviews), analysed.copies

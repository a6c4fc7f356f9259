"""Analysing a corpus's stored reviews again, with this version's rules and models."""

from sentidb.ingest import heirs
from sentidb.ingest.analysis.copying import copy_in
from sentidb.ingest.analysis.counts import Counts, record_change
from sentidb.ingest.deleting.erasure import sweep_vocabulary
from sentidb.ingest.deleting.removal import REVIEWS_AT_ONCE, remove_analysis
from sentidb.ingest.opinions.second_reading import SecondReading, remember
from sentidb.ingest.opinions.seeking import note_entries, settle_entries
from sentidb.ingest.pool import BatchPool
from sentidb.ingest.rereading import Rereading
from sentidb.ingest.writing import tidy
from sentidb.languages import analyser_version
from sentidb.progress import Progress
from sentidb.store.corpora import Corpus
from sentidb.store.database import Connection, Database
from sentidb.store.locks import Lock
from sentidb.store.queries import scalar


def reanalyse(
    database: Database,
    connection: Connection,
    corpus: Corpus,
    reviews: Rereading,
    second_reading: SecondReading,
    pool: BatchPool,
    progress: Progress,
) -> list[str]:
    """One transaction replaces the old analysis, which readers see until the end, and which a kill leaves whole.

    Returns notes on the overrides and topics that passed to other lemmas.
    """
    corpus_id = corpus.corpus_id
    note_entries(connection, corpus_id)
    batches, done = reviews.batches(database, second_reading, pool), 0
    with connection.transaction():
        named = heirs.named_words(connection, corpus)
        remove_analysis(connection, corpus_id)
        uncounted: list[int] = []
        counts: list[Counts] = []
        for review_ids, analysed in batches:
            for statement, rows in analysed.copies.items():
                copy_in(connection, statement, rows)
            uncounted += review_ids
            counts += analysed.counts
            done += len(review_ids)
            # Seldom, since within one transaction each update of a count makes the next one slower.
            if len(uncounted) >= REVIEWS_AT_ONCE or done == len(reviews):
                record_change(connection, corpus_id, uncounted, 1, counts)
                uncounted, counts = [], []
            progress("Analysing", done, len(reviews))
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

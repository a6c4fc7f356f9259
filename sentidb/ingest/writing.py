"""What loading, deleting and reanalysing share: taking turns on a corpus, and tidying up."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

from sentidb.ingest.opinions.voices import list_voices
from sentidb.ingest.phrases.noting import note_phrases
from sentidb.progress import Progress
from sentidb.store.corpora import lookup_corpus
from sentidb.store.database import Connection, Database, explained_errors
from sentidb.store.locks import Lock
from sentidb.store.queries import scalar

_SLICING_COLUMNS = "review_id, corpus_id, stars, posted_at, language, label, label_source, item"


@contextmanager
def sole_writer(database: Database, corpus: str, progress: Progress, *, erasing: bool = False) -> Iterator[Connection]:
    """The writing lock, for a change after which the corpus is summed up."""
    with writing_lock(database, corpus, progress, erasing=erasing) as connection:
        yield connection
        with summing_up(database, connection, corpus):
            pass


@contextmanager
def writing_lock(database: Database, corpus: str, progress: Progress, *, erasing: bool = False) -> Iterator[Connection]:
    """A connection that holds the corpus's writing lock. It goes by name, as the corpus may not exist yet."""
    number = int.from_bytes(hashlib.sha256(corpus.encode()).digest()[:4], signed=True)
    key = [int(Lock.CORPUS_WRITER), number]
    with explained_errors(), database.connect() as connection:
        if not scalar(connection, "select pg_try_advisory_lock(%s, %s)", key):
            progress("Waiting for another writer", 0, None)
            connection.execute("select pg_advisory_lock(%s, %s)", key)
        # An erasure removes unused words, and those of a running load look unused.
        mode, key = "" if erasing else "_shared", [int(Lock.VOCABULARY), 0]
        if not scalar(connection, f"select pg_try_advisory_lock{mode}(%s, %s)", key):
            progress("Waiting for a writer of another corpus", 0, None)
            connection.execute(f"select pg_advisory_lock{mode}(%s, %s)", key)
        # A cluster's worker may outlive its command. Its batch commits before this, or never.
        connection.execute(
            "update sentidb_store.loads as l set abandoned = true from sentidb_store.sources as s"
            " join sentidb_store.corpora using (corpus_id)"
            " where name = %s and s.source_id = l.source_id and finished_at is null and not abandoned",
            [corpus],
        )
        yield connection


@contextmanager
def summing_up(database: Database, connection: Connection, name: str) -> Iterator[None]:
    """Store what makes large slices quick. The block runs meanwhile, and leaves `connection` be."""
    corpus = lookup_corpus(connection, name)
    if corpus is None:
        yield
        return
    connection.execute("select sentidb_store.mark_stock_titles(%s)", [corpus.corpus_id])
    with database.connection() as second, ThreadPoolExecutor(2) as threads:
        jobs = {
            threads.submit(_sum_blocks_and_voices, second, corpus.corpus_id): second,
            threads.submit(note_phrases, connection, corpus.corpus_id): connection,
        }
        try:
            yield
            for job in jobs:
                job.result()
        finally:
            # After an error or Ctrl-C. A job that is between two statements is caught in a later one.
            while running := wait(jobs, 0.02).not_done:
                for job in running:
                    jobs[job].cancel_safe()


def _sum_blocks_and_voices(connection: Connection, corpus_id: int) -> None:
    connection.execute("select sentidb_store.sum_blocks(%s)", [corpus_id])
    list_voices(connection, corpus_id)


def tidy(connection: Connection, changed_reviews: int) -> None:
    """Do now what autovacuum would do later, so that the first queries are fast."""
    if not changed_reviews:
        return
    connection.execute("select gin_clean_pending_list('sentidb_store.sentences_word_ids_idx')")
    connection.execute("select brin_summarize_new_values('sentidb_store.sentences_corpus_id_idx')")
    known = scalar(connection, "select reltuples from pg_class where oid = 'sentidb_store.reviews'::regclass")
    tables = ["corpora", "class_counts", "lexicon_overrides", "lexicon_in_use", "sought_entries"]
    is_large = changed_reviews > known / 5
    _analyze(connection, [*tables, f"reviews ({_SLICING_COLUMNS})"] if is_large else tables)
    if is_large:
        # These are read by key, so a tenth of the usual sample tells the planner enough.
        with connection.transaction():
            connection.execute("set local default_statistics_target = 10")
            tables = ["sentences", "words", "terms", "word_counts", "pair_counts"]
            _analyze(connection, [*tables, "documents", "review_opinions", "opinion_names", "wordings"])


def _analyze(connection: Connection, tables: list[str]) -> None:
    connection.execute(f"analyze (skip_locked) {', '.join(f'sentidb_store.{table}' for table in tables)}")

"""`check`: the database recounts on several connections, while this process reads the index."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from sentidb import workers
from sentidb.index.checking import index_problems
from sentidb.store.corpora import Corpus
from sentidb.store.database import Database

MAX_CONNECTIONS = 8

_PARTS = "select array_agg(review_id) from sentidb_store.reviews where corpus_id = %s group by review_id / 2000"
_IN_CORPUS = "select problem, cases from sentidb_store.corpus_problems(%s)"
_IN_REVIEWS = "select problem, cases from sentidb_store.review_problems(%b::bigint[])"


def problems(database: Database, corpus: Corpus) -> list[str]:
    def count(query: str, argument: object) -> Counter[str]:
        with database.connection() as connection:
            return Counter(dict(connection.execute(query, [argument], prepare=False).fetchall()))

    with database.connection() as connection:
        parts = connection.execute(_PARTS, [corpus.corpus_id], binary=True).fetchall()
    threads = ThreadPoolExecutor(min(workers.core_count(), MAX_CONNECTIONS))
    try:
        counts = [threads.submit(count, _IN_CORPUS, corpus.corpus_id)]
        counts += [threads.submit(count, _IN_REVIEWS, ids) for (ids,) in parts]
        try:
            in_index, failure = index_problems(database, corpus), None
        except Exception as error:
            in_index, failure = [], error
        in_tables = sum((each.result() for each in counts), Counter[str]())
    finally:
        threads.shutdown(cancel_futures=True)
    # Where the tables disagree, the index means nothing, and may not even be built.
    if failure and not in_tables:
        raise failure
    return [f"{cases:,} {problem}" for problem, cases in in_tables.items()] or in_index

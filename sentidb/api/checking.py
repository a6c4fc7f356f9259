"""`check`: the database recounts on several connections, while this process reads the tokens and the index."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from sentidb import workers
from sentidb.index.checking import index_problems
from sentidb.store.corpora import Corpus
from sentidb.store.database import Database
from sentidb.store.token_checking import token_problems

MAX_CONNECTIONS = 8

_PARTS = "select array_agg(review_id) from sentidb_store.reviews where corpus_id = %s group by review_id / 1000"
_BLOCKS = "select array_agg(block_id) from sentidb_store.blocks where corpus_id = %s group by block_id / 8"
_OF_CORPUS = ("corpus_problems(%s)", "opinion_problems(%s)", "phrase_problems(%s)")


def problems(database: Database, corpus: Corpus) -> list[str]:
    def count(call: str, argument: object) -> Counter[str]:
        with database.connection() as connection:
            found = connection.execute(f"select problem, cases from sentidb_store.{call}", [argument], prepare=False)
            return Counter(dict(found.fetchall()))

    def count_in_tokens() -> Counter[str]:
        with database.snapshot() as connection:
            parts = connection.execute(_PARTS, [corpus.corpus_id], binary=True)
            return token_problems(connection, (ids for (ids,) in parts))

    with database.connection() as connection:
        blocks = connection.execute(_BLOCKS, [corpus.corpus_id]).fetchall()
    threads = ThreadPoolExecutor(min(workers.core_count(), MAX_CONNECTIONS))
    try:
        counts = [threads.submit(count_in_tokens)]
        counts += [threads.submit(count, call, corpus.corpus_id) for call in _OF_CORPUS]
        counts += [threads.submit(count, "block_problems(%s::integer[])", ids) for (ids,) in blocks]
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

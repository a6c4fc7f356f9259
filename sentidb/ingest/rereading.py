"""Has workers analyse reviews that are already stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID, uuid4

from sentidb.ingest.analysis import sentences
from sentidb.ingest.analysis.passages import stored_reviews
from sentidb.ingest.opinions.second_reading import COST, SecondReading
from sentidb.ingest.pool import BatchPool
from sentidb.languages import LANGUAGES, model_path
from sentidb.store.database import Connection, Database
from sentidb.workers import run_all

_SIZES = """
    select review_id, octet_length(text), language from sentidb_store.reviews
    where corpus_id = %(corpus_id)s and (%(ids)s::bigint[] is null or review_id = any(%(ids)s)) order by 1
"""

Batch = tuple[list[int], sentences.BatchRows]  # with the reviews' ids


@dataclass(frozen=True)
class _Task:
    database: Database
    run: UUID
    corpus_id: int
    review_ids: list[int]
    second_reading: SecondReading


class Rereading:
    """Some reviews of a corpus, or all."""

    def __init__(self, connection: Connection, corpus_id: int, review_ids: list[int] | None = None) -> None:
        self._corpus_id = corpus_id
        rows = connection.execute(_SIZES, {"corpus_id": corpus_id, "ids": review_ids}, prepare=False).fetchall()
        self._sizes = {review_id: size for review_id, size, _ in rows}
        for language in {language for _, _, language in rows} & LANGUAGES.keys():
            model_path(language)  # fetched here, and not by several workers at once

    def __len__(self) -> int:
        return len(self._sizes)

    def batches(self, database: Database, second_reading: SecondReading, pool: BatchPool) -> Iterator[Batch]:
        cost, run = COST if second_reading.weights else 1, uuid4()
        pool.expect(len(self), cost * sum(self._sizes.values()))
        batches = pool.batches(self._sizes, lambda review_id: cost * self._sizes[review_id])
        tasks = (_Task(database, run, self._corpus_id, ids, second_reading) for ids in batches)
        return run_all(pool.executor, _analyse, tasks, pool.at_once)


def _analyse(task: _Task) -> Batch:
    with task.database.connection() as connection:
        reviews = stored_reviews(connection, task.review_ids)
        analysed = sentences.analyse(connection, task.run, task.corpus_id, reviews, task.second_reading)
    return list(reviews), analysed

"""Gives a corpus's unrated reviews a model's label, and takes such labels away again.

The corpus keeps a copy of the model, and how far it got. So later loads are labelled alike whatever becomes of the
original, and a job that was killed goes on where it stopped. Call all of this with the corpus's writing lock held.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from psycopg.types.json import Jsonb

from sentidb.labels import SIGNS
from sentidb.models.algorithm import Job
from sentidb.models.classifier import Classifier, pack, unpack
from sentidb.models.inputs.stored import read_documents
from sentidb.models.predictions import verdicts
from sentidb.models.settings import checked_settings
from sentidb.progress import quietly
from sentidb.rows import Row
from sentidb.store.corpora import Corpus, require_analysed
from sentidb.store.database import Connection

_REVIEWS_AT_ONCE = 2000
_UNRATED = """
    select review_id, language from sentidb_store.reviews
    where corpus_id = %s and review_id > %s and (label is null or label_source = 'model')
    order by review_id
"""


def choose(job: Job, name: str, classifier: Classifier) -> None:
    """Make this the corpus's labeller. It starts afresh, unless the same one was stopped on its way."""
    (connection, corpus), settings = job.database, classifier.settings
    connection.execute(
        """
        insert into sentidb_store.labellers as old
            (corpus_id, model, method, task, options, languages, weights, last_review_id, finished)
        values (%s, %s, %s, %s, %s, %s, %b, 0, false)
        on conflict (corpus_id) do update set
            (model, method, task, options, languages, weights, finished) = (
                excluded.model, excluded.method, excluded.task, excluded.options, excluded.languages,
                excluded.weights, false
            ),
            last_review_id = case
                when not old.finished and (old.model, old.options, old.weights)
                    = (excluded.model, excluded.options, excluded.weights)
                then old.last_review_id else 0
            end
        """,
        [
            corpus.corpus_id, name, settings.method, settings.task, Jsonb(settings.options), classifier.languages,
            pack(classifier.weights),
        ],
    )  # fmt: skip


def catch_up(job: Job) -> None:
    """Label the unrated reviews that the corpus's labeller has not seen."""
    connection, corpus = job.database
    ((method, task, options, languages, weights, last_review_id),) = connection.execute(
        "select method, task, options, languages, weights, last_review_id from sentidb_store.labellers"
        " where corpus_id = %s",
        [corpus.corpus_id],
        binary=True,
    )
    require_analysed(corpus)
    classifier = Classifier(checked_settings(method, task, options), languages, unpack(weights))
    rows = connection.execute(_UNRATED, [corpus.corpus_id, last_review_id]).fetchall()
    for first in range(0, len(rows), _REVIEWS_AT_ONCE):
        job.progress("Labelling", first, len(rows))
        review_ids, codes = map(np.array, zip(*rows[first : first + _REVIEWS_AT_ONCE], strict=True))
        documents = read_documents(connection, review_ids, codes, classifier.settings.reads)
        # One bar at a time: the method's own, unless there are batches to count.
        inner = replace(job, progress=quietly if len(rows) > _REVIEWS_AT_ONCE else job.progress)
        signs = verdicts(classifier, classifier.decide(inner, documents)).sign
        with connection.transaction():
            _relabel(connection, corpus, review_ids.tolist(), signs)
            connection.execute(
                "update sentidb_store.labellers set last_review_id = %s where corpus_id = %s",
                [int(review_ids[-1]), corpus.corpus_id],
            )
    connection.execute("update sentidb_store.labellers set finished = true where corpus_id = %s", [corpus.corpus_id])


def summary(job: Job) -> Row:
    """How many reviews have a model's label, of each kind, and how many are left without any."""
    connection, corpus = job.database
    rows = connection.execute(
        "select coalesce(label, 'unlabelled'), count(*) from sentidb_store.reviews"
        " where corpus_id = %s and (label is null or label_source = 'model') group by 1",
        [corpus.corpus_id],
    )
    counts = dict.fromkeys([*SIGNS, "unlabelled"], 0) | dict(rows.fetchall())
    return {"labelled": sum(counts[label] for label in SIGNS)} | counts


def remove(job: Job) -> int:
    """Returns how many labels were removed."""
    connection, corpus = job.database
    with connection.transaction():
        connection.execute("delete from sentidb_store.labellers where corpus_id = %s", [corpus.corpus_id])
        rows = connection.execute(
            "select review_id from sentidb_store.reviews where corpus_id = %s and label_source = 'model' order by 1",
            [corpus.corpus_id],
        ).fetchall()
        for first in range(0, len(rows), _REVIEWS_AT_ONCE):
            job.progress("Removing labels", first, len(rows))
            review_ids = [review_id for (review_id,) in rows[first : first + _REVIEWS_AT_ONCE]]
            _relabel(connection, corpus, review_ids, [None] * len(review_ids))
    return len(rows)


def _relabel(connection: Connection, corpus: Corpus, review_ids: list[int], signs: Sequence[int | None]) -> None:
    connection.execute(
        "select sentidb_store.relabel(%s, %s::bigint[], %s::smallint[])", [corpus.corpus_id, review_ids, list(signs)]
    )

"""Scores stored reviews, and keeps the results."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from sentidb.models.algorithm import Decisions, Job
from sentidb.models.arrays import Array
from sentidb.models.catalogue import Model
from sentidb.models.classifier import Classifier
from sentidb.models.inputs.stored import read_documents
from sentidb.models.settings import Settings
from sentidb.store.corpora import require_analysed
from sentidb.store.database import Connection

_REVIEWS_AT_ONCE = 20_000


class Verdicts(NamedTuple):
    """Decisions as users get them: a value for each text, which is None where there was no evidence."""

    sign: list[int | None]
    stars: list[int | None]
    score: list[float | None]
    probability: list[float | None]


def signs_of(settings: Settings, classes: Array) -> Array:
    """The label of each class."""
    return np.sign(classes - 3) if settings.task == "stars" else classes


def verdicts(classifier: Classifier, decisions: Decisions) -> Verdicts:
    settings, nothing = classifier.settings, np.full(len(decisions.value), None)
    signs = signs_of(settings, decisions.value)
    # A label's probability is that of all the stars that it stands for.
    probability = (decisions.probabilities * (signs_of(settings, classifier.classes) == signs[:, None])).sum(axis=1)
    columns = (
        signs,
        decisions.value if settings.task == "stars" else nothing,
        decisions.score.round(6),
        probability.round(6) if settings.declared.gives_probabilities else nothing,
    )
    return Verdicts(*(np.where(decisions.informed, column, nothing).tolist() for column in columns))


def score_reviews(
    job: Job, classifier: Classifier, lacking: Model | None = None, done: Collection[int] = ()
) -> Iterator[tuple[Array, Verdicts]]:
    """Batches of the corpus's reviews, or of those that lack a prediction of one model, without those that are done."""
    connection, corpus = job.database
    require_analysed(corpus)
    rows = connection.execute(
        """
        select review_id, language from sentidb_store.reviews as r
        where corpus_id = %s
            and not exists (select from sentidb_store.predictions where review_id = r.review_id and model_id = %s)
        order by review_id
        """,
        [corpus.corpus_id, lacking and lacking.model_id],
        prepare=False,
    ).fetchall()
    rows = [row for row in rows if row[0] not in done]
    for first in range(0, len(rows), _REVIEWS_AT_ONCE):
        review_ids, languages = map(np.array, zip(*rows[first : first + _REVIEWS_AT_ONCE], strict=True))
        documents = read_documents(connection, review_ids, languages, classifier.settings.reads)
        yield review_ids, verdicts(classifier, classifier.decide(job, documents))


def store(connection: Connection, model: Model, review_ids: Array, found: Verdicts) -> int:
    """How many were new. A review deleted meanwhile is passed over, as is one that is being deleted."""
    return connection.execute(
        """
        insert into sentidb_store.predictions (model_id, review_id, sign, stars, score, probability)
        select %s, given.*
        from unnest(%b::bigint[], %b::smallint[], %b::smallint[], %b::float8[], %b::float8[]) as given (review_id)
        join sentidb_store.reviews as r using (review_id)
        for key share of r skip locked
        on conflict do nothing
        """,
        [model.model_id, review_ids.tolist(), *found],
        prepare=False,
    ).rowcount

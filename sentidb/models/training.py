"""Trains a model on a corpus and publishes it together with its predictions."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from sentidb.models import catalogue, predictions
from sentidb.models.algorithm import Job
from sentidb.models.arrays import Array
from sentidb.models.classifier import Fitted, algorithm, fit
from sentidb.models.evaluation import quick_check
from sentidb.models.inputs.examples import Examples, labelled_examples
from sentidb.models.metrics import scores
from sentidb.models.settings import Settings
from sentidb.store.corpora import Corpus, find_corpus
from sentidb.store.database import Connection, Database


def train(database: Database, job: Job, name: str, settings: Settings, predict: bool) -> tuple[catalogue.Model, int]:
    """The new model, and how many reviews it scored. Until it commits, readers see the version before."""
    with database.snapshot() as connection:
        corpus = find_corpus(connection, name)
        lexicon_version_id = _published_lexicon(connection, corpus) if settings.reads_published_lexicon else None
        job = replace(job, connection=connection, corpus=corpus)
        examples = _read_examples(job, settings)
        fitted = fit(replace(job, lexicon_version_id=lexicon_version_id), settings, examples)
        held_out = scores(connection, settings, *quick_check(job, fitted))
        scored = list(_score_all(job, fitted)) if predict else []
    with database.connection() as connection, connection.transaction():
        catalogue.lock_models(connection, corpus)
        model = catalogue.save(connection, corpus, fitted.classifier, lexicon_version_id, len(examples), held_out)
        return model, sum(predictions.store(connection, model, *batch) for batch in scored)


def predict(database: Database, job: Job, name: str, model: catalogue.Model) -> int:
    """Score the reviews that lack a prediction of this model, and say how many there were."""
    stored = 0
    with database.snapshot() as reader, database.connection() as writer:
        corpus = find_corpus(reader, name)
        job = replace(job, connection=reader, corpus=corpus)
        for batch in predictions.score_reviews(job, catalogue.load(job, model), model):
            with writer.transaction():
                catalogue.lock_models(writer, corpus)
                if model not in catalogue.current_models(writer, corpus):
                    break
                stored += predictions.store(writer, model, *batch)
    return stored


def _published_lexicon(connection: Connection, corpus: Corpus) -> int | None:
    """The version in use, unless a model's labels may have gone into it."""
    row = connection.execute(
        "select version_id from sentidb_store.lexicon_in_use as l where corpus_id = %s"
        " and not exists (select from sentidb_store.labellers where corpus_id = l.corpus_id)",
        [corpus.corpus_id],
    ).fetchone()
    return row[0] if row else None


def _read_examples(job: Job, settings: Settings) -> Examples:
    """A method's libraries are imported while the database works."""
    with ThreadPoolExecutor(1) as thread:
        reading = thread.submit(labelled_examples, *job.database, settings)
        algorithm(settings, job).warm_up()
        return reading.result()


def _score_all(job: Job, fitted: Fitted) -> Iterator[tuple[Array, predictions.Verdicts]]:
    classifier, examples, found = fitted
    done: set[int] = set()
    if found.decided and not examples.are_sentences:
        done = set(examples.review_ids.tolist())
        yield examples.review_ids, predictions.verdicts(classifier, found.decided)
    yield from predictions.score_reviews(job, classifier, done=done)

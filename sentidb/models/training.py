"""Trains a model on a corpus and publishes it together with its predictions."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

from sentidb.models import catalogue, predictions
from sentidb.models.arrays import Array
from sentidb.models.classifier import Fitted, fit
from sentidb.models.evaluation import quick_check
from sentidb.models.examples import Examples, labelled_examples
from sentidb.models.metrics import scores
from sentidb.models.settings import Settings
from sentidb.store.corpora import Corpus, find_corpus
from sentidb.store.database import Connection, Database
from sentidb.store.queries import scalar


def train(database: Database, name: str, settings: Settings, predict: bool) -> tuple[catalogue.Model, int]:
    """The new model, and how many reviews it scored. Until it commits, readers see the version before."""
    with database.snapshot() as connection:
        corpus = find_corpus(connection, name)
        lexicon_version_id = None
        if settings.method == "sentence-features" and not settings.base:
            lexicon_version_id = scalar(
                connection,
                "select version_id from sentidb_store.lexicon_in_use where corpus_id = %s",
                [corpus.corpus_id],
            )
        examples = _read_examples(connection, corpus, settings)
        fitted = fit(connection, settings, examples, lexicon_version_id)
        held_out = scores(settings, *(fitted.fit.held_out or quick_check(connection, settings, examples)))
        scored = list(_score_all(connection, corpus, fitted)) if predict else []
    with database.connection() as connection, connection.transaction():
        catalogue.lock_models(connection, corpus)
        model = catalogue.save(connection, corpus, fitted.classifier, lexicon_version_id, len(examples), held_out)
        return model, sum(predictions.store(connection, model, *batch) for batch in scored)


def predict(database: Database, name: str, model: catalogue.Model) -> int:
    """Score the reviews that lack a prediction of this model, and say how many there were."""
    stored = 0
    with database.snapshot() as reader, database.connection() as writer:
        corpus = find_corpus(reader, name)
        for batch in predictions.score_reviews(reader, corpus, catalogue.load(reader, model), model):
            with writer.transaction():
                catalogue.lock_models(writer, corpus)
                if model not in catalogue.current_models(writer, corpus):
                    break
                stored += predictions.store(writer, model, *batch)
    return stored


def _read_examples(connection: Connection, corpus: Corpus, settings: Settings) -> Examples:
    """scikit-learn takes as long to import as a large corpus takes to read, so the two are done at once."""
    with ThreadPoolExecutor(1) as thread:
        reading = thread.submit(labelled_examples, connection, corpus, settings)
        if settings.method == "ngram":
            import_module("sentidb.models.ngram_training")
        return reading.result()


def _score_all(connection: Connection, corpus: Corpus, fitted: Fitted) -> Iterator[tuple[Array, predictions.Verdicts]]:
    classifier, examples, found = fitted
    done: set[int] = set()
    if found.decided and not examples.are_sentences:
        done = set(examples.review_ids.tolist())
        yield examples.review_ids, predictions.verdicts(classifier.settings, found.decided)
    yield from predictions.score_reviews(connection, corpus, classifier, done=done)

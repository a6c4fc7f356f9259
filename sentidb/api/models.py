"""Training, evaluating and applying classifiers."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Unpack

from sentidb.api.base import Verbs
from sentidb.api.lexicons import Lexicons
from sentidb.errors import SentidbError
from sentidb.models.settings import (
    METHODS,
    SENTENCE_KINDS,
    TASKS,
    WORD_CLASSES,
    Options,
    Settings,
    checked_settings,
    require_one_of,
)
from sentidb.rows import Row, Rows
from sentidb.store.corpora import find_corpus

if TYPE_CHECKING:
    from sentidb.models.estimator import ReviewClassifier

__all__ = ["METHODS", "SENTENCE_KINDS", "TASKS", "WORD_CLASSES", "ModelVerbs"]

_MODELS = """
select corpus, model, method, task, version, current, lexicon_version, languages, examples, accuracy, scores,
    options, trained_at
from sentidb.models
"""


class ModelVerbs(Verbs):
    def train(
        self,
        corpus: str,
        method: str = "ngram",
        task: str = "binary",
        *,
        predict: bool = True,
        **options: Unpack[Options],
    ) -> Row:
        """Train and store a model, and score the corpus's reviews with it.

        The result is the model's row of `models`, with `predicted`, the number of reviews scored.
        """
        return self._train(corpus, checked_settings(method, task, options), predict)

    def retrain(self, corpus: str) -> Rows:
        """Train each of the corpus's models again with its settings, or the default if it has none, and rescore."""
        from sentidb.models.catalogue import current_models

        with self.database.connection() as connection:
            models = current_models(connection, find_corpus(connection, corpus))
        return Rows(self._train(corpus, settings) for settings in [model.settings for model in models] or [Settings()])

    def evaluate(
        self,
        corpus: str,
        method: str = "ngram",
        task: str = "binary",
        *,
        test: str | None = None,
        folds: int | None = None,
        leave_one_out: bool = False,
        balanced: bool = False,
        **options: Unpack[Options],
    ) -> Row:
        """Measure a method on another corpus, by folds (five, by default) or by leave-one-out. Stores nothing."""
        from sentidb.models.evaluation import evaluate

        settings = checked_settings(method, task, options)
        with self.database.snapshot() as connection:
            return evaluate(
                connection,
                corpus,
                settings,
                test=test,
                folds=folds,
                leave_one_out=leave_one_out,
                balanced=balanced,
            )

    def classify(
        self,
        corpus: str,
        texts: str | Iterable[str | None] | None = None,
        *,
        file: Any = None,
        method: str | None = None,
        task: str | None = None,
        model: str | None = None,
        language: str | None = None,
        text_column: str | None = None,
        title_column: str | None = None,
        evidence: int = 10,
    ) -> Rows:
        """A row for each text, or for each review in `file`, which is anything that `ingest` reads. Stores nothing.

        The model is the one trained last, of those that fit `method`, `task` and `model`. A row's evidence is
        up to `evidence` words, and a third as many sentences. Without any, its label is None and its note says why.
        """
        from sentidb.api.given_texts import open_texts
        from sentidb.dumps.options import Options as Reading
        from sentidb.languages import LANGUAGES
        from sentidb.models.catalogue import find_model
        from sentidb.models.classifying import COLUMNS, classify

        if (texts is None) == (file is None):
            raise SentidbError("Give either a text or --file.")
        if evidence < 0:
            raise SentidbError(f"--evidence must be 0 or more, not {evidence}.")
        if language is not None:
            require_one_of("language", language, LANGUAGES)
        with self.database.connection() as connection:
            found = find_model(connection, find_corpus(connection, corpus), method, task, model)
        # Ratings and dates play no part, so a doubt about them must not stop the reading.
        reading = Reading(language, text_column, title_column, rating="none", label="none", date="none")
        with open_texts(texts, file, reading, found.languages) as (given, characters):
            return Rows(classify(self.database, found, given, characters, evidence), COLUMNS)

    def predict(self, corpus: str) -> Rows:
        """Score the stored reviews that lack a prediction, with each current model of the corpus."""
        from sentidb.models import catalogue, training

        with self.database.connection() as connection:
            found = find_corpus(connection, corpus)
            models = catalogue.current_models(connection, found)
        if not models:
            raise catalogue.no_model(found)
        return Rows(
            {"model": model.name, "predicted": training.predict(self.database, corpus, model)} for model in models
        )

    def models(self, corpus: str | None = None) -> Rows:
        """The stored versions of all models, or of one corpus's, newest first."""
        if corpus is None:
            return self._select(f"{_MODELS} order by corpus, trained_at desc")
        return self._select(f"{_MODELS} where corpus = %s order by trained_at desc", [self._corpus(corpus).name])

    def estimator(
        self, corpus: str, method: str = "ngram", task: str = "binary", **options: Unpack[Options]
    ) -> "ReviewClassifier":
        """A scikit-learn estimator whose samples are the `review_id`s of a corpus. It stores nothing."""
        from sentidb.models.estimator import ReviewClassifier

        checked_settings(method, task, options)
        return ReviewClassifier(self.database, self._corpus(corpus).name, method, task, **options)

    def _require_lexicon(self, corpus: str) -> None:
        """Publish a first lexicon, so that `review_features` shows what the model is trained on."""
        lexicons = Lexicons(self)
        if not any(version["in_use"] for version in lexicons.list(corpus)):
            lexicons.recompute(corpus)

    def _train(self, corpus: str, settings: Settings, predict: bool = True) -> Row:
        from sentidb.models.training import train

        if settings.method == "sentence-features" and not settings.base:
            self._require_lexicon(corpus)
        model, predicted = train(self.database, corpus, settings, predict)
        (row,) = self._select(f"{_MODELS} where corpus = %s and model = %s", [corpus, model.name])
        return row | {"predicted": predicted}

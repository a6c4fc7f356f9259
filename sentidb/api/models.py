"""Training, evaluating and applying classifiers."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from sentidb.api.lexicons import LexiconVerbs
from sentidb.encoders.journal import journal
from sentidb.errors import SentidbError, require
from sentidb.models.declaration import TASKS
from sentidb.models.methods import DEFAULT, METHODS, WITHOUT_A_MODEL
from sentidb.models.methods.pmi import WORD_KINDS
from sentidb.models.methods.sentence_features import SENTENCE_KINDS
from sentidb.models.settings import Options, Settings, checked_settings
from sentidb.progress import Progress, quietly
from sentidb.rows import Row, Rows
from sentidb.store.corpora import find_corpus

if TYPE_CHECKING:
    from sentidb.models.algorithm import Job
    from sentidb.models.estimator import ReviewClassifier

# The command line and HTTP reach the methods' names through here.
__all__ = ["DEFAULT", "METHODS", "SENTENCE_KINDS", "TASKS", "WITHOUT_A_MODEL", "WORD_KINDS", "ModelVerbs"]

_CHARACTERS_FOR_JOURNAL = 100_000
_MODELS = """
select corpus, model, method, task, version, current, lexicon_version, languages, examples, accuracy, scores,
    options, trained_at
from sentidb.models
"""


class ModelVerbs(LexiconVerbs):
    def train(
        self,
        corpus: str,
        method: str = DEFAULT,
        task: str = "binary",
        *,
        predict: bool = True,
        progress: Progress = quietly,
        **options: Unpack[Options],
    ) -> Row:
        """Train and store a model, and score the corpus's reviews with it.

        The result is the model's row of `models`, with `predicted`, the number of reviews scored.
        """
        return self._train(corpus, checked_settings(method, task, options), predict, progress)

    def retrain(self, corpus: str, *, progress: Progress = quietly) -> Rows:
        """Train each of the corpus's models again with its settings, or the default if it has none, and rescore."""
        from sentidb.models.catalogue import current_models

        with self.database.connection() as connection:
            models = current_models(connection, find_corpus(connection, corpus))
        all_settings = [model.settings for model in models] or [Settings()]
        return Rows(self._train(corpus, settings, True, progress) for settings in all_settings)

    def evaluate(
        self,
        corpus: str,
        method: str = DEFAULT,
        task: str = "binary",
        *,
        test: str | None = None,
        folds: int | None = None,
        leave_one_out: bool = False,
        balanced: bool = False,
        progress: Progress = quietly,
        **options: Unpack[Options],
    ) -> Row:
        """Measure a method on another corpus, by folds (five, by default) or by leave-one-out. Stores nothing."""
        from sentidb.models.evaluation import evaluate

        settings = checked_settings(method, task, options)
        with self._job("evaluate", corpus, progress) as job, self.database.snapshot() as connection:
            job = replace(job, connection=connection, corpus=find_corpus(connection, corpus))
            return evaluate(job, settings, test=test, folds=folds, leave_one_out=leave_one_out, balanced=balanced)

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
        opinions: bool = False,
        progress: Progress = quietly,
    ) -> Rows:
        """A row for each text, or for each review in `file`, which is anything that `ingest` reads. Stores nothing.

        The model is the one trained last, of those that fit `method`, `task` and `model`. Where there is none, the
        method `opinions` judges. A row's evidence is up to `evidence` words or phrases, and a third as many
        sentences. Without any, its label is None and its note says why. With `opinions`, a row lists those too.
        """
        from sentidb.api.given_texts import open_texts
        from sentidb.dumps.options import Options as DumpOptions
        from sentidb.languages import LANGUAGES
        from sentidb.models.algorithm import Job
        from sentidb.models.catalogue import find_model
        from sentidb.models.classifying import COLUMNS, Wanted, classify

        if (texts is None) == (file is None):
            raise SentidbError("Give either a text or --file.")
        if evidence < 0:
            raise SentidbError(f"--evidence must be 0 or more, not {evidence}.")
        # Ratings and dates play no part, so a doubt about them must not stop the reading.
        flags = DumpOptions(language, text_column, title_column, rating="none", label="none", date="none")
        with self.database.connection() as connection:
            found = find_model(Job(connection, find_corpus(connection, corpus)), method, task, model)
        if language is not None:
            require("--language", language, list(dict.fromkeys([*LANGUAGES, *found.languages])))
        with (
            open_texts(texts, file, flags, found.languages) as (given, characters),
            self._job(f"classify {characters}", corpus, progress) as job,
        ):
            job = job if characters > _CHARACTERS_FOR_JOURNAL else replace(job, journal=None)
            rows = list(classify(self.database, job, found, given, characters, Wanted(evidence, opinions)))
        # A file's rows lack the cells that were empty.
        own = (*COLUMNS, "opinions") if opinions else COLUMNS
        columns = dict.fromkeys([*own, *(name for row in rows for name in row)])
        return Rows((row if len(row) == len(columns) else columns | row for row in rows), list(columns))

    def predict(self, corpus: str, *, progress: Progress = quietly) -> Rows:
        """Score the stored reviews that lack a prediction, with each current model of the corpus."""
        from sentidb.models import catalogue, training

        with self.database.connection() as connection:
            found = find_corpus(connection, corpus)
            models = catalogue.current_models(connection, found)
        if not models:
            raise catalogue.no_model(found)
        with self._job("predict", corpus, progress) as job:
            return Rows(
                {"model": model.name, "predicted": training.predict(self.database, job, corpus, model)}
                for model in models
            )

    def export_model(
        self,
        corpus: str,
        path: str | os.PathLike[str],
        *,
        method: str | None = None,
        task: str | None = None,
        model: str | None = None,
    ) -> Row:
        """Write the model that `classify` would take to one file, for `sentidb.load_model`."""
        from sentidb.models import catalogue, exported
        from sentidb.models.algorithm import Job

        with self.database.connection() as connection:
            job = Job(connection, find_corpus(connection, corpus))
            found = catalogue.find_model(job, method, task, model)
            exported.write(exported.detached(job, found.name, catalogue.load(job, found)), Path(path).expanduser())
        return {"corpus": corpus, "model": found.name, "path": str(path)}

    def models(self, corpus: str | None = None) -> Rows:
        """The stored versions of all models, or of one corpus's, newest first."""
        if corpus is None:
            return self._select(f"{_MODELS} order by corpus, trained_at desc")
        return self._select(f"{_MODELS} where corpus = %s order by trained_at desc", [self._corpus(corpus).name])

    def estimator(
        self, corpus: str, method: str = DEFAULT, task: str = "binary", **options: Unpack[Options]
    ) -> "ReviewClassifier":
        """A scikit-learn estimator whose samples are the `review_id`s of a corpus. It stores nothing."""
        from sentidb.models.estimator import ReviewClassifier

        checked_settings(method, task, options)
        return ReviewClassifier(self.database, self._corpus(corpus).name, method, task, **options)

    def _require_lexicon(self, corpus: str) -> None:
        """Publish a first lexicon, so that `review_features` shows what the model is trained on."""
        if not any(version["in_use"] for version in self.lexicon.list(corpus)):
            self.lexicon.recompute(corpus)

    @contextmanager
    def _job(self, verb: str, corpus: str, progress: Progress) -> Iterator["Job"]:
        from sentidb.models.algorithm import Job

        with journal(self.home, verb, corpus) as path:
            yield Job(corpus=self._corpus(corpus), journal=path, progress=progress)

    def _train(self, corpus: str, settings: Settings, predict: bool, progress: Progress) -> Row:
        from sentidb.models.training import train

        if settings.reads_published_lexicon:
            self._require_lexicon(corpus)
        with self._job("train", corpus, progress) as job:
            model, predicted = train(self.database, job, corpus, settings, predict)
        (row,) = self._select(f"{_MODELS} where corpus = %s and model = %s", [corpus, model.name])
        return row | {"predicted": predicted}

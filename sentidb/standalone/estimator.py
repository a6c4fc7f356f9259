"""A scikit-learn estimator whose samples are texts."""

import os
from collections.abc import Iterable
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from sentidb.api.given_texts import plain_texts
from sentidb.errors import SentidbError, require
from sentidb.languages import LANGUAGES
from sentidb.models import exported
from sentidb.models.algorithm import Decisions, Job
from sentidb.models.classifier import fit
from sentidb.models.classifying import TextJudge, Wanted, batches
from sentidb.models.estimator import Estimator
from sentidb.models.inputs.examples import Examples
from sentidb.models.inputs.given import Text, documents_of
from sentidb.models.methods import DEFAULT
from sentidb.models.settings import CLASSES, checked_settings
from sentidb.rows import Rows


class TextClassifier(Estimator):
    """`X` is texts. Each one's language is detected, unless `language` says. It needs no database."""

    def __init__(
        self, method: str = DEFAULT, task: str = "binary", *, language: str | None = None, encoder: str | None = None
    ) -> None:
        self.method, self.task, self.language, self.encoder = method, task, language, encoder

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        settings = checked_settings(self.method, self.task, {"encoder": self.encoder})
        if "tags" in settings.reads:
            raise SentidbError(
                f"{self.method} learns only from a corpus. Train it there, and use `sentidb export-model`."
            )
        target = self._target(X, y)
        texts = self._texts(X, list(LANGUAGES))
        documents = documents_of(texts, settings.reads)
        examples = Examples("y", documents, np.arange(len(target)), target, target * (self.task == "stars"))
        known = examples.take(np.isin(documents.language, list(LANGUAGES)))
        self.classifier_ = fit(Job(), settings, known).classifier
        self.model_ = exported.Exported(self.method, self.classifier_, {})
        return self

    def classify(self, texts: str | Iterable[str | None], *, evidence: int = 10, opinions: bool = False) -> Rows:
        """The rows that `Warehouse.classify` gives."""
        check_is_fitted(self)
        judge = TextJudge(self.model_.name, self.classifier_, Job(), self.model_.find_words, Wanted(evidence, opinions))
        given = self._texts([texts] if isinstance(texts, str) else list(texts), self.classifier_.languages)
        return Rows(chain.from_iterable(map(judge.results, batches(given))))

    def _decide(self, X: ArrayLike) -> Decisions:
        check_is_fitted(self)
        classifier = self.classifier_
        parts = [
            classifier.decide(Job(), documents_of(batch, classifier.settings.reads, self.model_.find_words))
            for batch in batches(self._texts(X, classifier.languages))
        ]
        return Decisions(*map(np.concatenate, zip(*parts, strict=True)))

    def _texts(self, X: Any, languages: list[str]) -> list[Text]:
        column = np.asarray(X, dtype=object)
        if column.ndim not in (1, 2) or column.size != len(column):
            raise SentidbError("X must be one column of texts.")
        if self.language is not None:
            require("language", self.language, languages)
        return plain_texts(column.ravel().tolist(), self.language, languages[0])


def load_model(path: str | os.PathLike[str]) -> TextClassifier:
    """A file of `sentidb export-model`, as a fitted estimator."""
    model = exported.read(path)
    settings = model.classifier.settings
    estimator = TextClassifier(settings.method, settings.task, encoder=settings.options.get("encoder"))
    estimator.model_, estimator.classifier_ = model, model.classifier
    estimator.values_ = model.classifier.classes if len(model.classifier.classes) else np.array(CLASSES[settings.task])
    names = [settings.class_name(value) for value in estimator.values_.tolist()]
    estimator.classes_ = estimator.values_ if settings.task == "stars" else np.array(names)
    return estimator

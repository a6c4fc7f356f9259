"""The classifiers as scikit-learn estimators: what all share, and the one whose samples are stored reviews."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from sentidb.errors import NotFoundError, SentidbError
from sentidb.labels import SIGNS
from sentidb.models.algorithm import Decisions, Job
from sentidb.models.arrays import Array, owners
from sentidb.models.classifier import Classifier, fit
from sentidb.models.inputs.examples import Examples, review_rows
from sentidb.models.inputs.stored import read_documents
from sentidb.models.methods import DEFAULT, METHODS
from sentidb.models.settings import CLASSES, Settings, checked_settings
from sentidb.store.corpora import find_corpus, require_analysed
from sentidb.store.database import Database


class Estimator(ClassifierMixin, BaseEstimator):
    """`y` is labels or stars, or any values that sort from negative to positive."""

    method: str
    task: str
    classifier_: Classifier

    def predict(self, X: ArrayLike) -> Array:
        """A sample with no evidence gets the method's guess, as in `evaluate`."""
        value = self._decide(X).value
        classes: Array = self.classes_[np.abs(value[:, None] - self.values_).argmin(axis=1)]
        return classes

    @available_if(lambda self: METHODS[self.method].gives_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Array:
        learned = self._decide(X).probabilities
        shares = learned @ (self.classifier_.classes[:, None] == self.values_)
        probabilities: Array = shares / shares.sum(axis=1, keepdims=True)
        return probabilities

    @available_if(lambda self: self.task == "binary")  # type: ignore[untyped-decorator]
    def decision_function(self, X: ArrayLike) -> Array:
        return self._decide(X).score

    def _decide(self, X: ArrayLike) -> Decisions:
        raise NotImplementedError

    def _target(self, X: ArrayLike, y: ArrayLike) -> Array:
        """Notes the user's classes, and returns the task's class for each sample."""
        check_consistent_length(X, y)
        self.classes_, number = np.unique(column_or_1d(y), return_inverse=True)
        self.values_ = self._values(self.classes_.tolist())
        target: Array = self.values_[number]
        return target

    def _values(self, classes: list[Any]) -> Array:
        known = CLASSES[self.task]
        values = classes if self.task == "stars" else [SIGNS.get(name) for name in classes]
        if set(values) <= set(known):
            return np.array(values, dtype=np.int64)
        if len(classes) == len(known) and not any(isinstance(name, str) for name in classes):
            return np.array(known)
        wanted = ", ".join(map(Settings(task=self.task).class_name, known))
        raise SentidbError(f'The task "{self.task}" takes the classes {wanted}, but y has {classes}.')


class ReviewClassifier(Estimator):
    """`X` is review ids."""

    def __init__(
        self,
        database: Database,
        corpus: str,
        method: str = DEFAULT,
        task: str = "binary",
        *,
        base: str | None = None,
        words: str | Sequence[str] | None = None,
        negation: str | None = None,
        features: str | Sequence[int] | None = None,
        prune: str | None = None,
        weight: str | None = None,
        encoder: str | None = None,
    ) -> None:
        self.database, self.corpus, self.method, self.task = database, corpus, method, task
        self.base, self.words, self.negation = base, words, negation
        self.features, self.prune, self.weight, self.encoder = features, prune, weight, encoder

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        options = self.get_params()
        for name in ("database", "corpus", "method", "task"):
            del options[name]
        settings = checked_settings(self.method, self.task, options)
        target = self._target(X, y)
        # Clones share nothing, so no connection may outlive a call.
        with self.database.connect() as connection:
            job = Job(connection, find_corpus(connection, self.corpus))
            examples = _relabelled(settings, self._stored(job, settings, X), target)
            self.classifier_ = fit(job, settings, examples).classifier
        return self

    def _decide(self, X: ArrayLike) -> Decisions:
        check_is_fitted(self)
        with self.database.connect() as connection:
            job = Job(connection, find_corpus(connection, self.corpus))
            return self.classifier_.decide(job, self._stored(job, self.classifier_.settings, X).documents)

    def _stored(self, job: Job, settings: Settings, review_ids: ArrayLike) -> Examples:
        """These reviews in the order given, with their own classes."""
        given = np.asarray(review_ids)
        if given.dtype.kind not in "iu" or given.size != len(given):
            raise SentidbError("X must be one column of review ids. For texts, use `sentidb.TextClassifier`.")
        connection, corpus = job.database
        require_analysed(corpus)
        ids, order = np.unique(given.ravel().astype(np.int64), return_inverse=True)
        rows = {row[0]: row for row in review_rows(connection, corpus)}
        if missing := set(ids.tolist()) - rows.keys():
            raise NotFoundError(f'"{corpus.name}" has no review {min(missing)}.')
        _, languages, labels, stars = map(np.array, zip(*(rows[number] for number in ids.tolist()), strict=True))
        documents = read_documents(connection, ids, languages, settings.reads).take(order)
        target = stars if settings.task == "stars" else np.array([SIGNS.get(label, np.nan) for label in labels])
        return Examples(corpus.name, documents, ids[order], target[order], stars[order])


def _relabelled(settings: Settings, stored: Examples, target: Array) -> Examples:
    """Where `y` departs from the stored labels, the stored stars and sentence labels must not be learned from."""
    if (stored.target == target).all():
        return replace(stored, target=target)
    if "lexicon" in settings.reads:
        raise SentidbError(f"{settings.method} learns its lexicon from the stored labels, so y must equal them.")
    documents = replace(stored.documents, sign=target[owners(stored.documents.bounds)])
    return replace(stored, documents=documents, target=target, stars=target * (settings.task == "stars"))

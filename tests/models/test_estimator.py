import numpy as np
import pytest
from pytest import approx
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score

from sentidb.errors import NotFoundError, SentidbError
from tests.models.guests import MODELS, rated


@pytest.mark.parametrize(("method", "task"), MODELS)
def test_an_estimator_decides_as_the_stored_model_does(trained, method, task):
    ids, classes = rated(trained, "en", task)
    estimator = clone(trained.estimator("en", method, task))
    with pytest.raises(NotFittedError):
        estimator.predict(ids)
    assert estimator.fit(ids, classes) is estimator
    assert estimator.classes_.tolist() == sorted(set(classes))
    rows = trained.sql(
        "select * from predictions where corpus = 'en' and method = %s and task = %s and label is not null"
        " order by review_id desc",
        [method, task],
    )
    asked = [row["review_id"] for row in rows]
    assert estimator.predict(asked).tolist() == [row["stars" if task == "stars" else "label"] for row in rows]
    assert hasattr(estimator, "predict_proba") == (method == "ngram")
    assert hasattr(estimator, "decision_function") == (task == "binary")
    if method == "ngram":
        likeliest, shown = estimator.predict_proba(asked).max(axis=1), np.array([row["probability"] for row in rows])
        assert (likeliest <= shown + 1e-5).all() if task == "stars" else likeliest == approx(shown, abs=1e-5)
    if task == "binary":
        assert estimator.decision_function(asked) == approx([row["score"] for row in rows], abs=1e-5)


def test_it_works_in_scikit_learns_searches(trained):
    ids, labels = rated(trained, "en")
    column = np.array(ids)[:, None]
    assert cross_val_score(trained.estimator("en"), column, labels, cv=2, scoring="roc_auc").min() > 0.9
    search = GridSearchCV(trained.estimator("en", "rmi"), {"words": ["nouns", "adjectives"]}, cv=2).fit(ids, labels)
    assert search.best_params_ == {"words": "adjectives"}


@pytest.mark.parametrize("method", ["ngram", "rmi"])
def test_it_learns_the_classes_given_and_not_those_stored(trained, method):
    ids, labels = rated(trained, "en")
    opposite = [int(label == "negative") for label in labels]
    assert trained.estimator("en", method).fit(ids, opposite).score(ids, opposite) > 0.9


def test_bad_samples_and_classes(trained):
    ids, labels = rated(trained, "en")
    with pytest.raises(SentidbError, match="one column of review ids"):
        trained.estimator("en").fit(["Nice.", "Bad."], ["positive", "negative"])
    with pytest.raises(NotFoundError, match='"de" has no review'):
        trained.estimator("de").fit(ids, labels)
    with pytest.raises(SentidbError, match="takes the classes negative, positive"):
        trained.estimator("en").fit(ids[:2], ["good", "poor"])
    with pytest.raises(SentidbError, match="y must equal them"):
        trained.estimator("en", "sentence-features").fit(ids, labels[1:] + labels[:1])

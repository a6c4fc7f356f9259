import numpy as np
import pytest
from pytest import approx

from tests.models.guests import load, rated, reviews


@pytest.mark.parametrize("stars", [(2, 4), (2, 4, 4, 4, 4, 4)])
def test_probabilities_are_calibrated(scratch, corpus, stars):
    # With two sentences, the text often leaves the class in doubt.
    load(scratch, corpus, reviews(3000, stars=stars, sentences=2))
    ids, labels = rated(scratch, corpus)
    probability = scratch.estimator(corpus).fit(ids[:1500], labels[:1500]).predict_proba(ids[1500:])[:, 1]
    positive = np.array(labels[1500:]) == "positive"
    assert probability.std() > 0.1
    for quarter in np.array_split(np.argsort(probability), 4):
        assert probability[quarter].mean() == approx(positive[quarter].mean(), abs=0.08)


@pytest.mark.parametrize(
    ("task", "classes"), [("three", ["negative", "neutral", "positive"]), ("stars", list("12345"))]
)
def test_each_class_has_a_probability(trained, task, classes):
    (row,) = trained.classify("en", "The room was lovely. The bed was dirty.", method="ngram", task=task)
    assert list(row["probabilities"]) == classes
    assert sum(row["probabilities"].values()) == approx(1, abs=1e-5)
    assert row["probabilities"][str(row["stars"] or row["label"])] == row["probability"]


@pytest.mark.parametrize(
    ("language", "texts"),
    [("en", ["It was clean.", "It wasn't clean."]), ("de", ["Es war sauber.", "Es war nicht sauber."])],
)
def test_negation_turns_a_word(trained, language, texts):
    assert [row["label"] for row in trained.classify(language, texts)] == ["positive", "negative"]


def test_parts_of_an_unknown_word_count(trained):
    rows = trained.classify("de", ["Ein blitzsauberes Haus.", "Ein schmutziges Haus."], language="de")
    assert [row["label"] for row in rows] == ["positive", "negative"]


@pytest.mark.parametrize("stars", [(3, 4), (4, 5), (1, 2, 3)])
def test_stars_are_learned_from_one_end_of_the_scale(scratch, corpus, stars):
    load(scratch, corpus, reviews(90, stars=stars))
    result = scratch.evaluate(corpus, task="stars", folds=2)
    assert list(result["confusion"]) == list(map(str, stars))
    assert result["accuracy"] > result["majority_baseline"] + 0.1

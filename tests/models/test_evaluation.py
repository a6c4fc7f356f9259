import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics

from sentidb.models.metrics import scores
from sentidb.models.settings import Settings
from tests.models.guests import METHODS, MODELS, load, reviews

LEAST_ACCURACY = {"binary": 0.85, "three": 0.6, "stars": 0.3}


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(("method", "task"), MODELS)
def test_on_another_corpus(trained, language, method, task):
    result = trained.evaluate(language, method, task, test=f"{language}-test")
    confusion = result["confusion"]
    assert result["n"] == sum(sum(row.values()) for row in confusion.values()) == (80 if task == "binary" else 100)
    assert result["accuracy"] == sum(row[name] for name, row in confusion.items()) / result["n"]
    assert result["interval"][0] < result["accuracy"] <= result["interval"][1]
    assert result["accuracy"] >= LEAST_ACCURACY[task]
    assert result["majority_baseline"] == {"binary": 0.5, "three": 0.4, "stars": 0.2}[task]
    assert (result["mae"] is not None) == (task == "stars")


@pytest.fixture(scope="module")
def shuffled(scratch):
    """Each text stands three times, and has words of its own, so that any leak would show."""
    rng = random.Random(0)
    ratings = rng.sample([1, 2, 3, 4, 5] * 60, 300)
    records = []
    for review, rating in zip(reviews(300, sentences=2), ratings, strict=True):
        own = "".join(rng.choices("bdfglmnprst", k=6))
        text = f"{review['text']} It was very {own}ful."
        records += [{"text": copy, "rating": rating} for copy in (text, text, text.replace(" ", "  "))]
    load(scratch, "shuffled", records)
    return scratch


@pytest.mark.parametrize(("method", "task"), MODELS)
def test_shuffled_labels_score_at_chance(shuffled, method, task):
    results = [shuffled.evaluate("shuffled", method, task, folds=3)]
    if method in ("rmi", "pmi"):
        results.append(shuffled.evaluate("shuffled", method, leave_one_out=True, words="all"))
    if method != "sentence-features":
        results.append(shuffled.train("shuffled", method, task, predict=False)["scores"])
    for result in results:
        confusion = np.array([list(row.values()) for row in result["confusion"].values()]) / result["n"]
        by_chance = confusion.sum(axis=0) @ confusion.sum(axis=1)
        # Three standard errors, for 240 different texts.
        assert result["accuracy"] == approx(by_chance, abs=0.1)


def test_the_score_stored_with_sentence_features_owes_nothing_to_the_published_lexicon(shuffled):
    assert shuffled.train("shuffled", "sentence-features", predict=False)["accuracy"] < 0.7


def test_texts_that_are_in_both_corpora_are_not_learned_from(scratch, corpus):
    load(scratch, corpus, reviews(50, stars=(1, 5)))
    load(scratch, f"{corpus}-test", reviews(10, stars=(1, 5)))
    assert scratch.evaluate(corpus, test=f"{corpus}-test")["overlap"] == 10


@pytest.mark.parametrize("method", METHODS)
def test_leave_one_out_counts_texts_with_no_evidence(scratch, corpus, method):
    load(scratch, corpus, [*reviews(8, stars=(1, 5)), {"text": "Xqzt blorf", "rating": 5}])
    scratch.lexicon.recompute(corpus, "en")
    result = scratch.evaluate(corpus, method, leave_one_out=True)
    assert (result["scheme"], result["n"], result["no_evidence"]) == ("leave-one-out", 9, 1)


def test_balanced_takes_equally_many_of_each_class_and_nothing_is_stored(scratch, corpus):
    load(scratch, corpus, reviews(60, stars=(1, 5, 5, 5)))
    result = scratch.evaluate(corpus, "sentence-features", balanced=True)
    assert (result["n"], result["majority_baseline"], result["folds"]) == (30, 0.5, 5)
    assert scratch.evaluate(corpus, "sentence-features", balanced=True) == result
    assert scratch.models(corpus) == scratch.lexicon.list(corpus) == []


@pytest.mark.parametrize("method", ["ngram", "rmi"])
def test_sentences_are_the_examples_where_only_they_have_labels(scratch, corpus, method):
    liked, disliked = (reviews(20, stars=[stars], sentences=2) for stars in (5, 1))
    load(scratch, corpus, [{"pros": a["text"], "cons": b["text"]} for a, b in zip(liked, disliked, strict=True)])
    result = scratch.evaluate(corpus, method)
    assert result["n"] == 80
    assert result["accuracy"] > 0.7
    model = scratch.train(corpus, method)
    assert (model["examples"], model["predicted"]) == (80, 20)


def scored(warehouse, truth, guessed):
    with warehouse.database.connection() as connection:
        return scores(connection, Settings(task="stars"), truth, guessed)


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), min_size=1, max_size=40))
def test_scores_agree_with_scikit_learn(trained, pairs):
    truth, guessed = np.array(pairs).T
    result = scored(trained, truth, guessed)
    assert result["accuracy"] == approx(metrics.accuracy_score(truth, guessed))
    assert result["macro_f1"] == approx(metrics.f1_score(truth, guessed, average="macro"))
    assert result["mae"] == approx(metrics.mean_absolute_error(truth, guessed))
    for name, row in result["confusion"].items():
        assert row == {other: pairs.count((int(name), int(other))) for other in row}


def test_the_interval_is_wilsons(trained):
    def wilson_interval(right, n):
        return tuple(scored(trained, np.ones(n, dtype=int), 1 + (np.arange(n) >= right))["interval"])

    assert wilson_interval(80, 100) == approx((0.7112, 0.8666), abs=1e-4)
    assert wilson_interval(0, 10) == approx((0, 0.2775), abs=1e-4)

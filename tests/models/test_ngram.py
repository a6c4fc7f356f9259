import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from sentidb import TextClassifier
from sentidb.models import algorithm
from sentidb.models.inputs import examples
from sentidb.models.methods.ngram import algorithm as ngram
from sentidb.models.methods.ngram import training as ngram_training
from sentidb.models.methods.ngram.grams import directory_of, locate, sort_keys
from tests.models.guests import load, predictions, rated, reviews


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
    meant = {"negative": ["1", "2"], "neutral": ["3"], "positive": ["4", "5"]}[row["label"]]
    shown = [row["label"]] if task == "three" else meant
    assert row["probability"] == approx(sum(row["probabilities"][name] for name in shown), abs=1e-5)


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


@pytest.mark.parametrize("copies", [(500, 1), (1, 500), (2000, 3), (100, 1), (20, 1)])
def test_a_class_of_many_equal_texts_is_not_forgotten(copies):
    texts, labels = ["good room", "awful room"], ["positive", "negative"]
    model = TextClassifier(language="en").fit(np.repeat(texts, copies), np.repeat(labels, copies))
    common = np.argmax(copies)
    assert model.predict(texts)[common] == labels[common]


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_one_text_with_both_labels_teaches_nothing():
    model = TextClassifier(language="en").fit(["room", "room"], ["positive", "negative"])
    assert model.predict_proba(["room"])[0] == approx([0.5, 0.5], abs=0.01)


def test_the_ways_of_a_large_corpus_give_the_same_results(scratch, corpus, monkeypatch):
    monkeypatch.setattr(ngram_training, "_REGIMES", ngram_training._REGIMES[2:])
    records = reviews(200, stars=(1, 3, 5, None))
    load(scratch, corpus, records)
    assert scratch.train(corpus)["accuracy"] > 0.95
    stored, given = predictions(scratch, corpus), scratch.classify(corpus, file=records)

    monkeypatch.setenv("SENTIDB_WORKERS", "3")
    monkeypatch.setattr(ngram_training, "_TOKENS_AT_ONCE", 500)
    monkeypatch.setattr(algorithm, "_TOKENS_AT_ONCE", 500)
    monkeypatch.setattr(ngram_training, "_TOKENS_IN_THREADS", 0)
    monkeypatch.setattr(ngram, "_MANY_GRAMS", 0)
    assert scratch.classify(corpus, file=records) == given
    scratch.train(corpus)
    assert predictions(scratch, corpus) == stored


def test_a_corpus_that_is_too_large_is_sampled_and_still_scored_whole(scratch, corpus, monkeypatch):
    monkeypatch.setattr(examples, "MOST_EXAMPLES", 20)
    load(scratch, corpus, reviews(50))
    model = scratch.train(corpus)
    assert (model["examples"], model["predicted"]) == (20, 50)


def test_the_sentences_weights_add_up_to_the_log_odds(trained):
    texts = ["The bed was not very clean", "Lovely lovely garden and awful noisy pool", "Excellent"]
    rest = [
        np.log(row["probabilities"]["positive"] / row["probabilities"]["negative"])
        - sum(found["weight"] for found in row["evidence"] if found["kind"] == "sentence")
        for row in trained.classify("en", texts, language="en")
    ]
    # What is left is the intercept.
    assert rest == approx([rest[0]] * 3, abs=0.02)


hashes = st.lists(st.integers(0, 2**64 - 1) | st.integers(0, 9), max_size=50)


@given(hashes, hashes)
def test_keys_are_sorted_and_found(known, others):
    asked = np.array(others + known, dtype=np.uint64)
    assert sort_keys(asked).tolist() == sorted(others + known)
    keys = np.unique(np.array(known, dtype=np.uint64))
    found, places = locate(keys, directory_of(keys), asked)
    assert found.tolist() == [number for number, key in enumerate(others + known) if key in known]
    assert keys[places].tolist() == asked[found].tolist()

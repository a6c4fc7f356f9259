"""Saad and Mathiak's Algorithm 1, against values worked out on paper."""

from itertools import count
from math import log2

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from sentidb.models.algorithm import Job
from sentidb.models.classifier import algorithm, fit
from sentidb.models.inputs.examples import labelled_examples
from sentidb.models.settings import checked_settings
from sentidb.store.corpora import find_corpus
from tests import samples
from tests.models.guests import load

# A sentence, and how often it is positive and negative. Each class has 22.
COUNTS = {
    "Das Zimmer war sauber.": (8, 2),
    "Das Zimmer war schmutzig.": (0, 6),
    "Die Qualität ist hoch.": (6, 0),
    "Die Qualität ist schlecht.": (0, 6),
    "Der Preis ist hoch.": (0, 2),
    "Der Preis ist fair.": (2, 0),
    "Das Bier war kalt.": (5, 0),
    "Die Dusche war kalt.": (0, 6),
    "Wir empfehlen es :)": (1, 0),
}
NUMBERS = count()


def bits(positive, negative, prior=0.5):
    """The score of the positive class less that of the negative. With a noun's prior it is CMI, and else PMI."""
    share = (positive + prior) / (positive + negative + 1)
    return log2(share / prior) - log2((1 - share) / (1 - prior))


@pytest.fixture(scope="module")
def weights(scratch):
    """Gives the words that decided a text under a method, with their weights."""
    records = [
        {"text": text, "label": label}
        for text, sizes in COUNTS.items()
        for label, size in zip(("positive", "negative"), sizes, strict=True)
        for _ in range(size)
    ]
    load(scratch, "saad", records, "de")

    def weights(method, text, **options):
        scratch.train("saad", method, predict=False, **options)
        (row,) = scratch.classify("saad", text, language="de")
        words = {found["text"]: found["weight"] for found in row["evidence"] if found["kind"] == "word"}
        assert row["label"] == (("positive" if sum(words.values()) > 0 else "negative") if words else None)
        return approx(words, abs=1e-4)

    return weights


def test_pmi_adds_up_the_adjectives(weights):
    assert weights("pmi", "Das Bad war sauber, aber das Bett war schmutzig.") == {
        "sauber": bits(8, 2),
        "schmutzig": bits(0, 6),
    }


@pytest.mark.parametrize("method", ["pmi", "rmi"])
def test_negation_swaps_the_scores(weights, method):
    assert weights(method, "Das Bad war nicht sauber.") == {"nicht sauber": bits(2, 8)}
    assert weights(method, "Das Bad war nicht schmutzig.") == {"nicht schmutzig": bits(6, 0)}


def test_rmi_reads_an_ambiguous_adjective_by_its_noun_and_pmi_does_not(weights):
    assert weights("pmi", "Der Preis ist hoch.") == {"hoch": bits(6, 2)}
    assert weights("rmi", "Der Preis ist hoch.") == {"hoch": bits(0, 2)}
    assert weights("rmi", "Eine hohe Qualität.") == {"hohe": bits(6, 0)}
    assert weights("rmi", "Der Preis ist nicht hoch.") == {"nicht hoch": bits(2, 0)}


def test_rmi_falls_back_to_pmi_for_an_unseen_pair(weights):
    assert weights("rmi", "Das Zimmer ist hoch.") == {"hoch": bits(6, 2)}


def test_rmi_keeps_pmi_for_an_adjective_that_is_not_ambiguous(weights):
    assert weights("rmi", "Das Zimmer war sauber.") == {"sauber": bits(8, 2)}


def test_the_corpus_shows_further_ambiguous_adjectives(weights):
    assert weights("pmi", "Das Bier war kalt.") == {"kalt": bits(5, 6)}
    assert weights("rmi", "Das Bier war kalt.") == {"kalt": bits(5, 0, prior=5.5 / 6)}


def test_further_word_classes(weights):
    text = "Wir empfehlen die Dusche :)"
    assert weights("rmi", text) == {}
    assert weights("rmi", text, words="verbs,smileys") == {"empfehlen": bits(1, 0), ":)": bits(1, 0)}
    assert weights("rmi", text, words=["nouns"]) == {"Dusche": bits(0, 6)}


def test_a_negated_word_can_be_a_word_of_its_own(weights):
    assert weights("pmi", "Das Bad war nicht sauber.", negation="separate") == {}


def test_the_weights_are_those_of_the_view_word_stats(trained):
    (word,) = trained.sql("select * from word_stats where corpus = 'en' and lemma = 'dirty' and pos = 'ADJ'")
    (row,) = trained.classify("en", "The bed was dirty.", method="pmi")
    assert row["evidence"][0]["weight"] == approx(word["pmi_positive"] - word["pmi_negative"], abs=1e-4)


def test_dictionary_counts_the_words_of_the_base_and_a_tie_is_no_evidence(trained):
    texts = ["The bed was clean and lovely, but noisy.", "The bed was clean, but noisy."]
    more, tie = trained.classify("en", texts, method="dictionary")
    words = {found["text"]: found["weight"] for found in more["evidence"] if found["kind"] == "word"}
    assert (more["label"], words) == ("positive", {"clean": 1, "lovely": 1, "noisy": -1})
    assert tie["label"] is None


@settings(max_examples=8)
@given(
    st.integers(0, 2**32),
    st.sampled_from(["rmi", "pmi"]),
    st.sampled_from([{}, {"words": "all"}, {"words": "all", "negation": "swap"}]),
)
def test_leave_one_out_equals_training_again(scratch, seed, method, options):
    corpus, chosen = f"left-out-{next(NUMBERS)}", checked_settings(method, "binary", options)
    records = samples.reviews(24, seed)
    repeats = [record | {"id": None, "rating": 1} for record in records[:3]]
    scratch.ingest(records + repeats, corpus, index=False)
    with scratch.database.connection() as connection:
        job = Job(connection, find_corpus(connection, corpus))
        examples = labelled_examples(*job.database, chosen)
        subtracted = algorithm(chosen, job).without_each(examples)
        assert subtracted.informed.any()
        for text in np.unique(examples.fingerprints):
            held = examples.fingerprints == text
            classifier = fit(job, chosen, examples.take(~held)).classifier
            retrained = classifier.decide(job, examples.take(held).documents)
            assert subtracted.score[held] == approx(retrained.score)
            assert subtracted.value[held].tolist() == retrained.value.tolist()

"""Evidence explains the label, and a result keeps what came with its text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.models.guests import MODELS, load, reviews

SIGNS = {"positive": 1, "negative": -1}


def phrases(row):
    return [found["text"] for found in row["evidence"] if found["kind"] == "word"]


@pytest.mark.parametrize(("method", "task"), [*MODELS, ("opinions", "binary")])
@settings(max_examples=4)
@given(seed=st.integers(0, 99), most=st.integers(1, 10))
def test_what_is_shown_leads_with_the_labels_side_and_sums_to_it(trained, method, task, seed, most):
    texts = [review["text"] for review in reviews(20, seed, stars=(2, 3, 4), sentences=9)]
    for row in trained.classify("en", texts, method=method, task=task, evidence=most):
        assert len(phrases(row)) <= most
        for kind in ("word", "sentence"):
            weights = [found["weight"] for found in row["evidence"] if found["kind"] == kind]
            if weights and row["label"] in SIGNS:
                assert min(SIGNS[row["label"]] * weights[0], SIGNS[row["label"]] * sum(weights)) > 0


@pytest.mark.parametrize("method", ["ngram", "rmi", "opinions"])
@pytest.mark.parametrize(
    ("language", "text", "phrase"),
    [
        ("en", "The room was not clean.", "not clean"),
        ("en", "The room wasn't very clean.", "wasn't very clean"),
        ("de", "Das Zimmer war nicht sauber.", "nicht sauber"),
    ],
)
def test_a_negated_word_is_shown_with_its_negator(trained, method, language, text, phrase):
    (row,) = trained.classify(language, text, method=method, language=language)
    assert row["label"] == "negative"
    assert phrase in phrases(row)[0]


def test_no_function_word_is_shown_alone(trained):
    shown = {
        phrase.lower()
        for row in trained.classify("en", [review["text"] for review in reviews(30, 5)], evidence=50)
        for phrase in phrases(row)
    }
    assert shown
    assert not shown & {"the", "was", "we", "our", "."}


def test_nonsense_that_shares_some_letters_with_a_word_is_no_evidence(trained):
    # "irty" is in "dirty", and "love" in "lovely".
    assert [row["label"] for row in trained.classify("en", ["asdfgh qwirty", "xloveq"], language="en")] == [None] * 2


def test_without_a_model_opinions_judge_in_either_language(trained):
    texts = ["The room was not clean and the staff were not friendly", "Das Personal war sehr freundlich.", "Tuesday."]
    rows = trained.classify("en-test", texts, opinions=True)
    assert [(row["model"], row["label"]) for row in rows] == [
        ("opinions", label) for label in ("negative", "positive", None)
    ]
    assert [(opinion["aspect"], opinion["expression"]) for opinion in rows[0]["opinions"]] == [
        ("room", "not clean"),
        ("staff", "not friendly"),
    ]
    assert all(texts[0][opinion["start"] : opinion["end"]] == opinion["text"] for opinion in rows[0]["opinions"])


def test_opinions_judge_stored_and_given_texts_alike(scratch, corpus):
    records = reviews(40, stars=(2, 3, 4))
    load(scratch, corpus, records)
    assert scratch.train(corpus, "opinions")["predicted"] == 40
    stored = scratch.sql("select score from predictions where corpus = %s order by review_id", [corpus])
    assert [row["score"] for row in scratch.classify(corpus, file=records)] == [row["score"] for row in stored]


def test_a_sentences_own_label_does_not_leak_into_its_evaluation(scratch, corpus):
    load(scratch, corpus, [{"pros": f"Room {number}", "cons": f"Floor {number}"} for number in range(10)])
    assert scratch.evaluate(corpus, "opinions")["no_evidence"] == 20


def test_a_files_other_columns_are_kept(trained, tmp_path):
    path = tmp_path / "tickets.csv"
    path.write_text("ticket_id,product,comment,score,team\nT1,Lamp,It was lovely.,9,\nT2,Desk,,3,north\n")
    rows = trained.classify("en", file=path, text_column="comment")
    assert [[row[name] for name in ("ticket_id", "product", "file_score", "team", "label")] for row in rows] == [
        ["T1", "Lamp", "9", None, "positive"],
        ["T2", "Desk", "3", "north", None],
    ]
    assert all(row.keys() == set(rows.columns) for row in rows)

"""What holds for every method, task and language."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tests.models.guests import BAD, GOOD, METHODS, MODELS, NOUNS, PLAIN, load, predictions, reviews

every_model = pytest.mark.parametrize(("method", "task"), MODELS)
every_method = pytest.mark.parametrize("method", METHODS)
both_languages = pytest.mark.parametrize("language", ["en", "de"])

PIECES = [*GOOD["en"], *BAD["en"], *NOUNS["en"], "The", "was", "not", "isn't", "would", "DIRTY", "Zimmer", "café"]
PIECES += [".", "!", ",", ":)", "😡", "<br />", "&amp;", "\n\n", "cle\u00adan", "“", "4.5", "\x00"]
odd_texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=30).map(" ".join)


def said(language, adjectives):
    return " ".join(
        PLAIN[language][0].format(n=noun, a=adjective)
        for noun, adjective in zip(NOUNS[language], 2 * adjectives[language][:3], strict=False)
    )


def assert_agree(stored, records, rows):
    assert len(rows) == len(records)
    for record, row in zip(records, rows, strict=True):
        expected = stored[record["id"]]
        assert {name: row[name] for name in expected} == approx(expected, abs=2e-6), record


@both_languages
@every_model
def test_praise_and_blame_are_told_apart_and_explained(trained, language, method, task):
    texts = [said(language, GOOD), said(language, BAD)]
    rows = trained.classify(language, texts, method=method, task=task)
    for row, text, label, sign, adjectives in zip(
        rows, texts, ["positive", "negative"], [1, -1], [GOOD, BAD], strict=True
    ):
        assert (row["label"], row["language"], row["model"]) == (label, language, f"{method}-{task}-1")
        assert 0 < sign * row["score"] <= 1
        assert (row["stars"] is not None) == (task == "stars")
        assert (row["probability"] is not None) == (method == "ngram")
        assert {found["kind"] for found in row["evidence"]} == {"word", "sentence"}
        assert all(text[found["start"] : found["end"]] == found["text"] for found in row["evidence"])
        assert set(row["evidence"][0]["text"].split()) & set(adjectives[language])
        assert sign * row["evidence"][0]["weight"] > 0


@both_languages
@every_model
def test_a_stored_review_and_the_same_text_agree(trained, language, method, task):
    records = reviews(60, 0, language, stars=(1, 2, 3, 4, 5, None))
    rows = trained.classify(language, file=records, method=method, task=task)
    assert_agree(predictions(trained, language, method, task), records, rows)


@pytest.fixture(scope="module")
def growing(scratch):
    load(scratch, "growing", reviews(60), id="id")
    scratch.lexicon.recompute("growing", "en")
    for method in METHODS:
        scratch.train("growing", method)
    return scratch


@settings(max_examples=10)
@given(st.lists(st.tuples(st.none() | odd_texts, odd_texts), min_size=1, max_size=8))
def test_odd_texts_get_the_same_result_before_and_after_they_are_stored(growing, texts):
    records = [{"id": f"odd-{number}", "title": title, "text": text} for number, (title, text) in enumerate(texts)]
    records.append({"id": "plain", "title": None, "text": "The bed was clean."})
    columns = {"text_column": "text", "title_column": "title", "language": "en"}
    given = {method: growing.classify("growing", file=records, method=method, **columns) for method in METHODS}
    growing.delete("growing", external_ids=[record["id"] for record in records])
    load(growing, "growing", records, id="id", text="text", title="title")
    growing.predict("growing")
    for method, rows in given.items():
        stored = predictions(growing, "growing", method)
        set_aside = {record["id"]: {"label": None} for record in records}
        assert_agree(set_aside | stored, records, rows)


@every_method
@settings(max_examples=15)
@given(texts=st.lists(odd_texts | st.text(max_size=40), min_size=1, max_size=4))
def test_a_result_is_well_formed_and_independent_of_the_other_texts(trained, method, texts):
    together = trained.classify("en", texts, method=method, language="en")
    (alone,) = trained.classify("en", texts[-1], method=method, language="en")
    assert together[-1]["label"] == alone["label"]
    assert together[-1]["score"] == approx(alone["score"], abs=2e-6)
    for row in together:
        assert (row["label"] is None) == (row["score"] is None) == (row["note"] is not None)
        assert row["label"] is None or 0 <= row["score"] * (1 if row["label"] == "positive" else -1) <= 1
        for found in row["evidence"]:
            assert found["text"] == row["text"][found["start"] : found["end"]] != ""


@every_model
def test_a_text_with_no_evidence_says_so(trained, method, task):
    rows = trained.classify("en", ["", None, " \n", "?!", "Xqzt blorf."], method=method, task=task, language="en")
    assert [(row["label"], row["score"], row["evidence"]) for row in rows] == [(None, None, [])] * 5
    assert all(row["note"].startswith("no evidence") for row in rows)


@every_method
def test_a_text_in_a_language_that_the_model_lacks_says_so(trained, method):
    (row,) = trained.classify("en", said("de", GOOD), method=method)
    assert row["label"] is None
    assert "seems to be in de" in row["note"]


@every_method
def test_one_model_serves_a_corpus_of_both_languages(scratch, corpus, method):
    scratch.ingest(reviews(40, 0, "en") + reviews(40, 1, "de"), corpus, index=False)
    assert sorted(scratch.train(corpus, method)["languages"]) == ["de", "en"]
    rows = scratch.classify(corpus, [said(language, side) for language in ("en", "de") for side in (GOOD, BAD)])
    assert [row["label"] for row in rows] == ["positive", "negative"] * 2


@every_method
def test_one_review_of_each_class_is_enough(scratch, corpus, method):
    texts = [said("en", GOOD), said("en", BAD)]
    load(scratch, corpus, [{"text": text, "rating": rating} for text, rating in zip(texts, [5, 1], strict=True)])
    scratch.lexicon.recompute(corpus, "en")
    scratch.train(corpus, method)
    assert [row["label"] for row in scratch.classify(corpus, texts)] == ["positive", "negative"]


@every_method
def test_a_class_of_one_in_twenty_is_still_found(scratch, corpus, method):
    load(scratch, corpus, reviews(300, stars=[1] + 19 * [5]))
    result = scratch.evaluate(corpus, method, folds=3)
    assert result["majority_baseline"] == 0.95
    assert result["confusion"]["negative"]["negative"] >= 11
    assert result["accuracy"] > 0.95


@pytest.mark.parametrize("method", METHODS[:2])
def test_only_the_stars_that_occur_are_given(scratch, corpus, method):
    load(scratch, corpus, reviews(30, stars=(1, 3, 5)))
    assert list(scratch.evaluate(corpus, method, "stars", folds=2)["confusion"]) == ["1", "3", "5"]


def test_evidence_points_into_the_text_as_it_came_and_is_limited(trained):
    record = {"title": "Awful", "text": "<b>Tea &amp; cake.</b><br />The bed was dir\u00adty."}
    (row,) = trained.classify("en", file=[record], method="pmi")
    words = {(found["field"], found["text"]) for found in row["evidence"] if found["kind"] == "word"}
    assert words == {("title", "Awful"), ("text", "dir\u00adty")}
    for most, kinds in ((0, []), (3, ["word", "word", "word", "sentence"])):
        (row,) = trained.classify("en", said("en", BAD), evidence=most)
        assert (row["label"], [found["kind"] for found in row["evidence"]]) == ("negative", kinds)

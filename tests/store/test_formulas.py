"""Worked values, and the views against a count by brute force."""

import math
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import samples

CLASSES = ("positive", "negative")


@pytest.fixture(scope="module")
def shared(new_warehouse):
    with new_warehouse() as warehouse:
        yield warehouse


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ("pmi(80, 20, 500, 500)", 0.6727),
        ("pmi(20, 80, 500, 500)", -1.3007),
        ("pmi(90, 10, 900, 100)", 0),
        ("cmi(8, 2, 50, 50, 500, 500)", 0.6280),
        ("cmi(1, 9, 50, 50, 500, 500)", -1.8745),
        ("delta_tfidf(80, 20, 100, 500, 500)", 3.1083),
        ("delta_tfidf(90, 10, 100, 900, 100)", 0),
        ("delta_tfidf(45, 10, 55, 900, 100)", -1.9541),
        ("log_odds_z(80, 20, 10000, 10000)", 5.5534),
        ("log_odds_z(1, 0, 10000, 10000)", 0.6728),
        ("log_odds_z(9, 1, 90000, 10000)", 0),
    ],
)
def test_worked_values(shared, call, value):
    assert shared.sql(f"select sentidb.{call} as value")[0]["value"] == pytest.approx(value, abs=5e-5)


@given(st.lists(st.integers(0, 3) | st.integers(0, 10**9), min_size=6, max_size=6))
def test_no_formula_fails_on_counts_that_do_not_fit_together(shared, counts):
    formulas = shared.sql(
        "select proname, pronargs from pg_proc where pronamespace = 'sentidb'::regnamespace"
        " and 'float8'::regtype = all(proargtypes) and prorettype = 'float8'::regtype and proname <> 'information'"
    )
    calls = [f"sentidb.{row['proname']}({', '.join(map(str, counts[: row['pronargs']]))})" for row in formulas]
    assert len(calls) > 10
    for value in shared.sql(f"select {', '.join(calls)}")[0].values():
        assert value is None or math.isfinite(value)


def test_a_condition_on_a_score_holds_beside_a_much_smaller_language(shared):
    english = [{"text": "A great room. " * 20, "rating": 5}, {"text": "A dirty room. " * 20, "rating": 1}]
    shared.ingest(english, "uneven", language="en")
    shared.ingest([{"text": "Gut.", "rating": 5}, {"text": "Schlecht.", "rating": 1}], "uneven", language="de")
    found = shared.sql("select lemma from word_stats where corpus = 'uneven' and log_odds_z > 2 order by log_odds_z")
    assert [row["lemma"] for row in found] == ["great"]


def test_scores_are_null_while_a_class_is_empty(shared):
    shared.ingest([{"text": "A great room.", "rating": 5}], "one class", language="en")
    (word,) = shared.sql("select * from word_stats where corpus = 'one class' and lemma = 'great'")
    assert word["tf_positive"] == 1
    assert [word[name] for name in ("pmi_positive", "pmi_negative", "delta_tfidf", "log_odds_z")] == [None] * 4
    (pair,) = shared.sql("select * from pair_stats where corpus = 'one class'")
    assert (pair["adjective"], pair["noun"], pair["cmi_positive"]) == ("great", "room", None)


def test_a_review_with_liked_and_disliked_parts_is_two_documents(shared):
    row = {"liked": "The room was great. A quiet room.", "disliked": "The room was cold.", "rating": 3}
    shared.ingest([row], "parts", language="en")
    (room,) = shared.sql("select * from word_stats where corpus = 'parts' and lemma = 'room'")
    assert (room["tf_positive"], room["tf_negative"], room["df"]) == (2, 1, 2)
    labels = shared.sql("select sentence_no, label, source from labels where corpus = 'parts' order by 1 nulls first")
    assert [tuple(label.values()) for label in labels] == [
        (None, "neutral", "rating"),
        (1, "positive", "sentence"),
        (2, "positive", "sentence"),
        (3, "negative", "sentence"),
    ]


def expected_scores(tokens):
    """Each statistic straight from its definition, for the tokens of one language."""

    def count(key, *unit):
        distinct = {(key(t), t["label"], *(t[name] for name in unit)) for t in tokens}
        return Counter(entry[:2] for entry in distinct)

    def word(token):
        return token["lemma"], token["pos"]

    units = [("review_id", "sentence_no", "position"), ("review_id", "sentence_no"), ("review_id",)]
    tf, sentences, df = (count(word, *unit) for unit in units)
    all_tokens, all_sentences, documents = ({c: count(lambda _: 0, *unit)[0, c] for c in CLASSES} for unit in units)
    both = all(documents.values())

    def share(counts, key, c, prior):
        return (counts[key, c] + prior) / (sum(counts[key, other] for other in CLASSES) + 1)

    def prior(c):
        return all_sentences[c] / sum(all_sentences.values())

    words = {}
    for w in {word(token) for token in tokens}:
        words[w] = row = {"df": sum(df[w, c] for c in CLASSES)}
        for c in CLASSES:
            row[f"tf_{c}"], row[f"sentences_{c}"] = tf[w, c], sentences[w, c]
            row[f"negated_{c}"] = sum(t["negated"] for t in tokens if (word(t), t["label"]) == (w, c))
            row[f"pmi_{c}"] = math.log2(share(sentences, w, c, prior(c)) / prior(c)) if both else None
        if both:
            n = sum(documents.values())
            scaled = [math.log(n / (2 * documents[c]) * tf[w, c] + 1) for c in CLASSES]
            row["delta_tfidf"] = (scaled[0] - scaled[1]) * math.log(n / row["df"])
            s = {c: all_tokens[c] / len(tokens) for c in CLASSES}
            odds = [(tf[w, c] + s[c]) / (all_tokens[c] - tf[w, c] + s[c]) for c in CLASSES]
            row["log_odds_z"] = math.log(odds[0] / odds[1]) / math.sqrt(sum(1 / (tf[w, c] + s[c]) for c in CLASSES))

    paired = count(lambda t: (t["lemma"], t["noun"]), *units[1])
    pairs = {}
    for pair in {key for key, _ in paired if key[1]}:
        pairs[pair] = row = {}
        for c in CLASSES:
            row[f"sentences_{c}"] = paired[pair, c]
            if both:
                given_noun = share(sentences, (pair[1], "NOUN"), c, prior(c))
                row[f"cmi_{c}"] = math.log2(share(paired, pair, c, given_noun) / given_noun)
    return words, pairs


@settings(max_examples=15)
@given(samples.corpora)
def test_views_equal_a_brute_force_count(shared, records):
    shared.ingest(records[::2], "generated", index=False)
    shared.ingest(records, "generated", index=False)
    for language in ("en", "de"):
        where = "where corpus = 'generated' and language = %s"
        tokens = shared.sql(
            "select t.*, s.label from tokens as t join sentences as s using (corpus, review_id, sentence_no)"
            f" join reviews using (corpus, review_id) {where} and s.label in ('positive', 'negative')",
            [language],
        )
        views = [("word_stats", "lemma", "pos"), ("pair_stats", "adjective", "noun")]
        for (view, first, second), expected in zip(views, expected_scores(tokens), strict=True):
            rows = {(row[first], row[second]): row for row in shared.sql(f"select * from {view} {where}", [language])}
            assert rows.keys() == expected.keys()
            for key, values in expected.items():
                assert {name: rows[key][name] for name in values} == pytest.approx(values)
    shared.delete("generated", everything=True)

"""The index counts what SQL and a scan of the tokens count."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentidb.index.checking import index_problems
from tests.index.scan import probes, read_sentences
from tests.samples import reviews

LABELS = ("positive", "negative", "neutral", "unrated")


def assert_as_scanned(warehouse, corpus, sentences, probe):
    matches = [sentence for sentence in sentences if probe.test(sentence)]
    labels = Counter(sentence["label"] for sentence in matches)
    found = warehouse.search(corpus, probe.text, limit=5)
    assert [found[name] for name in ("sentences", *LABELS)] == [
        len(matches),
        *(labels[name] for name in LABELS),
    ]
    shown = {(hit["review_id"], hit["sentence_no"]) for hit in found["hits"]}
    assert len(shown) == min(5, len(matches))
    assert shown <= {(sentence["review_id"], sentence["sentence_no"]) for sentence in matches}


def assert_as_in_word_stats(warehouse, corpus, limit=None):
    for row in warehouse.sql("select * from word_stats where corpus = %s and lemma ~ '^\\w+$'", [corpus])[:limit]:
        found = warehouse.search(corpus, f"lemma:{row['lemma']}/{row['pos']}", limit=0, language=row["language"])
        assert (found["positive"], found["negative"]) == (
            row["sentences_positive"],
            row["sentences_negative"],
        )
        for score in ("pmi_positive", "pmi_negative", "delta_tfidf"):
            assert found[score] == row[score]


@pytest.fixture(scope="module")
def scanned(stays):
    return read_sentences(stays, "stays")


@settings(max_examples=300)
@given(probe=probes)
def test_generated_queries_count_as_a_scan_does(stays, scanned, probe):
    assert_as_scanned(stays, "stays", scanned, probe)


@given(probe=probes, condition=probes)
def test_a_condition_is_counted_alone_and_with_the_query(stays, scanned, probe, condition):
    found = stays.search("stays", probe.text, given=condition.text, limit=0)
    assert found["sentences"] == sum(bool(probe.test(sentence)) for sentence in scanned)
    assert found["given"]["sentences"] == sum(bool(condition.test(sentence)) for sentence in scanned)
    assert found["both"]["sentences"] == sum(bool(probe.test(s) and condition.test(s)) for s in scanned)


steps = st.one_of(
    st.tuples(st.just("load"), st.integers(1, 60), st.integers(0, 9)),
    st.tuples(st.just("delete"), st.integers(0, 20), st.integers(1, 9)),
)


@settings(max_examples=6)
@given(history=st.lists(steps, min_size=3, max_size=5), queries=st.lists(probes, min_size=3, max_size=3))
def test_counts_stay_right_through_loads_edits_and_deletions(stays, history, queries):
    stays.ingest(reviews(50), "changing", id="id")
    for action, number, other in history:
        if action == "load":
            stays.ingest(reviews(number, seed=other), "changing", id="id", index=other % 2 == 0)
        else:
            stays.delete("changing", external_ids=range(number, 60, other))
        sentences = read_sentences(stays, "changing")
        for probe in queries:
            assert_as_scanned(stays, "changing", sentences, probe)
    assert_as_in_word_stats(stays, "changing", limit=8)
    assert index_problems(stays.database, stays._corpus("changing")) == []
    stays.delete("changing", everything=True)


def test_every_word_scores_as_in_word_stats(stays):
    assert_as_in_word_stats(stays, "stays")


@pytest.mark.parametrize(("word", "language"), [("dirty", "en"), ("Zimmer", "de")])
def test_a_plain_word_is_scored_against_its_own_language(stays, word, language):
    [row] = stays.sql("select * from word_stats where corpus = 'stays' and lemma = lower(%s)", [word])
    found = stays.search("stays", word)
    assert found["language"] == language
    assert (found["pmi_negative"], found["delta_tfidf"]) == (row["pmi_negative"], row["delta_tfidf"])


def test_matches_in_both_languages_are_all_counted_and_scored_apart(stays):
    found = stays.search("stays", "dirty OR Zimmer")
    alone = [stays.search("stays", word)["languages"][0] for word in ("dirty", "Zimmer")]
    assert found["languages"] == alone
    assert found["sentences"] == sum(part["sentences"] for part in alone)
    assert found["pmi_positive"] == alone[0]["pmi_positive"]


def test_a_pair_given_its_noun_scores_as_in_pair_stats(stays):
    rows = stays.sql("select * from pair_stats where corpus = 'stays'")
    assert len(rows) > 50
    for row in rows:
        pair, noun = f"pair:{row['adjective']}/{row['noun']}", f"lemma:{row['noun']}/NOUN"
        found = stays.search("stays", pair, given=noun, limit=0)
        assert (found["positive"], found["negative"]) == (
            row["sentences_positive"],
            row["sentences_negative"],
        )
        assert (found["cmi_positive"], found["cmi_negative"]) == (row["cmi_positive"], row["cmi_negative"])


def test_collocates_count_as_a_scan_does(stays, scanned):
    rows = stays.collocates("stays", "pool", limit=100)
    assert {row["label"] for row in rows} == {"positive", "negative"}
    for row in rows:
        words = [{(t["lemma"], t["pos"]) for t in s["tokens"]} for s in scanned if s["label"] == row["label"]]
        both = [held for held in words if (row["lemma"], row["pos"]) in held and "pool" in dict(held)]
        assert row["lemma"] != "pool"
        assert row["sentences"] == len(both)


def test_concordances_have_the_sentences_that_the_statistics_count(stays):
    for view, statistics, key in (
        ("concordance", "word_stats", "language, lemma, pos"),
        ("pair_concordance", "pair_stats", "language, adjective, noun"),
    ):
        listed = stays.sql(
            f"select {key}, count(*) filter (where label = 'positive') as sentences_positive,"
            f" count(*) filter (where label = 'negative') as sentences_negative from {view}"
            f" where corpus = 'stays' and label in ('positive', 'negative') group by {key} order by {key}"
        )
        counted = f"select {key}, sentences_positive, sentences_negative from {statistics} where corpus = 'stays'"
        assert listed
        assert listed == stays.sql(f"{counted} order by {key}")


def test_a_search_for_no_hits_does_not_say_that_it_found_nothing(stays):
    assert stays.ask("search", "stays", query="room", count=0).notes == []
    assert "Nothing found" in stays.ask("search", "stays", query="zebra", count=0).notes[0]

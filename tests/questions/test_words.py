from datetime import date

import pytest

from sentidb import NotFoundError, SentidbError
from sentidb.questions.slices import Slice

HARBOUR = Slice(item="Harbour")


def end(rows, side, language="en"):
    return [row["lemma"] for row in rows if (row["side"], row["language"]) == (side, language)]


@pytest.mark.parametrize("measure", ["log_odds_z", "delta_tfidf", "pmi"])
def test_words_gives_both_ends_of_each_language(stays, measure):
    rows = stays.words("stays", measure=measure, count=15)
    assert {"friendly", "clean", "great"} <= set(end(rows, "positive"))
    assert {"rude", "dirty"} <= set(end(rows, "negative"))
    assert "freundlich" in end(rows, "positive", "de")
    assert "unfreundlich" in end(rows, "negative", "de")
    assert {row["pos"] for row in rows} <= {"ADJ", "ADV", "NOUN", "VERB"}
    assert stays.sql(rows.sql) == rows


def test_words_takes_classes_a_language_a_count_and_a_slice(stays):
    rows = stays.words("stays", pos="adj", language="en", count=2)
    assert [(row["side"], row["pos"]) for row in rows] == [("positive", "ADJ")] * 2 + [("negative", "ADJ")] * 2
    assert "not" in end(stays.words("stays", pos="all"), "negative")
    assert {row["language"] for row in stays.words("stays", Slice(item="Adler"))} == {"de"}
    with pytest.raises(SentidbError, match="pos must be one of"):
        stays.words("stays", pos="adjective")


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [("ROOMS", "room"), (" Friendly ", "friendly"), ("FRÜHSTÜCK", "frühstück"), ("sat", "sit")],
)
def test_a_word_is_found_in_any_case_and_inflection(stays, typed, lemma):
    assert stays.word("stays", typed).lemma == lemma


def test_an_unknown_word_is_an_error(stays):
    with pytest.raises(NotFoundError, match="submarine"):
        stays.word("stays", "submarine")


def test_a_word_has_scores_pairs_a_trend_and_quotes(stays):
    report = stays.word("stays", "high", count=3)
    assert report.scores == stays.sql("select * from word_stats where corpus = 'stays' and lemma = 'high'")
    assert [(row["noun"], row["sentences_positive"] > 0) for row in report.pairs] == [
        ("quality", True),
        ("price", False),
    ]
    assert len(report.trend) == 6
    assert ["high" in row["forms"] for row in report.quotes] == [True] * 3
    assert report.quotes[0]["day"] == date(2024, 6, 25)


def test_a_trend_counts_reviews_in_the_words_language(stays):
    rows = stays.trend("stays", "terrible", period="quarter")
    assert [(row["start"].month, row["reviews"], row["mentions"]) for row in rows] == [
        (1, 72, 0),
        (4, 72, 12),
    ]
    assert all(row["share_low"] - 1e-9 <= row["share"] < row["share_high"] for row in rows)
    assert [row["share"] for row in stays.trend("stays", "terrible", HARBOUR, period="quarter")] == [0, 0.5]


def test_a_trend_is_sampled_only_when_asked(stays):
    def counted(**sample):
        return sum(row["counted"] for row in stays.trend("stays", "the", since="2024-03", language="en", **sample))

    assert (counted(), counted(sample=40)) == (96, 40)


def test_the_trend_of_ratings(stays):
    (row,) = stays.trend("stays", within=HARBOUR, period="year")
    assert [row[name] for name in ("positive", "neutral", "negative", "stars")] == [24, 6, 18, 3.125]


def test_compare_finds_what_sets_a_slice_apart(stays):
    rows = stays.compare("stays", HARBOUR, count=3)
    assert set(end(rows, "a")) == {"terrace", "sit", "terrible"}
    assert all(row["g2"] > 10 and row["sentences_b"] == 0 for row in rows if row["side"] == "a")
    assert end(stays.compare("stays", Slice(item="Park"), HARBOUR, count=3), "b") == end(rows, "a")
    with pytest.raises(SentidbError, match="with item"):
        stays.compare("stays", Slice())


def test_flips(stays):
    (row,) = stays.flips("stays")
    assert (row["adjective"], row["positive_with"], row["negative_with"]) == ("high", ["quality"], ["price"])


def test_differences_between_corpora(stays):
    texts = ["The plot was dirty.", "The actor was friendly.", "The film was great.", "The film was rude."]
    films = [{"text": texts[n % 4], "rating": 1 if n % 2 else 5, "author": str(n)} for n in range(40)]
    stays.ingest(films, corpus="films", language="en")
    rows = stays.differences("stays", "films", pos="ADJ")
    assert {row["lemma"]: row["z_a"] > 0 for row in rows} == {"dirty": False, "friendly": True}


def test_phrases_are_spelt_as_written_and_stop_at_punctuation(stays):
    rows = {row["phrase"]: row for row in stays.phrases("stays", count=500)}
    assert (rows["front desk"]["uses"], rows["front desk"]["negative"]) == (18, 18)
    assert {"not comfortable", "staff were friendly", "leckeres Frühstück"} <= rows.keys()
    assert not any("." in phrase or phrase.startswith("the ") for phrase in rows)
    assert stays.phrases("stays", Slice(sample=50))[0]["counted"] == 50


@pytest.mark.parametrize("min_words", [2, 3, 4])
def test_the_commonest_phrases_are_the_first_of_all_phrases(stays, min_words):
    everything = stays.sql("select * from phrases('stays', top => null, min_words => %s)", [min_words])
    assert min(len(row["phrase"].split()) for row in everything) == min_words
    for count in (1, 4):
        assert stays.phrases("stays", count=count, min_words=min_words) == everything[:count]


def test_monthly_counts_are_the_same_in_bulk(stays):
    query = "select * from {} where corpus = 'stays' order by language, item, month, label, lemma, pos"
    assert stays.sql(query.format("monthly_lemma_counts")) == stays.sql(query.format("monthly_word_counts"))


def test_monthly_counts_add_up_to_the_running_counts(stays):
    summed = stays.sql(
        "select lemma, pos, sum(tokens) as tf, sum(sentences) as sentences, sum(documents) as df,"
        " sum(negated) as n from monthly_word_counts"
        " where corpus = 'stays' and label = 'negative' group by language, 1, 2 order by 1, 2, 3"
    )
    assert summed == stays.sql(
        "select lemma, pos, tf_negative as tf, sentences_negative as sentences, df_negative as df,"
        " negated_negative as n from word_stats where corpus = 'stays' and tf_negative > 0 order by 1, 2, 3"
    )
    totals = "select sum(tokens) as tokens, sum(sentences) as sentences from {} where corpus = 'stays'"
    assert stays.sql(totals.format("monthly_totals")) == stays.sql(totals.format("corpora"))


def test_a_stray_review_in_another_language_is_ranked_only_when_asked(stays):
    many = [{"text": ("Bad.", "Good.")[n % 2], "rating": (1, 5)[n % 2]} for n in range(300)]
    stays.ingest(many, corpus="strays", language="en")
    few = [{"text": "Das ist schön.", "rating": 5}, {"text": "Das ist schlecht.", "rating": 1}]
    stays.ingest(few, corpus="strays", language="de")
    assert {row["language"] for row in stays.words("strays")} == {"en"}
    assert end(stays.words("strays", language="de"), "positive", "de") == ["schön"]


def test_an_inflection_that_no_review_has_is_found(stays):
    assert stays.lemma("stays", "Frühstücken") == "frühstück"
    with pytest.raises(NotFoundError, match="use search"):
        stays.lemma("stays", "front desk")


@pytest.mark.parametrize("verb", ["aspects", "phrases", "flips", "words"])
def test_an_unknown_language_is_an_error(stays, verb):
    with pytest.raises(SentidbError, match="language must be"):
        getattr(stays, verb)("stays", language="english")

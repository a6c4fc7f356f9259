import pytest

from sentidb import NotFoundError
from sentidb.questions.slices import Slice
from tests.questions.stays import english, load

NOW = Slice(item="Harbour", period="2024-Q2")


def by_aspect(rows):
    return {row["aspect"]: row for row in rows}


def test_sentiment_comes_from_what_is_said_and_not_from_the_stars(stays):
    breakfast = by_aspect(stays.aspects("stays", Slice(item="Park", label="negative")))["breakfast"]
    assert (breakfast["mentions"], breakfast["sentiment"], breakfast["praise"]) == (6, 1, ["delicious"])


def test_negation_and_the_noun_decide(stays):
    aspects = by_aspect(stays.aspects("stays"))
    assert (aspects["bed"]["sentiment"], aspects["bed"]["criticism"]) == (-1, ["not comfortable"])
    assert (aspects["quality"]["praise"], aspects["price"]["criticism"]) == (["high"], ["high"])
    assert (aspects["front desk"]["mentions"], aspects["front desk"]["sentiment"]) == (18, None)
    assert aspects["personal"]["criticism"] == ["unfreundlich"]


def test_unrated_reviews_have_aspects(stays):
    unrated = [{"text": review["text"], "author": review["author"]} for review in english()]
    stays.ingest(unrated, corpus="unrated", language="en")
    staff = by_aspect(stays.aspects("unrated"))["staff"]
    assert (staff["praised"], staff["criticised"], staff["criticism"]) == (36, 36, ["rude"])
    assert stays.words("unrated") == []


def test_what_got_worse_and_the_sentences_that_show_it(stays):
    worst, *rest = stays.compare_aspects("stays", NOW, "previous")
    assert (worst["aspect"], worst["sentiment_b"], worst["sentiment_a"]) == ("breakfast", 1, -1)
    assert worst["z"] < -5
    assert all(row["change"] == 0 for row in rest)
    quotes = stays.quotes("stays", "Breakfast", NOW, opinion="criticism")
    assert [row["text"] for row in quotes] == ["The breakfast was terrible."] * worst["criticised_a"]
    assert sorted(quotes[0]["forms"]) == ["breakfast", "terrible"]
    assert stays.quotes("stays", "breakfast", NOW, opinion="praise") == []


def test_aspects_against_the_others(stays):
    worst = stays.compare_aspects("stays", Slice(item="Harbour"))[0]
    assert (worst["aspect"], worst["praised_b"], worst["criticised_b"]) == ("breakfast", 48, 0)


def test_quotes_of_a_pair(stays):
    rows = stays.quotes("stays", "room", Slice(item="Park"), adjective="dirty", count=100)
    assert [(row["text"], row["says"]) for row in rows] == [("The room was dirty.", "criticism")] * 12


def test_a_topic_joins_nouns_of_both_languages(stays):
    load(stays, "grouped")
    before = by_aspect(stays.aspects("grouped"))
    assert stays.set_topic("grouped", "Food", ["Breakfast", "Frühstück"]) == ["breakfast", "frühstück"]
    after = by_aspect(stays.aspects("grouped"))
    for count in ("mentions", "praised", "criticised"):
        assert after["food"][count] == before["breakfast"][count] + before["frühstück"][count]
    assert "breakfast" not in after
    quotes = stays.quotes("grouped", "food", opinion="criticism", count=100)
    assert {row["item"] for row in quotes} == {"Harbour", "Adler"}

    stays.set_topic("grouped", "morning", ["breakfast", "rooms"])
    assert stays.topics("grouped") == [
        {"topic": "food", "nouns": ["frühstück"], "unmatched": []},
        {"topic": "morning", "nouns": ["breakfast", "room"], "unmatched": []},
    ]
    stays.remove_topic("grouped", "FOOD")
    stays.remove_topic("grouped", "morning")
    assert by_aspect(stays.aspects("grouped")) == before
    with pytest.raises(NotFoundError, match="no topic"):
        stays.remove_topic("grouped", "food")


def test_what_is_left_of_a_contraction_is_no_aspect(stays):
    stays.ingest([{"text": "The room wasn t clean and I didn t sleep"}], corpus="stripped", language="en", index=False)
    aspects = {row["aspect"] for row in stays.aspects("stripped")}
    assert "room" in aspects and "t" not in aspects


def test_the_trend_of_a_topic_or_an_implied_aspect_counts_all_that_speak_of_it(stays):
    texts = ["We took the elevator.", "The lift was slow.", "We asked at the front desk.", "It was well packed.", "No."]
    stays.ingest([{"text": text, "date": "2024-01-05"} for text in texts], "spoken of", language="en", index=False)

    def mentions(word, **flags):
        return sum(row["mentions"] for row in stays.trend("spoken of", word, **flags))

    assert mentions("elevator") == mentions("packaging") == mentions("packaging", opinion="praise") == 1
    stays.set_topic("spoken of", "elevator", ["lift", "front desk"])
    assert (mentions("elevator"), mentions("elevator", opinion="criticism")) == (3, 1)

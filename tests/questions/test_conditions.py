"""Slices by items, fields, stars, weeks and opinions, and answers for each of their parts."""

from datetime import date

import pytest

from sentidb import NotFoundError, SentidbError, Slice

COLUMNS = ("item", "rating", "date", "Country", "appVersion", "price", "guest")
VISITS = [
    ("Café Öl", 5, "2020-04-12", " United Kingdom ", "4.9", "4.5", {"age": 30}),
    ("Café Öl", 4, "2020-04-13", "united kingdom", "4.10", "4.25", {"age": 9}),
    ("aB", 2, "2020-04-19", " United Kingdom ", "4.10.2", "1,200", {"age": 100}),
    ("Ab", 1, "2020-04-20", "ÖSTERREICH", "10.0", "n/a", {}),
    (None, 3, None, "", None, "-3", {}),
]


@pytest.fixture(scope="module")
def visits(stays):
    records = [dict(zip(COLUMNS, row, strict=True), text=f"Visit {n} was good.") for n, row in enumerate(VISITS)]
    stays.ingest(records, corpus="visits", language="en", index=False)
    return stays


def found(warehouse, **conditions):
    return sorted(int(row["text"].split()[1]) for row in warehouse.quotes("visits", "good", **conditions))


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"item": ["aB", " CAFÉ ÖL"]}, [0, 1, 2]),
        ({"item": "ab"}, [2, 3]),
        ({"not_item": "Café Öl"}, [2, 3, 4]),
        ({"period": "2020-W16"}, [1, 2]),
        ({"stars": "1-2"}, [2, 3]),
        ({"stars": "3.5.."}, [0, 1]),
        ({"stars": 3}, [4]),
        ({"language": "EN"}, [0, 1, 2, 3, 4]),
        ({"where": "country=United Kingdom"}, [0, 1, 2]),
        ({"where": ["Country=österreich", "Country=UNITED KINGDOM"]}, [0, 1, 2, 3]),
        ({"where": "Country!=united kingdom"}, [3, 4]),
        ({"where": "appVersion>=4.10"}, [1, 2, 3]),
        ({"where": "appVersion=..4.10"}, [0, 1, 2]),
        ({"where": "appVersion=4.10.0..4.10.1"}, [1]),
        ({"where": "price>4.3"}, [0, 2]),
        ({"where": ["price>=-5", "price<4.5"]}, [1, 4]),
        ({"where": {"guest.age": {">=": 10}}}, [0, 2]),
        ({"within": Slice(metadata={"guest.age": [9, 100]}), "label": "negative"}, [2]),
    ],
)
def test_a_slice_holds_the_reviews_that_its_conditions_say(visits, conditions, expected):
    assert found(visits, **conditions) == expected


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"item": "Cafe Ol"}, 'no item "Cafe Ol". The nearest: "Café Öl"'),
        ({"where": "Contry=x"}, 'no field "Contry". The nearest: "Country"'),
        ({"where": ["Country=österreich", "Country=Kingdom"]}, 'no value "Kingdom". The nearest: "United Kingdom"'),
        ({"criticises": "submarine"}, 'opinion of "submarine"'),
    ],
)
def test_an_unknown_name_is_an_error_that_names_the_nearest(visits, conditions, message):
    with pytest.raises(NotFoundError, match=f"(?i){message}"):
        visits.summary("visits", **conditions)


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"where": "Country>3"}, "holds no numbers"),
        ({"where": "price>cheap"}, "number or version"),
        ({"where": ["price=1..2", "price=4..5"]}, "one range"),
        ({"stars": "4..2"}, "from 1 to 5"),
        ({"period": "2021-W53"}, "must be a date"),
        ({"item": []}, "at least one"),
        ({"within": Slice(item="aB"), "item": "Ab"}, "both in the slice and beside it"),
    ],
)
def test_a_condition_that_cannot_hold_is_refused(visits, conditions, message):
    with pytest.raises(SentidbError, match=message):
        visits.summary("visits", **conditions)


def test_fields_lists_each_value_once(visits):
    values = visits.sql("select value, reviews from fields where corpus = 'visits' and field = 'Country' order by 2")
    assert [tuple(row.values()) for row in values] == [("ÖSTERREICH", 1), ("United Kingdom", 3)]
    assert [(row["field"], row["values"]) for row in visits.fields("visits", containing="AGE")] == [("guest.age", 3)]
    assert [row["value"] for row in visits.fields("visits", "country", containing="öst")] == ["ÖSTERREICH"]


@pytest.mark.parametrize(
    ("by", "places"),
    [
        ("appversion", ["4.9", "4.10", "4.10.2", "10.0"]),
        ("price", ["-3", "4.25", "4.5", "1,200", "n/a"]),
        ("Country", ["United Kingdom", "ÖSTERREICH"]),
        ("stars", ["1", "2", "3", "4", "5"]),
    ],
)
def test_parts_come_in_their_natural_order(visits, by, places):
    assert [row["place"] for row in visits.trend("visits", by=by)] == places


def test_whole_stars_include_what_rounds_to_them(stays):
    scores = [
        {"text": f"We would give this place {score} points.", "rating": score} for score in (1, 6.2, 7.1, 8.8, 9.2, 10)
    ]
    stays.ingest(scores, corpus="tenths", language="en", scale="1-10", index=False)
    parts = {row["place"]: row["reviews"] for row in stays.trend("tenths", by="stars")}
    assert parts == {"1": 1, "3": 1, "4": 2, "5": 2}
    assert {place: stays.summary("tenths", stars=place)[0]["reviews"] for place in parts} == parts


def test_weeks_start_on_monday(visits):
    weeks = [(row["start"], row["stars"], row["stars_error"]) for row in visits.trend("visits", by="week")]
    assert weeks == [(date(2020, 4, 6), 5, None), (date(2020, 4, 13), 3, 1), (date(2020, 4, 20), 1, None)]


@pytest.mark.parametrize("verb", ["aspects", "words"])
def test_each_part_has_the_answer_of_its_own_slice(stays, verb):
    ask = getattr(stays, verb)
    apart = [
        {"place": trip} | row
        for trip in ("business", "family")
        for row in ask("stays", where=f"trip={trip}", since="2024-02", count=3)
    ]
    assert ask("stays", by="trip", since="2024-02", count=3) == apart


def test_a_slice_by_what_is_said(stays):
    assert stays.summary("stays", criticises="Breakfasts")[0]["reviews"] == 12
    assert stays.summary("stays", praises="breakfast", item="Harbour")[0]["reviews"] == 12
    assert stays.summary("stays", aspect="breakfast", item="Harbour")[0]["reviews"] == 24


def test_trends_of_an_opinion_a_phrase_and_a_query(stays):
    def shares(*word, **options):
        return [(row["mentions"], row["reviews"]) for row in stays.trend("stays", *word, **options)]

    assert shares("breakfast", opinion="criticism", by="quarter") == [(0, 72), (12, 72)]
    assert shares("Front Desks", by="quarter", item="Park") == [(3, 24), (3, 24)]
    assert shares(query="terrace OR frühstück", by="item") == [(24, 36), (12, 48), (0, 48), (0, 48)]


def test_a_language_holds_on_both_sides_of_a_comparison(stays):
    assert [row["reviews"] for row in stays.compare_sizes("stays", item="Park", language="en")] == [48, 96]
    for most in ({}, {"since": "2024-02"}):
        assert {row["language"] for row in stays.words("stays", language="de", **most)} == {"de"}


def test_a_search_of_a_slice_scores_as_the_slices_statistics_do(stays):
    found = stays.search("stays", "lemma:breakfast/NOUN", item="Harbour", period="2024-Q2", limit=100)
    (row,) = stays.word_scores("stays", "breakfast", item="Harbour", period="2024-Q2")
    assert {hit["item"] for hit in found["hits"]} == {"Harbour"}
    assert found["sentences"] == len(found["hits"]) == 12
    for score in ("pmi_positive", "pmi_negative", "delta_tfidf"):
        assert found[score] == pytest.approx(row[score])


def test_collocates_under_a_condition_are_those_of_the_same_slice(stays):
    given = stays.collocates("stays", "breakfast", given="item:Harbour date:2024-Q2")
    assert "terrible" in {row["lemma"] for row in given} and "delicious" not in {row["lemma"] for row in given}
    assert given == stays.collocates("stays", "breakfast", item="Harbour", period="2024-Q2")

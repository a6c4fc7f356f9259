import itertools

import pytest

from sentidb.errors import SentidbError
from tests.findings.guests import LIFT, guests, load, saying

USUAL = guests(360)


@pytest.fixture(scope="module")
def stays(new_warehouse):
    with new_warehouse() as warehouse:
        load(warehouse, USUAL + saying(LIFT, guests(12, [5], seed=1)))
        yield warehouse


@pytest.fixture
def scan(stays, names=itertools.count()):  # noqa: B008
    def scan(records, **options):
        load(stays, records, corpus := f"scanned {next(names)}")
        return stays.emerging(corpus, **options)

    return scan


def places(rows):
    return [(row["about"], row["place"]) for row in rows]


def test_a_new_complaint_in_several_wordings_is_one_finding(stays):
    (found,) = stays.sql("select * from emerging('stays')")
    assert (found["about"], found["place"], found["kind"]) == ("elevator", "2024-05-01", "complaint")
    assert (found["reviews"], found["share"], found["share_before"]) == (12, 12 / 72, 0)
    assert found["quote"] in LIFT and found["q"] < 0.001
    assert places(stays.emerging("stays", only_complaints=True)) == [("elevator", "2024-05-01")]


def test_a_slice_that_starts_with_the_rise_is_compared_with_what_came_before(stays):
    assert places(stays.emerging("stays", period="2024-05")) == [("elevator", "2024-05-01")]
    assert stays.emerging("stays", since="2024-06") == stays.emerging("stays", until="2024-04") == []


def test_half_of_a_small_hotels_month_is_found_among_other_hotels(scan):
    beta = guests(30, [5], seed=2, item="Beta") + guests(15, [6], seed=3, item="Beta")
    rows = scan(USUAL + beta + saying(LIFT, guests(15, [6], seed=4, item="Beta")), each_item=True)
    assert [(row["item"], row["about"], row["share"]) for row in rows] == [("Beta", "elevator", 0.5)]


def test_a_word_is_found_without_any_opinion(scan):
    said = ["There is a kiosk in the hall now.", "We used the kiosk.", "Two kiosks stand by the door."]
    (found,) = scan(USUAL + saying(said, guests(12, [6], seed=1)))
    assert (found["about"], found["kind"], found["aspect"]) == ("kiosk", "mention", None)


def test_a_months_name_is_no_news_but_a_storms_is(scan):
    said = saying(["We came in June."], guests(20, [6], seed=1)) + saying(["Then Wilma came."], guests(12, [6], seed=2))
    assert places(scan(USUAL + said)) == [("wilma", "2024-06-01")]


def test_the_name_of_a_hotel_that_joins_is_no_news(scan):
    assert scan(USUAL + saying(["We stayed at the Bellamar."], guests(15, [6], seed=1, item="Beta"))) == []


def test_a_noun_that_the_tagger_often_takes_for_a_verb_is_one_term(scan):
    said = ["We paid for a view and got scaffolding.", "Scaffolding covered our window.", "We saw the scaffolding."]
    (found,) = scan(USUAL + saying(said, guests(12, [6], seed=1)))
    assert (found["about"], found["reviews"]) == ("scaffolding", 12)


def test_a_new_phrase_of_usual_words_is_found(scan):
    usual = saying(
        ["The resort is by the lake.", "We paid the fee.", "I saw the lake.", "We left.", "We slept."], USUAL
    )
    said = ["They add a resort fee.", "There is a resort fee.", "Mind the resort fee."]
    assert places(scan(usual + saying(said, guests(12, [6], seed=1)))) == [("resort fee", "2024-06-01")]


def test_two_complaints_in_other_reviews_are_two_findings(scan):
    new = saying(LIFT, guests(14, [6], seed=1)) + saying(["The pool was dirty."], guests(10, [6], seed=2))
    assert [row["aspect"] for row in scan(USUAL + new)] == ["elevator", "pool"]


def test_what_goes_on_is_news_once(scan):
    assert places(scan(USUAL + saying(LIFT, guests(60, [5, 6], seed=1)))) == [("elevator", "2024-05-01")]


def test_one_text_that_was_posted_many_times_is_no_finding(scan):
    (copied,) = saying([" ".join(LIFT)], guests(1, [6], seed=1))
    assert scan(USUAL + [copied | {"date": f"2024-06-{day:02}"} for day in range(1, 29, 2)]) == []


def test_longer_reviews_are_no_finding(scan):
    things = [f"We saw the {thing}." for thing in ("garden", "river", "tower", "market", "bridge", "castle") * 2]
    things += ["Then we left."] * 12
    assert (
        scan(saying(things, guests(480, range(1, 6))) + saying([" ".join(things * 2)], guests(40, [6], seed=1))) == []
    )


def test_versions_are_compared_with_earlier_ones_and_other_values_with_the_rest(scan):
    early = saying(["The pool was dirty.", "We left."], guests(80, [1], version="1.9"))
    late = saying([*LIFT, *["We left."] * 8], guests(80, [3], seed=2, version="1.11"))
    (found,) = scan(early + guests(80, [2], seed=1, version="1.10") + late, by="version")
    assert (found["about"], found["place"], found["compared_with"]) == ("elevator", "1.11", "earlier")
    (found,) = scan(guests(200, wing="east") + saying(LIFT, guests(20, seed=1, wing="west")), field="wing")
    assert (found["about"], found["place"], found["compared_with"]) == ("elevator", "west", "others")


def test_without_dates_nothing_is_found_and_a_misspelt_field_is_refused(stays, scan):
    assert scan([{"text": record["text"]} for record in USUAL[:50]]) == []
    with pytest.raises(SentidbError, match='field "versoin"'):
        stays.emerging("stays", by="versoin")
    with pytest.raises(SentidbError, match="day, week, month"):
        stays.sql("select * from emerging('stays', null, 'fortnight')")

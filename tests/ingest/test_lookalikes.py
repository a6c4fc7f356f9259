"""Rows that only look like one review, and edits that look like two."""

import random
from datetime import datetime, timedelta

import pytest

from sentidb import SentidbError
from tests.dumps.reading import as_csv, write

START = datetime(2024, 5, 1)
LONG = "The kettle number {} boils fast and looks good."


def praise(moments, form="%Y-%m-%d %H:%M:%S", hours=0):
    return [{"date": f"{each + timedelta(hours=hours):{form}}", "rating": 5, "text": "Good"} for each in moments]


def day(number, count=150):
    seconds = random.Random(number).sample(range(60, 86_400), count)
    return [START + timedelta(number, second) for second in sorted(seconds)]


@pytest.mark.parametrize("form", ["%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M"])
def test_short_texts_of_neighbouring_days_are_all_kept(corpus, form):
    for number in range(3):
        assert corpus.load(praise(day(number), form))["added"] == 150


@pytest.mark.parametrize("count", [1, 2, 40])
def test_short_texts_in_another_time_zone_are_not_doubled(corpus, count):
    corpus.load(praise(day(0, count)))
    assert corpus.load(praise(day(0, count), hours=2))["added"] == 0


def test_one_long_text_shows_the_zone_of_the_short_ones(corpus):
    def export(hours, *more):
        first, *others = praise([*day(0, 2), *more], hours=hours)
        return [first | {"text": LONG.format(1)}, *others]

    corpus.load(export(0))
    assert corpus.load(export(-5, *day(3, 9)))["added"] == 9


@pytest.mark.parametrize(("review_id", "author"), [("1.05E+10", "7,65612E+16"), ("#NAME?", "#NAME?")])
@pytest.mark.parametrize("text", [LONG, "good game"])
def test_ids_that_a_spreadsheet_has_ruined_join_nothing(corpus, review_id, author, text):
    rows = [
        {"review_id": review_id if n % 2 else f"{n}0", "user_id": author, "date": "2024-05-02", "text": text.format(n)}
        for n in range(10)
    ]
    assert corpus.load(rows)["added"] == 10
    assert set(corpus.column("author")) == {None}


def test_a_copy_with_rounded_ids_keeps_the_whole_ones(corpus):
    rows = [{"review_id": f"1050000000{n}", "user_id": f"765611990953{n}", "text": LONG.format(n)} for n in range(5)]
    corpus.load(rows)
    assert corpus.load([row | {"review_id": "1.05E+10", "user_id": "7.65612E+12"} for row in rows])["added"] == 0
    assert corpus.column("external_id") == [row["review_id"] for row in rows]


def test_rounded_items_are_refused(corpus):
    with pytest.raises(SentidbError, match=r'rounded the numbers in "isbn".*--item'):
        corpus.load([{"isbn": "9.78316E+12", "text": LONG.format(n)} for n in range(3)])


@pytest.mark.parametrize("names", [{}, {"comment_author": "Guest"}])
def test_the_user_id_of_all_guests_is_no_author(corpus, names):
    rows = [{"comment_ID": 101 + n, "user_id": 0, "date": "2024-05-01", "text": "Great product"} for n in range(3)]
    assert corpus.load([row | names for row in rows])["added"] == 3


@pytest.mark.parametrize("column", ["comment_author", "author_title", "Name des Gasts"])
def test_a_name_beside_a_user_id_can_be_erased_and_is_no_title(corpus, column):
    corpus.load([{"user_id": f"u{n}", column: f"Guest Number{n}", "text": LONG.format(n)} for n in range(3)])
    assert corpus.warehouse.delete(corpus.name, author="Guest Number1")["deleted"] == 1
    assert corpus.column("title") == [None, None]


@pytest.mark.parametrize(("first_id", "reviews"), [(500_000, 3), (1, 4)])
def test_an_edit_is_known_by_its_id_and_second_unless_ids_count_rows(corpus, first_id, reviews):
    rows = [{"review_id": first_id + n, "date": "2024-01-03 14:30:05", "text": LONG.format(n)} for n in range(3)]
    corpus.load(rows)
    corpus.load([rows[0] | {"text": "It broke."}, *rows[1:]])
    assert len(corpus.reviews()) == reviews


@pytest.mark.parametrize("header", [["REVIEW_ID", "RATING", "TEXT"], ["Review ID", "Rating", "Text"]])
def test_a_header_in_another_spelling_is_the_same_kind_of_export(corpus, tmp_path, header):
    first = [["review_id", "rating", "text"], [11, 10, "Superb."], [12, 4, "Poor."]]
    corpus.load(write(tmp_path, "first.csv", as_csv(first)), id="review_id")
    corpus.load(write(tmp_path, "next.csv", as_csv([header, [12, 4, "Poor, and loud."], [13, 4, "Weak."]])))
    assert corpus.column("label") == ["positive", "negative", "negative"]

from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentidb.dumps.values.dates import read_date
from sentidb.dumps.values.ratings import read_rating
from sentidb.errors import SentidbError
from tests.dumps.reading import column_file, earlier, read


@pytest.mark.parametrize(
    ("values", "scale", "stars"),
    [
        (["4", "4,5", "4.0", " 1 ", "４"], "1-5", [4, 4.5, 4, 1, 4]),
        (
            ["4/5", "4.0 out of 5 stars", "5,0 von 5 Sternen", "Rated 2 out of 5", "1 Stern"],
            "1-5",
            [4, 4, 5, 2, 1],
        ),
        (["★★★★☆", "⭐⭐", "FIVE", "3 - Average"], "1-5", [4, 2, 5, 3]),
        (["5", "", "n/a", "NaN", "#DIV/0!", "no rating", "0", "-1"], "1-5", [5, *[None] * 7]),
        (["1", "10", "5.5"], "1-10", [1, 5, 3]),
        (["1/10", "4/10"], "1-10", [1, 2.333333]),
        (["0", "10", "5"], "0-10", [1, 5, 3]),
        (["10", "bubble_45", "50"], "10-50", [1, 4.5, 5]),
        (["20", "100", "60"], "20-100", [1, 5, 3]),
        (["25%", "100%"], "0-100", [2, 5]),
        (["0.5", "5"], "0.5-5", [1, 5]),
        (["5/5", "1/5", "10/10"], "1-5", [5, 1, 5]),
        (["1", "2", "1"], "1-5", [1, 2, 1]),
    ],
)
def test_ratings(tmp_path, values, scale, stars):
    reading = read([column_file(tmp_path, "rating", values)])
    assert (reading.described["scale"], reading.field("stars")) == (scale, stars)


def test_stars_give_the_label(tmp_path):
    labels = read([column_file(tmp_path, "rating", [2.4, 2.5, 3.4, 3.5])]).field("label")
    assert labels == ["negative", "neutral", "neutral", "positive"]


def test_the_scale_is_judged_from_the_whole_file(tmp_path):
    assert read([column_file(tmp_path, "rating", [3] * 400 + [9] * 100)]).described["scale"] == "1-10"
    assert read([column_file(tmp_path, "Score (0-10)", [3, 4])]).described["scale"] == "0-10"


def test_a_slip_is_set_aside_and_changes_no_other_rating(tmp_path):
    reading = read([column_file(tmp_path, "rating", [5] * 30 + [55, "4 or 5"])])
    assert reading.field("stars") == [5] * 30
    assert [row.reason for row in reading.set_aside] == [
        'its rating "55" is not on the scale 1-5',
        'its rating "4 or 5" cannot be read',
    ]


@pytest.mark.parametrize(
    ("name", "values", "scale", "stars"),
    [
        ("rating", [1, 4, 7], "1-7", [1, 3, 5]),
        ("rating", [0, 2, 4], "0-4", [1, 3, 5]),
        ("rating", [0.25, 0.75], "0-1", [2, 4]),
        ("rating", [-2, 2], "-2-2", [1, 5]),
        ("Note", [1, 2, 5], "6-1", [5, 4.2, 1.8]),
        ("label", [1, 2], "1-2", [1, 5]),
        ("label", [0, 1, 2], "0-2", [1, 3, 5]),
    ],
)
def test_an_open_scale_is_asked_for_and_then_remembered(tmp_path, name, values, scale, stars):
    path = column_file(tmp_path, name, values)
    with pytest.raises(SentidbError, match="--scale"):
        read([path])
    reading = read([path], scale=scale)
    assert reading.field("stars") == stars
    assert read([path], earlier(name, scale=scale)).field("stars") == stars


@pytest.mark.parametrize(
    ("remembered", "values", "scale"),
    [
        ("1-10", [2, 5, 4], "1-10"),
        ("1-10", [1, 2, 3, 4] * 30, "1-10"),
        ("1-10", [5, 5, 4, 1] * 30, "1-5"),
        ("1-10", ["4/5"], "1-5"),
        ("1-10", [0, 9], "0-10"),
        ("1-5", [2, 9], "1-10"),
        ("10-50", [10, 10], "10-50"),
        ("10-50", [4, 5], "1-5"),
        ("0-100", [4, 5], "1-5"),
    ],
)
def test_the_remembered_scale_holds_unless_the_file_shows_another(tmp_path, remembered, values, scale):
    path = column_file(tmp_path, "rating", values)
    assert read([path], earlier("rating", scale=remembered)).described["scale"] == scale


def test_scales_in_doubt_are_refused(tmp_path):
    with pytest.raises(SentidbError, match="scale open"):
        read([column_file(tmp_path, "rating", [1, 2, 3, 4, 5] * 20)], earlier("rating", scale="1-10"))
    with pytest.raises(SentidbError, match="--scale 1-5 does not cover"):
        read([column_file(tmp_path, "rating", [8, 9])], scale="1-5")
    with pytest.raises(SentidbError, match="--scale takes"):
        read([column_file(tmp_path, "rating", [8])], scale="ten")


def test_files_of_one_layout_are_judged_together(tmp_path):
    column_file(tmp_path, "rating", [2, 4], "a.csv")
    column_file(tmp_path, "rating", [9, 10], "b.csv")
    column_file(tmp_path, "stars", [2, 4], "c.csv")
    column_file(tmp_path, "date", ["01/02/2024"], "d.csv")
    column_file(tmp_path, "date", ["01/22/2024"], "e.csv")
    assert [(dump.reading.scale, dump.reading.date_order) for dump in read([tmp_path]).dumps] == [
        *((scale, None) for scale in ("1-10", "1-10", "1-5")),
        *[(None, "mdy")] * 2,
    ]


@pytest.mark.parametrize(
    ("name", "values", "labels"),
    [
        ("label", ["pos", "NEG", "Positiv.", "negativ", "mixed", ""], "+-+-0?"),
        ("sentiment", [1, 0, "1.0"], "+-+"),
        ("polarity", [1, 0, -1], "+0-"),
        ("score", [1, 0], "+-"),
        ("Bewertung", ["positiv", "negativ"], "+-"),
        ("recommended", ["True", "False"], "+-"),
        ("airline_sentiment", ["positive", "neutral", "irrelevant"], "+0?"),
    ],
)
def test_labels(tmp_path, name, values, labels):
    reading = read([column_file(tmp_path, name, values)])
    meanings = {"+": "positive", "-": "negative", "0": "neutral", "?": None}
    assert reading.field("label") == [meanings[sign] for sign in labels]
    assert set(reading.field("rating") + reading.field("stars")) == {None}


def test_a_whole_file_of_minus_one_beside_zeros_and_ones_is_unlabelled(tmp_path):
    column_file(tmp_path, "label", [0, 1], "train.csv")
    column_file(tmp_path, "label", [-1, -1], "unsupervised.csv")
    assert read([tmp_path]).field("label") == ["negative", "positive", None, None]


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-04", "2024/3/4", "20240304", "04.03.2024", "4.3.24", "03 4, 2024", "4-Mar-24", "45355"),
        *("March 4th, 2024", "4. März 2024", "Montag, 4. Mrz. 2024", "1709510400", "1709510400000"),
        *("Reviewed in the United States on March 4, 2024", "Rezension aus Deutschland vom 4. März 2024"),
        *("2024-03-04T01:00:00+01:00", "2024-03-04 00:00:00 UTC", "Sun Mar 03 19:00:00 -0500 2024"),
        *("Mar 4, 2024 12:00 AM", "04.03.2024 01:00 MEZ", "Mon, 04 Mar 2024 00:00:00 GMT", " 2024-03-04 "),
    ],
)
def test_dates(tmp_path, cell):
    assert read([column_file(tmp_path, "date", [cell])]).field("posted_at") == [datetime(2024, 3, 4, tzinfo=UTC)]


def test_an_unreadable_date_is_kept_as_metadata(tmp_path):
    reading = read([column_file(tmp_path, "date", ["2024-03-04", "2024-03-05", "2024-02-31", ""])])
    assert [(r.posted_at, r.metadata) for r in reading.reviews[2:]] == [
        (None, {"date": "2024-02-31"}),
        (None, {}),
    ]


def test_day_and_month_order(tmp_path):
    def first_month(values, conventions=None, **flags):
        return read([column_file(tmp_path, "date", values)], conventions, **flags).reviews[0].posted_at.month

    assert first_month(["01/02/2024"] * 400 + ["13/02/2024"]) == 2
    assert first_month(["01/02/2024", "02/13/2024 3:05 PM"], earlier("date", date_order="dmy")) == 1
    assert first_month(["01/02/2024"], earlier("date", date_order="mdy")) == 1
    assert first_month(["01.02.2024"], earlier("date", date_order="mdy")) == 2
    assert first_month(["01/02/2024"], earlier("date", date_order="mdy"), date_order="dmy") == 2
    with pytest.raises(SentidbError, match=r'"01/02/2024" on line 2\. Give --date-order'):
        first_month(["01/02/2024"])
    with pytest.raises(SentidbError, match="both orders"):
        first_month(["13/02/2024", "02/13/2024"])
    with pytest.raises(SentidbError, match="not --date-order mdy"):
        first_month(["13/02/2024"], date_order="mdy")


@given(
    st.dates(date(1975, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["%d/%m/%Y", "%d.%m.%y", "%m/%d/%Y", "%m-%d-%y", "%d %B %Y", "%b %d, %Y", "%Y.%m.%d"]),
)
def test_any_date_comes_back(day, form):
    assert read_date(day.strftime(form), "mdy" if form.startswith("%m") else "dmy").date() == day


@given(st.text("0123456789./-:,+ eTZ%★²٣") | st.text())
def test_no_cell_breaks_a_parser(cell):
    moment, rating = read_date(cell, None), read_rating(cell)
    assert moment is None or moment.tzinfo is UTC
    assert rating is None or abs(rating.value) < float("inf")


def test_an_option_that_is_no_text_is_refused(tmp_path):
    with pytest.raises(SentidbError, match="scale takes a text"):
        read([column_file(tmp_path, "rating", ["4"])], scale=(1, 5))

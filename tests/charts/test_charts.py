from datetime import date, timedelta
from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentidb import charts
from sentidb.charts.time_axis import fitting_step
from sentidb.errors import SentidbError


def elements(chart, tag):
    return list(fromstring(chart.svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def texts(chart, tag="text"):
    return [element.text for element in elements(chart, tag)]


def month(year, number, reviews=50, stars=4.0):
    return {"start": date(year, number, 1), "reviews": reviews, "positive": reviews, "stars": stars}


def driver(aspect, lost):
    ends = {"stars_lost_low": lost / 2, "stars_lost_high": 1.5 * lost}
    return {"aspect": aspect, "complaints": 1, "stars_lost": lost, **ends}


def test_bars_are_as_long_as_their_values_and_name_their_interval():
    chart = charts.plot([driver("wifi", 0.4), driver("bed", 0.1)])
    long, short = (float(box.get("width")) for box in elements(chart, "rect") if box.get("rx"))
    assert long == pytest.approx(4 * short, rel=0.01)
    assert texts(chart, "title")[0] == "wifi: 0.40 ★ (probably 0.20 to 0.60), 1 complaint"


@given(st.text(min_size=1), st.floats(-5, 5), st.integers(240, 1600))
def test_any_name_stays_text(name, value, width):
    chart = charts.drivers([driver(f"<b>{name}", value)], width=width)
    assert texts(chart)[0].startswith("<b>")
    assert not elements(chart, "b")


def test_a_few_old_reviews_do_not_squeeze_the_months():
    chart = charts.plot([month(2012, 3, 1, 1.0), *(month(2024, number) for number in range(1, 9))])
    xs = [float(dot.get("cx")) for dot in elements(chart, "circle")]
    assert (len(xs), xs[-1] - xs[0] > 400) == (8, True)
    assert {"//", "Mar 2012"} <= set(texts(chart))
    assert "1 ★" not in texts(chart)
    assert texts(chart, "title")[1] == "Jan 2024: 4.00 ★ from 50 reviews"


def test_nor_does_a_trickle_over_years():
    trickle = [month(year, number, 2) for year in range(2019, 2024) for number in range(1, 13, 2)]
    chart = charts.plot([*trickle, *(month(2024, number) for number in range(1, 7))])
    xs = [float(dot.get("cx")) for dot in elements(chart, "circle")]
    assert xs == sorted(set(xs))
    assert xs[-1] - xs[-6] > 400
    assert len(elements(chart, "polyline")[0].get("points").split()) == 6


def test_a_trend_over_versions_and_one_without_ratings():
    shares = {"reviews": 20, "share": 0.25, "share_low": 0.1, "share_high": 0.4}
    chart = charts.plot([{"value": version, **shares} for version in ("1.9", "1.10")])
    assert texts(chart, "title") == ["1.9: 25.0% of 20 reviews", "1.10: 25.0% of 20 reviews"]
    assert texts(charts.trend([month(2024, 1, stars=None)], step="quarter"), "title") == ["2024 Q1: 50 reviews"]


@given(st.lists(st.tuples(st.text("abmw", min_size=1), st.integers(1, 10**5), st.floats(-9, 9)), min_size=1))
def test_no_name_on_the_map_covers_another(words):
    rows = [{"lemma": lemma, "df": df, "leaning": leaning, "log_odds_z": leaning} for lemma, df, leaning in words]
    chart = charts.plot(rows)
    boxes = [[float(box.get(name)) for name in ("x", "y", "width", "height")] for box in elements(chart, "rect")]
    assert len(boxes) + len(elements(chart, "circle")) == len(rows)
    for a, b in combinations(boxes, 2):
        assert any(min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i]) < 0.1 for i in (0, 1))


def test_a_chart_is_saved_and_other_rows_have_none(tmp_path):
    chart = charts.plot([driver("Frühstück", 0.2)])
    chart.save(tmp_path / "drivers.svg")
    assert (tmp_path / "drivers.svg").read_text(encoding="utf-8") == chart._repr_svg_()
    with pytest.raises(SentidbError, match=r"\.svg"):
        chart.save(tmp_path / "drivers.png")
    with pytest.raises(SentidbError, match="no chart"):
        charts.plot([{"corpus": "hotels"}])


def test_the_step_suits_the_bulk_of_the_reviews():
    half_year = {date(2024, 1, 1) + timedelta(day): 1 for day in range(182)}
    assert fitting_step(half_year) == fitting_step(half_year | {date(2009, 1, 1): 3}) == "month"
    assert fitting_step(dict.fromkeys(half_year, 5)) == "week"
    assert fitting_step(dict.fromkeys(half_year, 5), of_shares=True) == "month"
    assert fitting_step({date(2024, 1, 1): 1}) == "day"

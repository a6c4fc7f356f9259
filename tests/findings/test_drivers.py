import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.findings.guests import guests, load, saying


@pytest.fixture(scope="module")
def stays(new_warehouse):
    with new_warehouse() as warehouse:
        # Beta is rated lower for no stated reason, and its guests also grumble at the carpet.
        beta = guests(200, seed=1, item="Beta", level=3.0)
        load(warehouse, guests(400) + saying(["The carpet was ugly."], beta[:120]) + beta[120:])
        yield warehouse


def by_aspect(rows):
    return {row["aspect"]: row for row in rows}


def test_known_costs_lie_in_their_intervals_and_the_costliest_comes_first(stays):
    rows = stays.drivers("stays")
    assert [row["aspect"] for row in rows[:2]] == ["staff", "bed"]
    for aspect, cost in {"staff": 1.5, "bed": 0.5, "parking": 0}.items():
        row = by_aspect(rows)[aspect]
        assert row["cost_low"] < cost < row["cost_high"] < row["cost_low"] + 0.25
        assert row["stars_lost"] == pytest.approx(row["cost"] * row["complaints"] / 600)
    (best,) = stays.drivers("stays", order="earned", count=1)
    assert best["aspect"] == "breakfast" and best["stars_earned_low"] < 0.5 * 0.4 < best["stars_earned_high"]


def test_a_complaint_is_not_blamed_for_the_level_of_its_item(stays):
    carpet = by_aspect(stays.drivers("stays"))["carpet"]
    assert carpet["complaints"] == 120 and carpet["stars_lost_low"] < 0 < carpet["stars_lost_high"]


def test_a_slice_stands_beside_its_rivals(stays):
    rows = by_aspect(stays.compare_drivers("stays", item="Beta"))
    assert [rows["carpet"][name] for name in ("complaint_share", "rival_share", "verdict")] == [0.6, 0, "worse"]
    assert rows["staff"]["verdict"] == "unclear"
    firsts = stays.drivers("stays", by="item", count=1)
    assert {(row["place"], row["aspect"]) for row in firsts} == {("Alpha", "staff"), ("Beta", "staff")}


def test_a_complaint_that_only_the_rivals_have_is_shown(stays):
    carpet = by_aspect(stays.compare_drivers("stays", item="Alpha"))["carpet"]
    assert [carpet[name] for name in ("complaints", "rival_share", "gap", "verdict")] == [0, 0.6, None, "better"]


def test_more_of_a_complaint_never_gains_stars(stays):
    records = guests(200, seed=4)
    pleased = [record | {"rating": 5} for record in saying(["The pool was dirty."], records[:8])]
    load(stays, pleased + records[8:] + saying(["The pool was dirty."], guests(60, seed=5, item="Beta")), "odd")
    pool = by_aspect(stays.compare_drivers("odd", item="Alpha"))["pool"]
    assert pool["stars_lost"] < 0 and (pool["gap"], pool["verdict"]) == (0, "better")


def test_equal_ratings_have_no_drivers_but_their_complaints_compare(stays):
    records = guests(100, seed=6)
    worst = [record | {"rating": 1} for record in saying(["The pool was dirty."], records[:30])]
    load(stays, worst + [record | {"rating": 4} for record in records[30:]], "equal")
    assert stays.drivers("equal", stars=1) == stays.drivers("equal", stars=4) == []
    assert by_aspect(stays.compare_drivers("equal", stars=1))["pool"]["verdict"] == "worse"


def test_a_rare_side_is_counted_though_it_has_no_cost(stays):
    records = guests(60, seed=7)
    said = saying(["The pool was dirty."], records[:2]) + saying(["The pool was lovely."], records[2:40])
    load(stays, said + records[40:], "rare")
    pool = by_aspect(stays.drivers("rare"))["pool"]
    assert (pool["complaints"], pool["praises"], pool["cost"]) == (2, 38, None)


def test_a_topic_takes_the_place_of_its_aspects(stays):
    stays.set_topic("stays", "comfort", ["bed", "carpet"])
    try:
        assert {"comfort", "bed", "carpet"} & by_aspect(stays.drivers("stays")).keys() == {"comfort"}
    finally:
        stays.remove_topic("stays", "comfort")


def test_one_angry_review_is_one_complaint(stays):
    records = guests(60, seed=2)
    load(stays, saying(["The pool was dirty. " * 9], records[:4]) + records[4:], "angry")
    assert by_aspect(stays.drivers("angry"))["pool"]["complaints"] == 4


def test_complaints_that_always_go_together_get_no_verdict(stays):
    records = guests(100, seed=3)
    both = [record | {"rating": 1} for record in saying(["The pool was dirty. The gym was awful."], records[:20])]
    load(stays, both + records[20:], "together")
    rows = by_aspect(stays.drivers("together"))
    assert rows["pool"]["stars_lost_low"] < 0 < rows["pool"]["stars_lost_high"]


def test_too_few_or_no_ratings_give_no_rows(stays):
    load(stays, guests(19), "few")
    load(stays, [{"text": record["text"]} for record in guests(50)], "unrated")
    assert stays.drivers("few") == stays.drivers("unrated") == stays.drivers("stays", period="2020") == []


@given(st.integers(1, 8), st.integers(0, 1000))
def test_least_squares_agrees_with_numpy(stays, features, seed):
    table = np.random.default_rng(seed).normal(size=(200, features + 1))
    products = np.triu(table.T @ table).ravel().tolist()
    rows = stays.sql("select * from sentidb_store.least_squares(%s::float8[])", [products])
    x, y = table[:, :-1], table[:, -1]
    assert [row["coefficient"] for row in rows] == pytest.approx(np.linalg.lstsq(x, y)[0], abs=1e-5)
    assert [row["leverage"] for row in rows] == pytest.approx(np.diag(np.linalg.inv(x.T @ x)), rel=1e-4)

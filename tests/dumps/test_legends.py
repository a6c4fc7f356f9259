"""Words that say which end of a scale is the best."""

import pytest

from sentidb import SentidbError
from sentidb.dumps.options import Conventions
from tests.dumps.reading import column_file, read


@pytest.mark.parametrize(
    ("column", "scale"),
    [
        ("Rating (1=best, 5=worst)", "5-1"),
        ("Zufriedenheit (1 = sehr gut, 5 = sehr schlecht)", "5-1"),
        ("Note (1 sehr gut bis 6 ungenügend)", "6-1"),
        ("Rating (1 = poor, 7 = excellent)", "1-7"),
        ("Score (1-5, 5 being the best)", "1-5"),
    ],
)
def test_a_columns_name_may_explain_its_ends(tmp_path, column, scale):
    assert read([column_file(tmp_path, column, [1, 2, 5])]).described["scale"] == scale


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("rating", ["1 - Very satisfied", "3 - Neutral", "5 - Very dissatisfied"]),
        ("Bewertung", ["1 (sehr gut)", "2 (gut)"]),
        ("Score (1-5, 1 is best)", [1, 5]),
        ("Note (1-6)", [1, 2, 5]),
    ],
)
def test_ratings_that_may_be_upside_down_need_the_flag_once(tmp_path, column, cells):
    file = column_file(tmp_path, column, cells)
    with pytest.raises(SentidbError, match=r"--scale [56]-1"):
        read([file])
    first = read([file], scale="6-1" if "6" in column else "5-1")
    later = read([column_file(tmp_path, column, cells * 2, "later.csv")], Conventions([first.dumps[0].reading]))
    assert first.reviews[0].stars == later.reviews[0].stars == 5


def test_words_in_the_usual_order_change_nothing(tmp_path):
    cells = ["1 - Very dissatisfied", "3 - Good", "5 - Excellent"]
    assert read([column_file(tmp_path, "rating", cells)]).field("stars") == [1, 3, 5]

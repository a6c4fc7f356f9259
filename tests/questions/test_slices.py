from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from sentidb import DatabaseError, NotFoundError, SentidbError
from sentidb.questions.slices import Slice
from tests.questions.stays import english

WORD_ORDER = "order by language, lemma, pos"
PAIR_ORDER = "order by language, adjective, noun"


def without_corpus(rows):
    return [{name: value for name, value in row.items() if name != "corpus"} for row in rows]


@pytest.mark.parametrize(
    ("corpus", "condition", "keeps"),
    [
        ("counted", "item => 'Harbour'", lambda review: review["item"] == "Harbour"),
        ("subtracted", "since => '2024-02-01'", lambda review: review["date"] >= "2024-02-01"),
        ("others", "item => 'Park', others => true", lambda review: review["item"] != "Park"),
        ("few", "until => '2024-05-05', others => true", lambda review: review["date"] > "2024-05-05"),
        ("family", """metadata => '{"trip": "family"}'""", lambda review: review["trip"] == "family"),
    ],
)
def test_a_slice_has_the_statistics_of_a_corpus_of_its_reviews(stays, corpus, condition, keeps):
    stays.ingest(list(english()), corpus="english", language="en")
    stays.ingest([review for review in english() if keeps(review)], corpus=corpus, language="en")
    for view, order in (("word_stats", WORD_ORDER), ("pair_stats", PAIR_ORDER)):
        sliced = stays.sql(f"select * from slice_{view}('english', slice({condition})) {order}")
        loaded = stays.sql(f"select * from {view} where corpus = '{corpus}' {order}")
        assert sliced
        assert without_corpus(sliced) == without_corpus(loaded)


@settings(max_examples=20)
@given(
    item=st.sampled_from([None, "Harbour", "Adler"]),
    since=st.none() | st.dates(date(2023, 12, 20), date(2024, 7, 10)),
    others=st.booleans(),
)
def test_any_slice_counts_what_the_tokens_show(stays, item, since, others):
    asked = {"item": item, "since": since, "others": others}
    sliced = stays.sql(
        "select language, lemma, pos, tf_positive + tf_negative as tf from slice_word_stats("
        f"'stays', slice(item => %(item)s, since => %(since)s, others => %(others)s)) {WORD_ORDER}",
        asked,
    )
    counted = stays.sql(
        "select language, lemma, pos, count(*) as tf from tokens join reviews using (corpus, review_id)"
        " where corpus = 'stays' and label <> 'neutral'"
        " and (item = coalesce(%(item)s, item) and posted_at >= coalesce(%(since)s, posted_at)) <> %(others)s"
        f" group by 1, 2, 3 {WORD_ORDER}",
        asked,
    )
    assert sliced == counted


def test_a_sample_is_stated_and_taken_only_where_nothing_exact_is_as_cheap(stays):
    def counted(**conditions):
        (row,) = stays.summary("stays", Slice(sample=40, **conditions))
        return row["counted"], row["reviews"]

    assert counted() == (180, 180)
    assert counted(period="2024-01") == (30, 30)
    assert counted(since="2024-02") == (150, 150)
    assert counted(since="2024-03") == (40, 120)
    drawn = stays.sql("select * from slice_word_stats('stays', slice(since => '2024-03-01', sample => 40))")
    assert sum(row["df"] for row in drawn if row["lemma"] == ".") <= 40


def test_the_last_day_is_included_in_utc_whatever_the_time_zone(warehouse):
    late = [{"text": f"Stay {hour}.", "rating": 5, "date": f"2024-03-31T{hour}:30:00Z"} for hour in ("00", "23")]
    warehouse.ingest(late, corpus="late", language="en")
    rows = warehouse.sql(
        "set timezone = 'Asia/Tokyo';"
        "select reviews, last_day"
        " from slice_summary('late', slice(since => '2024-03-31', until => '2024-03-31'))"
    )
    assert rows == [{"reviews": 2, "last_day": date(2024, 3, 31)}]


@pytest.mark.parametrize(
    ("conditions", "before"),
    [
        ({"period": "2024-Q1"}, (date(2023, 10, 1), date(2023, 12, 31))),
        ({"period": "2024-03"}, (date(2024, 2, 1), date(2024, 2, 29))),
        ({"period": "2024"}, (date(2023, 1, 1), date(2023, 12, 31))),
        ({"since": "2024-03-10", "until": date(2024, 3, 16)}, (date(2024, 3, 3), date(2024, 3, 9))),
        ({"since": "2024q2"}, (None, date(2024, 3, 31))),
    ],
)
def test_the_previous_period(conditions, before):
    assert Slice(item="a", **conditions).previous() == Slice("a", *before)


@given(first=st.dates(date(1990, 1, 1), date(2050, 1, 1)), days=st.integers(0, 800))
def test_the_previous_period_ends_where_this_one_starts(first, days):
    start, end = Slice(since=first, until=first + timedelta(days)).previous().days
    assert end == first - timedelta(1)
    assert abs((end - start).days - days) <= 3


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"since": "03/04/2024"}, "must be a date"),
        ({"period": "2024-13"}, "must be a date"),
        ({"since": "2024", "until": "2023"}, "is after"),
        ({"period": "2024", "since": "2024"}, "either"),
        ({"label": "good"}, "label must be"),
        ({"sample": 0}, "sample must be"),
        ({"stars": 12}, "stars must be from 1 to 5"),
    ],
)
def test_a_bad_slice_names_its_fault(conditions, message):
    with pytest.raises(SentidbError, match=message):
        Slice(**conditions)


def test_a_misspelt_condition_is_named():
    with pytest.raises(SentidbError, match="no condition itme"):
        Slice().narrowed(itme="Park")


def test_a_misspelling_is_an_error_and_not_an_empty_answer(stays):
    with pytest.raises(NotFoundError, match="no corpus"):
        stays.aspects("stay")
    with pytest.raises(DatabaseError, match="no corpus"):
        stays.sql("select * from aspects('stay')")
    with pytest.raises(DatabaseError, match="no condition"):
        stays.sql("""select * from aspects('stays', '{"hotel": "Park"}')""")


def test_an_item_is_only_ever_a_value(stays):
    odd = "O'Neil's 100% {inn} %s \\"
    with pytest.raises(NotFoundError) as error:
        stays.summary("stays", Slice(item=odd))
    assert f'no item "{odd}"' in str(error.value)


@given(st.lists(st.integers(1, 5000), min_size=4, max_size=4))
def test_g_squared_and_the_interval_agree_with_scipy(stays, cells):
    a, b, rest_a, rest_b = cells
    (row,) = stays.sql(
        "select g_squared(%(a)s, %(b)s, %(n)s, %(m)s) as g2,"
        " share_bound(%(a)s, %(n)s, -1.959964) as low, share_bound(%(a)s, %(n)s, 1.959964) as high",
        {"a": a, "b": b, "n": a + rest_a, "m": b + rest_b},
    )
    table = stats.chi2_contingency([[a, b], [rest_a, rest_b]], correction=False, lambda_="log-likelihood")
    interval = stats.binomtest(a, a + rest_a).proportion_ci(method="wilson")
    assert list(row.values()) == pytest.approx([table.statistic, *interval], abs=1e-6)


def test_g_squared_takes_empty_cells(stays):
    (row,) = stays.sql("select g_squared(2, 0, 2, 2) as apart, g_squared(0, 0, 5, 5) as same, g_squared(1, 0, 1, 0)")
    assert list(row.values()) == [pytest.approx(5.5452, abs=1e-4), 0, None]


def test_a_difference_needs_more_than_a_handful_of_cases(stays):
    (row,) = stays.sql(
        "select difference_z(0, 2, 2, 2) as few, difference_z(600, 500, 1000, 1000) as many,"
        " g_squared(600, 500, 1000, 1000), difference_z(3, 4, 3, 4) as same"
    )
    # G² is 5.5452, and Williams's divisor is 1 + 3 · 3 / 24.
    assert row["few"] == pytest.approx(-((5.5452 / 1.375) ** 0.5), abs=1e-4)
    assert row["many"] == pytest.approx(row["g_squared"] ** 0.5, rel=1e-3)
    assert row["same"] == 0


@pytest.mark.parametrize("conditions", [{"metadata": {"trip": []}}, {"metadata": {"trip": None}}])
def test_a_condition_needs_a_value(conditions):
    with pytest.raises(SentidbError, match="needs a value"):
        Slice(**conditions)


def test_an_unknown_label_is_an_error_in_sql_too(stays):
    with pytest.raises(DatabaseError, match="A label is"):
        stays.sql("select * from aspects('stays', slice(label => 'pos'))")


def test_a_nested_field_is_named_with_dots(stays):
    records = [{"text": f"Fine in {code}.", "guest": {"country": code}} for code in ("DE", "AT")]
    stays.ingest(records, corpus="nested", language="en", index=False)
    assert stays.summary("nested", Slice(metadata={"guest.country": "DE"}))[0]["reviews"] == 1

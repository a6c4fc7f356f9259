"""Exports that follow one another. The files in `loads/` are model-written."""

from datetime import date, timedelta
from pathlib import Path

import pytest

from sentidb import SentidbError
from sentidb.ingest import loading
from sentidb.ingest.matching.identity import fingerprint, is_opaque

LOADS = Path(__file__).parent / "loads"
UUID = "0b9f6c1e-7d52-4a8e-9c41-5f3e2a1b7d90"


def case(name):
    return LOADS / f"{name}.csv"


def stays(ratings, first=0, **more):
    """One review a day, each by its own author."""
    return [
        {"author": f"u{n}", "date": str(date(2024, 1, 1) + timedelta(n)), "rating": rating, "text": f"Stay {n}."} | more
        for n, rating in enumerate(ratings, first)
    ]


def test_a_first_zero_doubles_nothing(corpus):
    corpus.load(case("zero/day1"))
    corpus.load(case("zero/day2"))
    assert sorted(corpus.column("stars")) == [1, 1.8, 3.8, 4.6]


def test_a_first_zero_corrects_reviews_that_the_file_lacks(corpus):
    corpus.load(stays([9, 4]))
    assert corpus.load(stays([0, 10], 2))["corrected"] == 2
    assert sorted(corpus.column("stars")) == [1, 2.6, 4.6, 5]
    assert corpus.load(stays([9, 4]))["already_present"] == 2
    assert corpus.warehouse.check(corpus.name)["ok"]


@pytest.mark.parametrize("together", [False, True])
def test_a_first_user_id_doubles_nothing(corpus, together):
    days = [case("userid/day1"), case("userid/day2")]
    for files in [days] if together else days:
        corpus.load(files)
    assert corpus.column("author")[:2] == ["ann", "bob"]
    assert len(corpus.reviews()) == 3


def test_a_rating_that_shows_a_longer_scale(corpus):
    corpus.load(case("scale/day1"))
    before = corpus.reviews()
    with pytest.raises(SentidbError, match=r"--scale 1-10 to read all .* --scale 1-5,2024-03-17=1-10"):
        corpus.load(case("scale/day2"))
    assert corpus.reviews() == before
    corpus.load(case("scale/day2"), scale="1-10")
    assert sorted(round(stars, 2) for stars in corpus.column("stars")) == [1.44, 2.33, 2.78, 4.56]


def test_a_correction_reaches_earlier_files_even_after_a_failure(corpus, monkeypatch):
    corpus.load(stays([5, 4]))
    corpus.load(stays([4, 3], 1))
    corpus.load(stays([5], 20))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(loading, "corrections", lambda *_: 1 / 0)
        corpus.load(stays([3, 9], 2), scale="1-10")
    assert corpus.load(stays([3, 9], 2))["corrected"] == 2
    stars = {review["author"]: round(review["stars"], 2) for review in corpus.reviews()}
    assert stars == {"u0": 2.78, "u1": 2.33, "u2": 1.89, "u3": 4.56, "u20": 5}


def test_a_wrong_date_order_is_corrected(corpus):
    def rows(*days):
        return [{"author": f"u{day}", "date": day, "text": "Fine."} for day in days]

    corpus.load(rows("03/04/2024", "03/05/2024"), date_order="dmy")
    assert corpus.load(rows("03/05/2024", "03/20/2024"))["corrected"] == 1
    assert sorted(f"{moment:%m-%d}" for moment in corpus.column("posted_at")) == ["03-04", "03-05", "03-20"]


def test_one_command_twice_changes_nothing(corpus):
    corpus.load(LOADS / "twice")
    before = corpus.reviews()
    assert corpus.load(LOADS / "twice")["already_present"] == 5
    assert corpus.reviews() == before
    assert corpus.column("stars")[0] == 5


def test_a_scale_is_not_remembered_for_other_kinds_of_export(corpus):
    corpus.load(case("twice/b-score"))
    corpus.load(case("twice/a-stars"))
    assert corpus.column("stars")[2:] == [5, 4, 1]


def test_a_kind_of_export_with_two_scales_is_asked_for_its_scale(corpus):
    corpus.load(case("memory/five"))
    assert "the last file like it had 1-5" in corpus.load(case("memory/ten"))["notices"][0]
    with pytest.raises(SentidbError, match=r"had 1-5 and 1-10.*--scale"):
        corpus.load(case("memory/five-next"))
    corpus.load(case("memory/five-next"), scale="1-5")
    assert corpus.column("stars")[6:] == [5, 4, 4, 1]


def test_a_file_is_read_the_same_way_again(corpus):
    corpus.load(case("memory/uk"), date_order="dmy")
    corpus.load(case("memory/us"))
    corpus.load(case("memory/uk"))
    assert [f"{moment:%d %b}" for moment in corpus.column("posted_at")] == ["03 Apr", "05 Apr", "24 Mar", "25 Mar"]


@pytest.mark.parametrize("scales", [("1-5", "1-10"), ("1-10", "1-5"), ("1-5", "0-100")])
def test_a_scale_that_changes_at_a_date(corpus, scales):
    ratings = {"1-5": [5, 4, 1, 5], "1-10": [10, 1, 8, 9], "0-100": [100, 0, 85, 90]}
    rows = stays(ratings[scales[0]] * 5 + ratings[scales[1]] * 5)
    flag = "{},2024-01-21={}".format(*scales)
    with pytest.raises(SentidbError, match=f"on 2024-01-21. Give --scale {flag}"):
        corpus.load(rows)
    corpus.load(rows, scale=flag)
    corpus.load(rows + stays(ratings[scales[1]][:1], 50))
    labels = corpus.column("label")
    assert (labels.count("positive"), labels.count("negative")) == (31, 10)


def test_equal_texts_with_other_ids_and_no_author_are_two(corpus):
    corpus.load(case("vanish/mon"))
    assert 'could not be read, such as "1 day ago"' in corpus.load(case("vanish/tue"))["notices"][0]
    assert len(corpus.reviews()) == 4


def test_a_placeholder_is_no_author(corpus):
    assert corpus.load(case("vanish/anonymous"))["added"] == 4


@pytest.mark.parametrize(
    ("name", "column", "value"),
    [
        ("edit", "text", "The bed was hard and the street was noisy. Edit: they refunded us."),
        ("rerated", "label", "positive"),
        ("renamed", "item", "Station Lodge & Spa"),
        ("tznaive", "posted_at", "2024-03-15 11:30:00+00:00"),
        ("newuserid", "author", "u1"),
        ("newtitle", "title", "Bad"),
    ],
)
def test_a_changed_review_gets_the_newer_values_and_keeps_them(corpus, name, column, value):
    for file in ("day1", f"day2-{name}", "day1"):
        corpus.load(case(f"id/{file}"))
    corpus.load(case("id/day1"), language="en")
    reviews = {review["external_id"]: review for review in corpus.reviews()}
    assert len(corpus.reviews()) == len(reviews) == 3
    assert str(reviews["R2"][column]) == value


def test_other_columns_change_in_place(corpus):
    corpus.load(case("id/day1"), id="review_id")
    before = corpus.column("review_id")
    summary = corpus.load(case("id/day2-helpful"), id="review_id")
    assert (summary["already_present"], summary["updated"], summary["files"][0]["matched_by"]) == (3, 3, {"id": 3})
    assert (corpus.column("review_id"), corpus.column("metadata")) == (before, [{"helpful": "5"}] * 3)


def test_ratings_and_dates_outlast_their_columns(corpus):
    corpus.load(case("id/day1"), id="review_id")
    corpus.load(case("id/day2-lost-rating"), id="review_id")
    corpus.load([{"review_id": "R2", "author": "guest2", "text": "It was redone."}])
    assert corpus.column("stars") == [5, 4, 1]
    assert None not in corpus.column("posted_at") + corpus.column("item")


def test_a_flag_takes_a_column_back(corpus):
    corpus.load(case("id/day1"))
    corpus.load(case("id/day1"), rating="none", date="none")
    assert set(corpus.column("label") + corpus.column("posted_at")) == {None}
    assert len(corpus.reviews()) == 3


def test_ids_that_count_for_each_item(corpus):
    assert corpus.load(case("id/peritem"))["added"] == 3
    rows = [{"review_id": 1, "item": item, "author": "ann", "date": "2024-05-06", "text": item} for item in "AB"]
    assert corpus.load(rows)["added"] == 2


def test_files_load_in_natural_order(corpus):
    corpus.load(LOADS / "folder", id="review_id")
    assert [text.endswith("refunded us.") for text in corpus.column("text")] == [False, True, False]


def test_the_id_flag_is_remembered(corpus):
    corpus.load([{"key": "a", "rating": 5, "text": "Nice room."}], id="key")
    summary = corpus.load([{"key": "a", "rating": 1, "text": "Dirty room.", "votes": 2}])
    assert (summary["replaced"], summary["files"][0]["reading"]["identity"]) == (1, "id")


def test_an_opaque_id_decides(corpus):
    corpus.load([{"review_id": UUID, "author": "ann", "date": "2024-01-01", "text": "Nice room."}])
    corpus.load([{"review_id": UUID, "author": "A.", "date": "2024-06-01", "text": "Dirty room."}])
    assert corpus.column("text") == ["Dirty room."]


def test_which_ids_are_opaque():
    opaque = [UUID, "R2MDGELCSD7MX7G", "gp:AOqpTOE5a3Zk9Xw2bQ7uLmN4", "1790123456789012345"]
    plain = ["17", "R1", "228573-8", "Station-Lodge-2024-17", "https://example.com/reviews/page=1/901", "1.2E+18"]
    assert list(filter(is_opaque, opaque + plain)) == opaque


def test_ids_that_all_change_without_an_author_to_tell(corpus):
    def rows(prefix):
        return [{"review_id": f"{prefix}{n}", "text": f"We stayed in room {n} and slept very well."} for n in range(12)]

    corpus.load(rows("a"))
    with pytest.raises(SentidbError, match="--id none"):
        corpus.load(rows("b"))
    assert corpus.load(rows("b"), id="none")["already_present"] == 12


def test_the_same_short_text_on_the_next_day_is_another_review(corpus):
    for day in ("2024-03-14", "2024-03-15"):
        corpus.load([{"date": day, "rating": 5, "text": "Great app"}])
    assert len(corpus.reviews()) == 2


def test_many_equal_texts_in_any_order(corpus):
    rows = [
        {"text": "Good", "item": f"app {n % 7}", "rating": n % 5 + 1, "user": (n % 3 and f"u{n}") or ""}
        for n in range(600)
    ]
    corpus.load(rows[:500])
    summary = corpus.load(rows[::-1])
    assert (summary["added"], summary["already_present"]) == (100, 500)


def test_a_log_of_versions_replaces_nothing_twice(corpus):
    log = [{"id": UUID, "text": "Nice room."}, {"id": UUID, "text": "Dirty room."}]
    corpus.load(log, id="id")
    before = corpus.reviews()
    corpus.load([*log, {"id": "other", "text": "Fine."}])
    assert corpus.reviews()[:1] == before


def test_the_migration_and_a_load_key_texts_alike(shared_warehouse):
    revision = (Path(__file__).parents[2] / "migrations/versions/0005_identity.py").read_text()
    key = revision.partition("alter text_key type bigint using ")[2].partition(",\n        alter")[0]
    for text in ("Nice room", " Tre\u0300s\u00a0bien\r\n\tja 😀"):
        (row,) = shared_warehouse.sql(f"select {key} as key from (select %s as text, null as title) as r", [text])
        assert row["key"] == fingerprint(text)


def test_an_age_that_grows_coarser_is_the_same_date(corpus):
    for age, exported in (("2 days ago", "2024-03-15"), ("2 weeks ago", "2024-04-01"), ("a month ago", "2024-05-01")):
        corpus.load([{"author": "ann", "date": age, "scraped_at": exported, "text": "Great!"}])
    assert [moment.date() for moment in corpus.column("posted_at")] == [date(2024, 3, 13)]


def test_a_rating_on_the_last_day_that_may_begin_a_new_scale(corpus):
    with pytest.raises(SentidbError, match="--scale 1-5,2024-01-31=1-10"):
        corpus.load(stays([5, 4, 1] * 10 + [9, 3]))


def test_a_batch_of_a_killed_load_stays_out(corpus, monkeypatch):
    late = []
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(loading, "store_batch", lambda batch: late.append(batch) or 1 / 0)
        corpus.load(stays([5, 4]))
    corpus.load(stays([5, 4]))
    loading.store_batch(*late)
    assert len(corpus.reviews()) == 2

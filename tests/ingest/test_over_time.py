"""Any history of loads, edits and deletions ends as a fresh load of what remains would."""

import random
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sentidb
from tests import samples

ids = st.lists(st.integers(0, 11), min_size=1, max_size=8)
steps = st.lists(st.tuples(st.sampled_from(["load", "load", "delete"]), ids, st.integers(0, 2)), min_size=1, max_size=6)


@settings(max_examples=20)
@given(steps)
def test_a_history_equals_a_fresh_load(new_warehouse, history):
    remaining = {}
    with new_warehouse() as warehouse:
        for step, (verb, numbers, edition) in enumerate([("load", [0], 0), *history]):
            if verb == "load":
                records = [samples.review(random.Random(f"{n} {edition + i % 2}"), n) for i, n in enumerate(numbers)]
                # A file that came before would undo no edit, and one without ratings would keep the old ones.
                records = [record | {"step": step, "rating": record["rating"] or 3} for record in records]
                warehouse.ingest(records, "lived", id="id", language="en", scale="1-5", rating="rating")
                remaining |= {record["id"]: record for record in records}
            else:
                doomed = set(map(str, numbers))
                assert warehouse.delete("lived", external_ids=doomed)["deleted"] == len(doomed & remaining.keys())
                remaining = {key: record for key, record in remaining.items() if key not in doomed}
        assert warehouse.check()["ok"]
        if not remaining:
            assert not warehouse.sql("table word_stats") and not warehouse.sql("table tokens")
            return
        warehouse.ingest(list(remaining.values()), "fresh", language="en", scale="1-5", rating="rating")
        assert samples.contents(warehouse, "lived") == samples.contents(warehouse, "fresh")
        lived, fresh = (warehouse.search(corpus, "room OR dirty") for corpus in ("lived", "fresh"))
        for name in ("sentences", "positive", "negative", "pmi_positive"):
            assert lived[name] == fresh[name]


def test_conditions_of_a_deletion_combine(warehouse):
    records = samples.reviews(40)
    for corpus in ("c", "other"):
        warehouse.ingest(records, corpus)
    doomed = [record for record in records if record["item"] == "north" and record["date"] < "2025-07-01"]
    assert warehouse.delete("c", item="north", before=date(2025, 7, 1))["deleted"] == len(doomed) > 0
    others = [row["review_id"] for row in warehouse.sql("select review_id from reviews where corpus = 'other'")]
    assert warehouse.delete("c", review_ids=others)["deleted"] == 0
    assert warehouse.delete("c", review_ids=[])["deleted"] == 0
    for unclear in ({}, {"item": "north", "everything": True}):
        with pytest.raises(sentidb.SentidbError, match="Say what to delete"):
            warehouse.delete("c", **unclear)


def test_predictions_go_with_their_reviews(warehouse):
    records = samples.reviews(80)
    warehouse.ingest(records, "c", id="id")
    warehouse.train("c")
    warehouse.delete("c", item="north")
    assert {row["review_id"] for row in warehouse.sql("table predictions")} == {
        row["review_id"] for row in warehouse.sql("table reviews")
    }


def test_deleting_a_corpus_leaves_nothing(warehouse):
    warehouse.ingest(samples.reviews(80), "c")
    warehouse.lexicon.recompute("c")
    warehouse.schedule.add("c", cron="0 3 * * *")
    for method in ("ngram", "sentence-features"):
        warehouse.train("c", method=method)
    assert warehouse.delete("c", everything=True)["deleted"] == 80
    tables = warehouse.sql("select tablename as name from pg_tables where schemaname = 'sentidb_store'")
    used = {table["name"] for table in tables if warehouse.sql(f"select from sentidb_store.{table['name']} limit 1")}
    assert used == {"alembic_version", "definitions"}
    assert not [path for path in warehouse.home.rglob("*") if path.is_file() and path.stat().st_size]


@pytest.mark.parametrize("cut", ["25.03.2024 14:05", "2024-03-25"])
def test_a_date_that_a_spreadsheet_has_cut_replaces_nothing(warehouse, cut):
    review = {"author": "Ann", "text": "The room was lovely and the staff were kind.", "rating": 5}
    warehouse.ingest([review | {"date": "2024-03-25 14:05:33"}], "stays", index=False)
    before = warehouse.sql("select review_id, posted_at from reviews")
    assert warehouse.ingest([review | {"date": cut}], "stays", index=False)["already_present"] == 1
    assert warehouse.sql("select review_id, posted_at from reviews") == before


def test_an_item_that_may_have_been_renamed_is_pointed_out(warehouse):
    def export(*items):
        texts = [f"Our room number {number} was lovely, and the staff were kind." for number in range(12)]
        return [{"hotel": item, "text": text, "rating": 5} for item in items for text in texts]

    warehouse.ingest(export("Arena"), "stays", index=False)
    (notice,) = warehouse.ingest(export("Arena Park"), "stays", index=False)["notices"]
    assert '12 rows under "Arena Park" repeat reviews of "Arena"' in notice
    assert not warehouse.ingest(export("Small", "Large"), "variants", index=False)["notices"]

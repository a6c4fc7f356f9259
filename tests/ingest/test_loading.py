"""What a load stores, and which reviews it takes for the same."""

import json
import random
import string
from pathlib import Path

import pytest

import sentidb
from sentidb.ingest import batch, loading, pool
from tests import samples

FATES = ("added", "replaced", "already_present", "set_aside")


def fates(summary):
    assert summary["rows_read"] == sum(summary[name] for name in FATES)
    return {name: summary[name] for name in (*FATES, "removed") if summary[name]}


def texts(warehouse):
    return [row["text"] for row in warehouse.sql("select text from reviews order by review_id")]


@pytest.fixture
def tiny_batches(monkeypatch):
    monkeypatch.setattr(pool, "BATCH_CHARACTERS", range(1, 1))


@pytest.fixture
def csv(tmp_path):
    def write(text, name="reviews.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_a_review_is_stored_as_it_came(warehouse):
    text = "  It wasn&#39;t clean.<br />Très\\n bad view!\r\n"
    row = {
        "id": "7",
        "item": "inn",
        "date": "2024-05-06",
        "rating": 2,
        "title": "No. Just no",
        "text": text,
        "room": 12,
    }
    warehouse.ingest([row], "c", language="en")
    (stored,) = warehouse.sql("select * from reviews")
    assert (stored["text"], stored["external_id"], stored["item"], stored["label"]) == (
        text,
        "7",
        "inn",
        "negative",
    )
    assert (stored["posted_at"].isoformat(), stored["metadata"]) == (
        "2024-05-06T00:00:00+00:00",
        {"room": 12},
    )
    sentences = warehouse.sql("select text from sentences order by sentence_no")
    assert [row["text"] for row in sentences] == ["No. Just no", "It wasn&#39;t clean.", "Très\\n bad view!"]
    assert warehouse.sql("select sentence_no, position, form, negated, noun from tokens where lemma = 'bad'") == [
        {"sentence_no": 3, "position": 4, "form": "bad", "negated": False, "noun": "view"}
    ]


def test_the_language_cases_hold_in_the_tokens_view(warehouse):
    lines = next(Path(__file__).parent.parent.rglob("language.jsonl")).read_text(encoding="utf-8").splitlines()
    for number, case in enumerate(map(json.loads, lines)):
        warehouse.ingest([{"text": case["text"]}], str(number), language=case["language"], index=False)
        tokens = warehouse.sql("select * from tokens where corpus = %s", [str(number)])
        assert set(case.get("negated", [])) <= {t["lemma"] for t in tokens if t["negated"]}
        assert set(case.get("plain", [])) <= {t["lemma"] for t in tokens if not t["negated"]}
        assert not set(case.get("absent", [])) & {t["lemma"] for t in tokens}
        assert set(map(tuple, case.get("pairs", []))) <= {(t["lemma"], t["noun"]) for t in tokens}
        assert case.get("sentences") in (None, max(t["sentence_no"] for t in tokens))


def test_awkward_text_loads(warehouse, tmp_path):
    token = "".join(random.Random(1).choices(string.ascii_letters, k=3200))
    given = [
        "nul \0 here",
        "half \ud83d pair",
        "back\\slash \\N \\.",
        "good " * 28_000,
        f"a {token} b",
        "<br />",
    ]
    records = [{"text": text, "rating": 5, "item": token, "author": token, "note": text[:20]} for text in given]
    summary = warehouse.ingest(samples.write_jsonl(tmp_path / "odd.jsonl", records), "c", language="en")
    assert fates(summary) == {"added": 6}
    assert summary["repaired"] >= 2
    assert texts(warehouse) == ["nul \ufffd here", "half \ufffd pair", *given[2:]]
    assert warehouse.sql("select sum(tf_positive) as n from word_stats where lemma = 'good'")[0]["n"] == 28_000
    assert len(warehouse.sql("select from tokens where form = %s", [token])) == 1
    assert warehouse.check()["ok"]


def test_other_languages_are_stored_and_counted(warehouse):
    french = "Nous avons passé un très agréable séjour, la chambre était propre et le personnel très accueillant."
    summary = warehouse.ingest([*samples.reviews(5), {"text": french, "rating": 5}], "c")
    assert (summary["added"], summary["not_analysed"]) == (6, 1)
    assert not warehouse.sql("select from sentences join reviews using (review_id) where language = 'fr'")


def test_repeats_count_only_without_an_author(warehouse, csv, tiny_batches):
    path = csv("author,rating,text\n,5,Great!\n,5,Great!\nuser1,5,Great!\nuser1,5,Great!\nuser2,1,\n")
    assert fates(warehouse.ingest(path, "c")) == {"added": 3, "already_present": 1, "set_aside": 1}
    assert fates(warehouse.ingest(path, "c")) == {"already_present": 4, "set_aside": 1}
    (row,) = warehouse.sql("select file, line from set_aside")
    assert row == {"file": str(path), "line": 6}
    assert [load["rows_read"] for load in warehouse.sql("select * from loads where finished_at is not null")] == [5, 5]


def test_overlapping_exports_add_each_review_once(warehouse, csv):
    january = csv('id,rating,text,votes\n1,5,"Nice\nroom",0\n2,1,Bad bed,0\n', "january.csv")
    february = csv(
        'id;rating;text;votes\r\n1;1.0;Bad bed ;7\r\n2;5;"Nice\r\nroom";3\r\n3;4;Good pool;0\r\n',
        "february.csv",
    )
    assert fates(warehouse.ingest([january, february], "c")) == {"added": 3, "already_present": 2}


def test_with_an_id_the_last_row_wins(warehouse, csv, tiny_batches):
    first = csv("id,rating,text\na,5,Nice room\nb,1,Bad bed\na,1,Dirty room\n", "first.csv")
    assert fates(warehouse.ingest(first, "c", id="id")) == {"added": 2, "replaced": 1}
    second = csv("id,rating,text\na,1,Dirty room\nb,4,Good bed\nc,4,Good bed\n", "second.csv")
    assert fates(warehouse.ingest(second, "c", id="id")) == {"already_present": 1, "replaced": 1, "added": 1}
    assert texts(warehouse) == ["Dirty room", "Good bed", "Good bed"]
    assert not warehouse.sql("select from word_stats where lemma in ('bad', 'nice')")


@pytest.mark.parametrize("flags", [({"id": "id"}, {}), ({}, {"id": "id"})])
def test_forgetting_the_id_flag_doubles_nothing(warehouse, csv, flags):
    warehouse.ingest(csv("id,rating,text\na,5,Nice room\nb,1,Bad bed\n", "first.csv"), "c", **flags[0])
    warehouse.ingest(csv("id,rating,text\nb,1,Bad bed\nc,4,Good pool\n", "second.csv"), "c", **flags[1])
    assert sorted(texts(warehouse)) == ["Bad bed", "Good pool", "Nice room"]


def test_other_flags_replace_what_a_file_loaded(warehouse, csv):
    path = csv("a,b,rating\nNice room,Lovely pool,5\nBad bed,Rude staff,1\n")
    warehouse.ingest(path, "c", text="a")
    warehouse.ingest(csv("text,rating\nBad bed,1\n", "other.csv"), "c")
    assert fates(warehouse.ingest(path.rename(path.with_name("moved.csv")), "c", text="b")) == {
        "added": 2,
        "removed": 1,
    }
    assert texts(warehouse) == ["Bad bed", "Lovely pool", "Rude staff"]
    assert fates(warehouse.ingest(path.with_name("moved.csv"), "c", text="b", language="de")) == {"replaced": 2}
    assert len(warehouse.sql("select from reviews where language = 'de'")) == 2
    assert warehouse.check()["ok"]


def test_the_corpus_remembers_scale_and_date_order(warehouse, csv):
    warehouse.ingest(csv("date,rating,text\n25/01/2024,10,Nice room\n26/01/2024,1,Bad bed\n", "first.csv"), "c")
    warehouse.ingest(csv("date,rating,text\n01/02/2024,4,Poor pool\n", "second.csv"), "c")
    (row,) = warehouse.sql("select label, posted_at::date::text as day from reviews where text = 'Poor pool'")
    assert row == {"label": "negative", "day": "2024-02-01"}


def test_a_bad_file_stops_the_load_before_anything_is_stored(warehouse, csv):
    good, bad = (
        csv("text,rating\nNice room,5\n"),
        csv("text,score,stars\nNice room,5,4\nBad bed,2,1\n", "bad.csv"),
    )
    with pytest.raises(sentidb.SentidbError, match="--rating"):
        warehouse.ingest([good, bad], "c")
    assert warehouse.sql("table corpora") == []


def test_a_batch_that_runs_twice_changes_nothing(warehouse, monkeypatch):
    records = samples.reviews(30)
    warehouse.ingest(records, "clean")
    monkeypatch.setattr(loading, "store_batch", lambda work: batch.store_batch(work) and batch.store_batch(work))
    assert fates(warehouse.ingest(records, "twice")) == {"added": 30}
    assert samples.contents(warehouse, "twice") == samples.contents(warehouse, "clean")


def test_workers_that_race_for_the_same_reviews(warehouse, tmp_path, monkeypatch):
    records = samples.reviews(60)
    warehouse.ingest(records, "clean")
    monkeypatch.setattr(pool, "MIN_PARALLEL_CHARACTERS", 0)
    monkeypatch.setattr(pool, "WORN_CHARACTERS", 0)
    monkeypatch.setenv("SENTIDB_WORKERS", "2")
    paths = [samples.write_jsonl(tmp_path / f"{step}.jsonl", records[::step]) for step in (1, -1)]
    assert fates(warehouse.ingest(paths, "raced")) == {"added": 60, "already_present": 60}
    assert samples.contents(warehouse, "raced") == samples.contents(warehouse, "clean")
    assert warehouse.check("raced")["ok"]


def test_two_analyses_never_mix(warehouse):
    warehouse.ingest([{"liked": "A great room.", "disliked": "A cold pool.", "rating": 4}], "c")
    warehouse.ingest(samples.reviews(30), "c")
    before = samples.contents(warehouse, "c"), warehouse.search("c", "room")
    warehouse.sql("update sentidb_store.corpora set analyser_version = 'older'")
    with pytest.raises(sentidb.SentidbError, match="sentidb reanalyse c"):
        warehouse.ingest(samples.reviews(31), "c")
    warehouse.reanalyse("c")
    assert (samples.contents(warehouse, "c"), warehouse.search("c", "room")) == before
    assert warehouse.ingest(samples.reviews(31), "c")["added"] == 1


@pytest.mark.parametrize(
    "damage",
    [
        "update sentidb_store.word_counts set tf_positive = tf_positive + 1 where word_id = 2",
        "delete from sentidb_store.pair_counts",
        "update sentidb_store.class_counts set documents_negative = 0",
        "delete from sentidb_store.sentences where review_id = 3",
        "delete from sentidb_store.reviews where review_id = 3",
        "update sentidb_store.reviews set label = 'neutral'",
        "delete from sentidb_store.terms where form = 'room'",
        "update sentidb_store.sentences set packed_terms = '' where review_id = 3",
        "update sentidb_store.sentences set negated_at = '{1, 999}' where review_id = 3",
    ],
)
def test_check_finds_damage(warehouse, damage):
    warehouse.ingest(samples.reviews(20), "c")
    assert warehouse.check()["ok"]
    warehouse.sql(damage)
    assert not warehouse.check()["ok"]
    warehouse.reanalyse("c")
    assert warehouse.check()["ok"]


def test_every_real_dump_loads_without_flags(warehouse, shared_data):
    rows = {
        "amazon-fine-food.csv": 300, "amazon-2018.json.gz": 600, "amazon-alexa.tsv": 600, "booking.csv": 600,
        "google-play.csv": 600, "tripadvisor-scraper.csv": 300, "title-above-header.xlsx": 100,
        "snap-finefoods.txt": 244, "tripadvisor-lara": 158, "thermobecher.csv.gz": 28_019,
    }  # fmt: skip
    for name, count in rows.items():
        summary = warehouse.ingest(shared_data / "dumps" / name, name, index=False)
        assert summary["rows_read"] == count
        assert summary["set_aside"] <= 0.01 * count
        # There, one author's review stands once for each variant of the product.
        assert summary["added"] == 524 if name == "amazon-2018.json.gz" else summary["added"] > 0.9 * count
        assert warehouse.sql("select from word_stats where corpus = %s and log_odds_z > 0", [name])

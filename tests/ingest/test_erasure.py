"""After a deletion, nothing of the text stays."""

import threading
import zipfile
from datetime import date

import pytest

from sentidb import NotFoundError
from sentidb.lexicons import versions
from tests import samples
from tests.faults import wait_until
from tests.ingest.test_exports import case


def places_with(warehouse, folder, *words):
    """The tables, views, files and members of a new backup that hold one of the words, in any case."""
    pattern = "|".join(words)
    relations = warehouse.sql(
        "select oid::regclass::text as name from pg_class"
        " where relnamespace::regnamespace::text in ('sentidb', 'sentidb_store') and relkind in ('r', 'v')"
    )
    queries = {row["name"]: f"select from {row['name']} as r where r::text ~* %s limit 1" for row in relations}
    queries["statistics"] = "select from pg_stats as r where schemaname = 'sentidb_store' and r::text ~* %s"
    found = {name for name, query in queries.items() if warehouse.sql(query, [pattern])}
    warehouse.backup(folder / "backup.zip", overwrite=True)
    with zipfile.ZipFile(folder / "backup.zip") as archive:
        contents = {f"backup of {name}": archive.read(name) for name in archive.namelist()}
    contents |= {str(path): path.read_bytes() for path in warehouse.home.rglob("*") if path.is_file()}
    return found | {name for name, data in contents.items() if any(word.encode() in data.lower() for word in words)}


def test_an_erased_author_is_nowhere_and_does_not_come_back(warehouse, tmp_path):
    warehouse.ingest(samples.reviews(60), "c")
    warehouse.ingest(case("erase"), "c", scale="1-5")
    secret = {
        "author": "user-17",
        "rating": 1,
        "branch": "Vrombeck",
        "text": "The plonkwidget was too glorpish. ROOMS!",
    }
    warehouse.ingest([secret], "c", language="en")
    warehouse.ingest([secret | {"text": "The plonkwidget was dirty. ROOMS!"}], "c", language="en")
    words = ("quorblat", "wheelchair", "plonkwidget", "glorpish", "vrombeck", "user-17")
    before = places_with(warehouse, tmp_path, *words)
    assert {"terms", "set_aside", "sentidb_store.opinion_names"} <= before
    assert any("indexes" in place for place in before)

    assert warehouse.delete("c", author=" user-17 ")["deleted"] == 3
    assert not places_with(warehouse, tmp_path, *words)
    assert not warehouse.sql("select from terms where form = 'ROOMS'")
    assert warehouse.check()["ok"]

    following = tmp_path / "following.csv"
    following.write_text(case("erase").read_text() + "R6,user-21,2024-03-19,5,A fine stay.\n")
    assert [warehouse.ingest(file, "c")["set_aside"] for file in (case("erase"), following)] == [2, 2]
    assert not places_with(warehouse, tmp_path, *words)
    assert warehouse.ingest(following, "c", allow_erased=True)["added"] == 1
    assert warehouse.search("c", "Quorblat")["sentences"] == 1
    assert warehouse.ingest(case("erase"), "c")["already_present"] == 4


@pytest.mark.parametrize(
    ("stored", "given"),
    [("Zoe\u0308  Lang", "Zoë Lang"), ("Zoë", " Zoe\u0308"), (4711.0, "4711"), ("4711", "4711.0"), ("4711", 4711)],
)
def test_an_author_matches_as_at_load(corpus, stored, given):
    rows = [{"author": stored, "text": "A cold room."}, {"author": "other", "text": "A cold room."}]
    corpus.load(rows)
    assert corpus.warehouse.delete(corpus.name, author=given)["deleted"] == 1
    corpus.load([*rows, {"author": stored, "text": "Again a cold room."}])
    assert corpus.column("author") == ["other"]


@pytest.mark.parametrize("name", ["u1", "guest2"])
def test_an_author_is_erased_under_any_name(corpus, name):
    files = [case("id/day1"), case("id/day2-newuserid")]
    for file in files:
        corpus.load(file)
    assert corpus.warehouse.delete(corpus.name, author=name)["deleted"] == 1
    corpus.load(files)
    corpus.load([{"review_id": "R2", "text": "The bed was hard and the street was noisy."}])
    assert corpus.column("external_id") == ["R1", "R3"]


@pytest.mark.parametrize("conditions", [{"external_ids": ["R1", "R2"]}, {"before": date(2024, 3, 16)}])
def test_other_deletions_reach_rows_set_aside_and_can_be_undone(corpus, conditions):
    corpus.load(case("erase"), scale="1-5")
    assert corpus.warehouse.delete(corpus.name, **conditions)["deleted"] == 1
    assert not corpus.warehouse.sql("select from set_aside where corpus = %s", [corpus.name])
    assert corpus.load(case("erase"))["added"] == 1


def test_what_was_learned_is_named_and_replaced(warehouse, cli, tmp_path):
    warehouse.ingest(samples.reviews(80), "c")
    warehouse.lexicon.recompute("c")
    warehouse.train("c")
    rants = [{"author": "ann", "rating": 1, "text": f"Room {n} was glorpish and dirty."} for n in range(30)]
    warehouse.ingest(rants, "c", language="en")
    warehouse.lexicon.recompute("c")
    warehouse.lexicon.use("c", 2)
    warehouse.train("c")
    said = cli("delete", "c", "--author", "ann")
    assert "lexicon version 2, model ngram-binary-2. To replace them: sentidb relearn c" in said.stdout + said.stderr
    assert "sentidb_store.words" in places_with(warehouse, tmp_path, "glorpish")
    assert warehouse.relearn("c") == {"corpus": "c", "lexicon_versions": [2], "models": ["ngram-binary-2"]}
    assert not places_with(warehouse, tmp_path, "glorpish")
    assert [(kept["version"], kept["in_use"]) for kept in warehouse.lexicon.list("c")] == [(1, False), (3, True)]
    assert [model["version"] for model in warehouse.models("c")] == [3, 1]
    assert warehouse.relearn("c")["models"] == []


def test_deleting_a_corpus_waits_for_a_recomputation(warehouse, monkeypatch):
    warehouse.ingest(samples.reviews(60), "c", index=False)
    warehouse.lexicon.recompute("c")
    warehouse.ingest(samples.reviews(90), "c", index=False)
    deleted, add_version = [], versions._add_version
    deleting = threading.Thread(target=lambda: deleted.append(warehouse.delete("c", everything=True)["deleted"]))

    def once_the_deletion_waits(*arguments):
        deleting.start()
        wait_until(lambda: warehouse.sql("select from pg_locks where not granted"))
        return add_version(*arguments)

    def once_it_is_done(corpus, update=warehouse._update_opinions):
        deleting.join()
        update(corpus)

    monkeypatch.setattr(versions, "_add_version", once_the_deletion_waits)
    monkeypatch.setattr(warehouse, "_update_opinions", once_it_is_done)
    assert warehouse.lexicon.recompute("c")["version"] == 2
    assert deleted == [90]
    with pytest.raises(NotFoundError):
        warehouse.lexicon.recompute("c")

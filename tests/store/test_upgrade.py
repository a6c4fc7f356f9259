"""The released version fills a home and writes a backup. This one must open both, whole."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import psycopg
import pytest

import sentidb
from sentidb.store.server import EmbeddedServer
from tests import samples
from tests.conftest import ROOT, Command, new_database
from tests.lexicons.stays import BASE
from tests.store import released

pytestmark = pytest.mark.own_server

RELEASED_COMMIT = "76fcde8"
SHAPE = """
    select 'view ' || c.oid::regclass || pg_get_viewdef(c.oid) as line from pg_class as c
    where relkind = 'v' and relnamespace::regnamespace::text like 'sentidb%' and relname not like 'retired%'
    union all
    select pg_get_functiondef(oid) from pg_proc
    where prokind = 'f' and pronamespace::regnamespace::text like 'sentidb%' and proname not like 'retired%'
    union all
    select indexdef from pg_indexes where schemaname = 'sentidb_store'
    union all
    select concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default)
    from information_schema.columns where table_schema = 'sentidb_store' and table_name not like 'retired%'
"""


def write_files(folder):
    shutil.copy(folder / "sentidb" / "demo" / "model-written-reviews.csv", folder / "hotels.csv")
    more = [review | {"author": f"guest {review['id']}", "trip": "work"} for review in samples.reviews(30)]
    samples.write_jsonl(folder / "more.jsonl", [*more, {"text": "", "rating": 1}])
    first = samples.reviews(30, seed=1)
    samples.write_jsonl(folder / "first.jsonl", first)
    samples.write_jsonl(folder / "edited.jsonl", [first[0] | {"text": "On second thoughts it was fine."}, *first[1:]])
    (folder / "both.csv").write_text(
        "pros,cons,rating,date\n"
        "The view was lovely.,The lift was broken.,8,13/01/2025\n"
        "The view was lovely.,The lift was broken.,8,13/01/2025\n"
        "Very friendly staff.,Thin walls and a hard bed.,3,02/02/2025\n"
        "La chambre était propre et le personnel très aimable.,,10,03/02/2025\n"
    )
    english = ["The room was overpriced.", "The lobby was nicer.", *(f"Room {n} was nice." for n in range(3))]
    german = "Die Handlungsstränge sind leider sehr langweilig."
    samples.write_jsonl(folder / "lemmas.jsonl", [{"text": text, "rating": 2} for text in [*english, german]])
    (folder / "base.csv").write_text(BASE + "dirty,ADJ,-0.8\nrude,ADJ,-0.7\nfriendly,ADJ,0.7\n")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    archive = folder / "source.tar"
    subprocess.run(["git", "archive", "-o", archive, RELEASED_COMMIT, "sentidb", "migrations"], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder)
    write_files(folder)
    shutil.copy(released.__file__, folder)
    environment = os.environ | {"PYTHONPATH": str(folder)}
    subprocess.run([sys.executable, "released.py", folder], cwd=folder, env=environment, check=True)
    yield folder
    EmbeddedServer(folder / "home").stop()


@pytest.fixture(scope="module")
def facts(folder):
    facts = json.loads((folder / "facts.json").read_text())
    assert facts["version"] == "0.1.0"
    assert all(facts["contents"].values())
    return facts


@pytest.fixture(scope="module", params=["home", "backup"])
def upgraded(request, folder, server_url):
    if request.param == "home":
        with sentidb.connect(home=folder / "home") as warehouse:
            warehouse.backup(folder / "before.zip")
            assert json.loads(zipfile.Path(folder / "before.zip", "manifest.json").read_text())["revision"] == "0004"
            assert Command(folder / "home").json("sql", "select 1 as one") == [{"one": 1}]
            yield warehouse
        return
    with new_database(server_url) as url, sentidb.connect(url, home=folder / "copy") as warehouse:
        warehouse.status()  # which sets it up at today's revision
        notes = warehouse.restore(folder / "backup.zip")["notes"]
        assert [note.rpartition(" its ")[2] for note in notes] == ["topic.", "override."]
        yield warehouse


def test_all_that_was_stored_is_there(upgraded, facts):
    contents = released.contents(upgraded)
    contents["lexicon_overrides"].remove("(lemmas,en,overpriced,ADJ,0.5,)")
    contents["topics"].remove("(lemmas,story,handlungsstrang)")
    assert contents == facts["contents"]
    assert upgraded.check()["ok"]
    assert not upgraded.upgrade()["upgraded"]


def test_the_words_of_reviews_that_were_deleted_are_gone(upgraded):
    assert not upgraded.sql("select from terms where form = 'Zebedee'")


def test_the_schema_equals_a_new_one(upgraded, warehouse):
    assert {row["line"] for row in upgraded.sql(SHAPE)} == {row["line"] for row in warehouse.sql(SHAPE)}


def test_public_columns_and_parameters_are_only_appended(facts, warehouse):
    today = released.public_names(warehouse)
    assert {name: today.get(name, [])[: len(names)] for name, names in facts["public"].items()} == facts["public"]


def test_the_analysis_equals_a_new_one(upgraded, warehouse, folder):
    warehouse.ingest(folder / "edited.jsonl", "by id", id="id", index=False)
    ours, new = samples.contents(upgraded, "by id"), samples.contents(warehouse, "by id")
    for view in ("sentences", "tokens", "word_stats", "pair_stats"):
        assert ours[view] == new[view]
    opinions = "select aspect, expression, text from opinions where corpus = 'by id' order by 1, 2, 3"
    assert upgraded.sql(opinions) == warehouse.sql(opinions) != []


def test_models_classify_as_they_did(upgraded, facts):
    assert released.labels(upgraded) == facts["labels"]


def test_overrides_and_topics_still_work(upgraded):
    assert [entry["polarity"] for entry in upgraded.lexicon.show("hotels", lemma="small")] == [0.9]
    aspects = {row["aspect"] for row in upgraded.aspects("hotels")}
    assert "people" in aspects
    assert "staff" not in aspects


def test_overrides_and_topics_pass_to_the_lemmas_of_today(upgraded):
    opinions = upgraded.sql("select expression, polarity from opinions where corpus = 'lemmas'")
    assert {"expression": "overpriced", "polarity": 0.5} in opinions
    assert all(row["polarity"] > 0 for row in opinions if row["expression"] == "nice")
    assert "story" in {row["aspect"] for row in upgraded.aspects("lemmas")}


def test_users_views_and_grants_are_kept(upgraded):
    if upgraded.database.server:  # the released version's backups hold neither
        assert upgraded.sql("table my_aspects") == upgraded.sql("select aspect, mentions from aspects('hotels')")
        with psycopg.connect(upgraded.url(read_only=True)) as reader:
            assert reader.execute("select count(*) > 0 from public.my_reviews").fetchone() == (True,)


def test_loading_the_same_files_again_adds_nothing(upgraded, facts, folder):
    for file, corpus, flags in released.LOADS:
        summary = upgraded.ingest(folder / file, corpus, **flags)
        assert (summary["added"], summary["replaced"], summary["removed"]) == (0, 0, 0), file
    assert released.contents(upgraded)["reviews"] == facts["contents"]["reviews"]


def test_what_was_deleted_comes_back_with_its_file(upgraded):
    assert upgraded.ingest([{"text": "Ask for Zebedee at the desk.", "author": "gone"}], "lemmas")["added"] == 1


def test_work_goes_on(upgraded):
    assert upgraded.ingest([{"text": "The lift was broken.", "rating": 1}], "hotels")["added"] == 1
    assert upgraded.lexicon.recompute("hotels")["changed"]
    assert upgraded.predict("hotels")
    assert upgraded.check()["ok"]

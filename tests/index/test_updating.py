"""The index follows the database, whatever happens to either."""

import pickle
import shutil
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import sentidb
from sentidb.index import updating
from sentidb.index.answering import searching
from sentidb.index.checking import index_problems
from sentidb.index.segments import manifest, planning
from sentidb.index.updating import index_folder, update_index
from sentidb.ingest.deleting.removal import remove_reviews
from sentidb.workers import local_pool
from tests.conftest import new_database
from tests.samples import reviews

pytestmark = pytest.mark.usefixtures("small_segments")


@pytest.fixture
def loaded(warehouse):
    warehouse.ingest(reviews(80), "stays", id="id")
    return warehouse


def folder_of(warehouse):
    return index_folder(warehouse.database, warehouse._corpus("stays").uuid)


def segments_of(warehouse):
    return manifest.read_manifest(folder_of(warehouse)).segments


def assert_current(warehouse):
    [expected] = warehouse.sql(
        "select count(distinct (review_id, sentence_no)) from tokens where corpus = 'stays' and lemma = 'room'"
    )
    assert warehouse.search("stays", "room")["sentences"] == expected["count"]
    assert index_problems(warehouse.database, warehouse._corpus("stays")) == []


def elsewhere(warehouse, home):
    return sentidb.connect(warehouse.database.url, home=home)


def test_ingest_leaves_a_current_index_in_a_private_folder(loaded):
    before = segments_of(loaded)
    assert_current(loaded)
    assert segments_of(loaded) == before
    assert stat.S_IMODE(folder_of(loaded).stat().st_mode) == 0o700


def test_a_search_catches_up_with_another_machine(loaded, tmp_path):
    before = {segment.name for segment in segments_of(loaded)}
    with elsewhere(loaded, tmp_path) as other:
        other.ingest(reviews(5, seed=1), "stays", id="id")
        other.delete("stays", external_ids=["40"])
    assert_current(loaded)
    assert before & {segment.name for segment in segments_of(loaded)}


def test_an_emptied_corpus_matches_nothing(loaded):
    loaded.delete("stays", external_ids=range(80))
    found = loaded.search("stays", "NOT room", given="bed")
    assert (found["sentences"], found["cmi_positive"], found["hits"]) == (0, None, [])
    assert loaded.collocates("stays", "room") == []
    assert not list(folder_of(loaded).glob("*.seg"))


def test_a_deleted_or_newly_analysed_corpus_leaves_no_index(loaded, tmp_path):
    old = folder_of(loaded)
    with elsewhere(loaded, tmp_path) as other:
        other.reanalyse("stays")
    assert_current(loaded)
    loaded.ingest(reviews(1, seed=1), "stays", id="id")
    assert not old.exists()
    loaded.delete("stays", everything=True)
    assert not list(old.parent.iterdir())


def test_two_databases_may_share_a_home(loaded, new_warehouse):
    with new_warehouse() as second, elsewhere(second, loaded.home) as other:
        other.ingest(reviews(3), "stays")
    assert folder_of(loaded).exists()


def test_a_copy_of_the_database_that_went_another_way_is_noticed(loaded, server_url):
    name = loaded.sql("select current_database() as name")[0]["name"]
    loaded.close()
    with new_database(server_url, name) as url, sentidb.connect(url, home=loaded.home) as copy:
        loaded.delete("stays", item="north")
        assert_current(loaded)
        assert_current(copy)  # as if rewound
        assert_current(loaded)
        copy.delete("stays", item="south")  # another change with the same number
        assert_current(copy)


class Trap:
    def __reduce__(self):
        return pytest.fail, ("a damaged file was unpickled",)


def overwrite_middle(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


DAMAGE = [
    lambda path: path.unlink(),
    lambda path: path.write_bytes(b""),
    lambda path: path.write_bytes(path.read_bytes()[:-40]),
    lambda path: path.write_bytes(b"[1]"),
    lambda path: path.write_bytes((12).to_bytes(8) + bytes(4) + pickle.dumps(Trap())),
    overwrite_middle,
    lambda path: shutil.rmtree(path.parent.parent),
]


@pytest.mark.parametrize("pattern", ["*.seg", "*.toc", "*.json"])
def test_a_damaged_index_is_rebuilt_unopened(loaded, pattern):
    expected = loaded.search("stays", "room")
    for damage in DAMAGE:
        damage(next(folder_of(loaded).glob(pattern)))
        assert loaded.search("stays", "room") == expected
        assert manifest.read_manifest(folder_of(loaded)).untouched(folder_of(loaded))


def test_a_copied_index_is_kept(loaded, tmp_path):
    shutil.copytree(loaded.home, tmp_path / "home")
    with elsewhere(loaded, tmp_path / "home") as other:
        assert_current(other)
        assert [each.name for each in segments_of(other)] == [each.name for each in segments_of(loaded)]


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("update sentidb_store.word_counts set tf_positive = tf_positive + 1", "words"),
        ("delete from sentidb_store.pair_counts", "pairs"),
        ("update sentidb_store.sentences set sign = -sign", "labels"),
        ("update sentidb_store.reviews set item = 'west'", "items"),
        ("delete from sentidb_store.sentences where sentence_no = 2", "and the database"),
    ],
)
def test_a_check_finds_differences(loaded, statement, problem):
    loaded.sql(statement)
    assert problem in index_problems(loaded.database, loaded._corpus("stays"))[0]


@pytest.mark.parametrize("moment", ["updating.commit", "manifest.Manifest", "manifest.Path.iterdir"])
def test_a_killed_writer_does_no_harm(loaded, command_on, moment):
    loaded.ingest(reviews(30, seed=1), "stays", id="id", index=False)
    script = f"""
import os, sentidb
from sentidb.index.segments import manifest
from sentidb.index import updating
warehouse, commit = sentidb.connect(), updating.commit
def fatal_commit(*arguments):
    {moment} = lambda *_: os.kill(os.getpid(), 9)
    (updating.commit if updating.commit is not fatal_commit else commit)(*arguments)
updating.commit = fatal_commit
warehouse.search("stays", "room")
"""
    killed = subprocess.run([sys.executable, "-c", script], env=command_on(loaded).environment)
    assert killed.returncode == -signal.SIGKILL
    assert_current(loaded)
    loaded.ingest(reviews(1, seed=2), "stays", id="id")
    assert {path.name for path in folder_of(loaded).glob("*.seg")} == {each.file for each in segments_of(loaded)}


def test_many_small_loads_leave_few_segments_and_no_open_file(warehouse, monkeypatch):
    monkeypatch.setattr(planning, "SEGMENT_SIZE", 10**6)
    for record in reviews(24):
        warehouse.ingest([record], "stays", language="en")
        assert len(segments_of(warehouse)) <= 5
    assert_current(warehouse)
    assert not [path for path in psutil.Process().open_files() if path.path.endswith(".seg")]


def test_mostly_deleted_segments_are_built_again(loaded):
    loaded.delete("stays", external_ids=[number for number in range(80) if number % 4])
    assert_current(loaded)
    assert not any(segment.deleted for segment in segments_of(loaded))


def test_workers_build_from_the_data_as_it_was_when_they_were_asked(loaded):
    [before] = loaded.sql("select count(*) from sentences")
    reports = []

    def delete_at_the_start(stage, done, total):
        reports.append((done, total))
        if not done:
            # `delete` would wait for this very build, to purge the index.
            gone = [row["review_id"] for row in loaded.sql("select review_id from reviews where item = 'north'")]
            with loaded.database.connection() as connection, connection.transaction():
                assert remove_reviews(connection, loaded._corpus("stays").corpus_id, gone)

    with local_pool() as pool:
        built = update_index(loaded.database, loaded._corpus("stays"), pool, delete_at_the_start, rebuild=True)
    assert built == before["count"]
    assert reports[-1] == (80, 80)
    assert_current(loaded)


def test_a_search_starts_again_if_its_segments_are_replaced(loaded, monkeypatch):
    expected, resolve = loaded.search("stays", "room"), searching.resolve

    def reindex_first(*arguments):
        monkeypatch.setattr(searching, "resolve", resolve)
        loaded.reindex("stays")
        return resolve(*arguments)

    monkeypatch.setattr(searching, "resolve", reindex_first)
    assert loaded.search("stays", "room") == expected


def test_a_second_writer_waits(loaded, command_on):
    with updating._writer_lock(folder_of(loaded)):
        second = command_on(loaded).start("reindex", "stays")
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(2)
    second.communicate(timeout=120)
    assert second.returncode == 0
    assert_current(loaded)


def test_threads_never_get_stale_counts_during_loads(loaded, tmp_path):
    def load():
        with elsewhere(loaded, tmp_path) as other:
            for number in range(12):
                other.ingest([{"text": f"The sauna was {number} steps away."}], "stays", language="en", index=False)

    def stored():
        return loaded.sql("select count(*) from reviews where text like '%sauna%'")[0]["count"]

    def watch(_):
        while True:
            finished, before = loading.done(), stored()
            found = loaded.search("stays", "sauna", limit=20)
            assert before <= found["sentences"] == len(found["hits"]) <= stored()
            if finished:
                return found["sentences"]

    with ThreadPoolExecutor(9) as threads:
        loading = threads.submit(load)
        assert set(threads.map(watch, range(8))) == {12}

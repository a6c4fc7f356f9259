"""A reanalysis is one step, and an upgrade that stopped in it goes on."""

import pytest

import sentidb
from sentidb.ingest import pool
from tests import samples


class StoppedError(Exception):
    pass


def stop_half_way(look=lambda: None):
    def progress(stage, done, total):
        if "Analysing" in stage and done > total / 2:
            assert done < total
            look()
            raise StoppedError

    return progress


@pytest.fixture
def loaded(warehouse, monkeypatch):
    monkeypatch.setattr(pool, "BATCH_CHARACTERS", range(1000, 1001))
    warehouse.ingest(samples.reviews(60), "c")
    return warehouse


def answers(warehouse):
    return samples.contents(warehouse, "c"), warehouse.search("c", "room"), warehouse.aspects("c")


def test_readers_see_the_old_analysis_whole_during_a_new_one_and_after_its_failure(loaded):
    before, during = answers(loaded), []
    with pytest.raises(StoppedError):
        loaded.reanalyse("c", progress=stop_half_way(lambda: during.append(answers(loaded))))
    assert during == [before] == [answers(loaded)]
    assert loaded.check()["ok"]


def test_an_upgrade_that_stopped_answers_nothing_until_it_has_finished(loaded, cli, tmp_path):
    before = answers(loaded)
    loaded.sql("update sentidb_store.definitions set digest = 'older'")
    loaded.sql("update sentidb_store.corpora set analyser_version = '3'")
    with pytest.raises(StoppedError):
        loaded.upgrade(progress=stop_half_way())
    assert "sentidb upgrade" in cli.fails("aspects", "c")
    assert cli.json("backup", tmp_path / "all.zip")["bytes"]
    assert loaded.upgrade()["reanalysed"] == ["c"]
    with sentidb.connect(loaded.database.url, home=loaded.home) as again:
        assert answers(again) == before
        assert not again.upgrade()["upgraded"]

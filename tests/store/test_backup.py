import json
import stat
import zipfile

import pytest

import sentidb
from sentidb.store import migration, schema
from tests import samples

TEXT = "The room was dirty and the staff rude."


@pytest.fixture(scope="module")
def original(new_warehouse):
    with new_warehouse() as warehouse:
        warehouse.ingest([*samples.reviews(80), {"text": "", "rating": 1}], "c")
        warehouse.lexicon.recompute("c")
        warehouse.schedule.add("c", cron="0 3 * * *")
        warehouse.train("c")
        warehouse.sql("create view good as select lemma from word_stats where log_odds_z > 0")
        warehouse.sql("create view best as select max(lemma) from good")
        yield warehouse


@pytest.fixture(scope="module")
def backup(original, tmp_path_factory):
    path = tmp_path_factory.mktemp("backup") / "all.zip"
    original.backup(path)
    return path


def every_view(warehouse):
    views = warehouse.sql("select viewname as name from pg_views where schemaname in ('sentidb', 'public')")
    return {view["name"]: warehouse.sql(f"select v::text from {view['name']} as v order by 1") for view in views}


def test_restore_carries_everything(original, backup, empty_url, tmp_path):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with sentidb.connect(empty_url, home=tmp_path) as copy:
        assert copy.restore(backup) == {"corpora": [{"corpus": "c", "reviews": 80}], "notes": []}
        assert every_view(copy) == every_view(original)
        assert copy.classify("c", TEXT) == original.classify("c", TEXT)
        assert copy.search("c", "room") == original.search("c", "room")
        assert copy._corpus("c").uuid != original._corpus("c").uuid
        assert copy.ingest([*samples.reviews(85), {"text": "Unheard-of words.", "rating": 1}], "c")["added"] == 6
        assert copy.check()["ok"]


def test_a_backup_of_an_earlier_revision_is_migrated(backup, empty_url, tmp_path):
    """The backup is cut down to the first revision's tables."""
    first = schema.revisions()[0]
    with sentidb.connect(empty_url, home=tmp_path) as copy:
        with migration.schema_transaction(copy._unchecked) as transaction:
            migration.migrate(transaction, first)
            names = {row[0] for row in transaction.exec_driver_sql("select relname from pg_class")}
            transaction.rollback()
        with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(tmp_path / "old.zip", "w") as old:
            manifest = json.loads(whole.read("manifest.json")) | {"revision": first}
            for kind in ("tables", "sequences"):
                manifest[kind] = {name: value for name, value in manifest[kind].items() if name in names}
            old.writestr("manifest.json", json.dumps(manifest))
            for name in manifest["tables"]:
                old.writestr(name, whole.read(name))
        copy.restore(tmp_path / "old.zip")
        copy.lexicon.recompute("c")
        assert len(copy.sql("select from reviews")) == 80


def test_nothing_is_overwritten(original, backup):
    with pytest.raises(sentidb.SentidbError, match="in use already"):
        original.restore(backup)
    with pytest.raises(sentidb.SentidbError, match="--overwrite"):
        original.backup(backup)


@pytest.mark.parametrize("damage", [lambda data: data[:-200], lambda data: data[:9000] + bytes(4000) + data[13000:]])
def test_a_damaged_backup_restores_nothing(backup, warehouse, tmp_path, damage):
    (tmp_path / "damaged.zip").write_bytes(damage(backup.read_bytes()))
    with pytest.raises(sentidb.SentidbError):
        warehouse.restore(tmp_path / "damaged.zip")
    assert warehouse.sql("table corpora") == []
    assert warehouse.restore(backup)["corpora"]

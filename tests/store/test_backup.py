import stat

import pytest

import sentidb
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


def test_users_views_come_back_as_they_were_and_the_rest_is_named(warehouse, empty_url, tmp_path):
    warehouse.ingest(samples.reviews(30), "c", index=False)
    warehouse.sql(
        """
        create schema "our team";
        create view "our team"."on a function" as select * from aspects('c');
        create view wanted as values ('north');
        create view guarded with (security_barrier) as select item from reviews where item in (table wanted);
        comment on view guarded is 'It''s 100% safe'; comment on column guarded.item is 'The hotel';
        create materialized view sentidb.counted as select item, count(*) from guarded group by 1;
        create unique index one_an_item on sentidb.counted (item);
        grant select on guarded to public;
        create table notes (item text); create view noted as select * from notes join guarded using (item);
        create view unrelated as select 1;
        create function twice(n integer) returns integer return 2 * n;
        """
    )
    assert warehouse.backup(tmp_path / "all.zip")["left_out"] == [
        "function public.twice(integer)",
        "grants on public.guarded",
        "table public.notes",
        "view public.unrelated",
    ]
    with sentidb.connect(empty_url, home=tmp_path) as copy:
        (note,) = copy.restore(tmp_path / "all.zip")["notes"]
        assert "public.noted was not restored" in note
        assert "JOIN public.guarded" in note
        for query in [
            'table "our team"."on a function"',
            "table counted",
            "select reloptions, obj_description(oid), col_description(oid, 1) from pg_class where relname = 'guarded'",
            "select indexdef from pg_indexes where tablename = 'counted'",
        ]:
            assert copy.sql(query) == warehouse.sql(query) != []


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

"""Upgrades that change or retire what users have built on."""

import pytest

import sentidb
from sentidb.languages import analyser_version
from sentidb.store import catalogue, schema

TABLE = "select corpus_id as id, name, 'x'::text as doomed from sentidb_store.corpora"
OLD = [
    f"create or replace view sentidb.shelf as {TABLE};",
    "create or replace view sentidb.attic as select 1 as one;",
    "create or replace view sentidb.unused as select 1 as one;",
    """create or replace function sentidb.ask(word text, top integer default 2) returns table (word_is text, n integer)
    language sql stable as $$ select word, generate_series(1, top) $$;""",
    "create or replace function sentidb_store.half(n integer) returns integer return n / 2;",
    "create or replace function sentidb.quarter(n integer) returns integer return sentidb_store.half(n) / 2;",
]
NEW = [
    "create or replace view sentidb.shelf as select upper(name) as name, 7::bigint as id from sentidb_store.corpora;",
    """create or replace function sentidb.ask(word text, top integer default 2, loud boolean default true)
    returns table (n bigint, extra text, word_is text)
    language sql stable as $$ select generate_series(1, top), 'e', upper(word) $$;""",
]
USERS = """
    insert into sentidb_store.corpora (name, analyser_version) values ('c', %s);
    create view names with (security_barrier) as select id, name from shelf, generate_series(1, 1);
    create materialized view frozen as select name from names;
    create view everything as select * from shelf;
    create view above as select * from attic;
    create view asked as select * from ask('hi', 1);
    create view sums as select quarter(8) as it;
    create view sentidb.mine as select 1 as one;
    grant select (name) on shelf to public;
"""


@pytest.fixture
def release(warehouse, monkeypatch):
    ours = schema.definitions()
    monkeypatch.setattr(catalogue, "RETIRED", frozenset({"sentidb.attic", "sentidb.unused", "sentidb.quarter"}))

    def install(sources):
        monkeypatch.setattr(schema, "definitions", lambda: ours + sources)
        return warehouse.upgrade()["notes"]

    return install


def retired(warehouse):
    with warehouse.database.connection() as connection:
        return sorted(each.name.split("__")[1] for each in catalogue.installed(connection) if "retired" in each.name)


def test_users_views_outlast_any_change(warehouse, release, empty_url, tmp_path):
    release(OLD)
    warehouse.sql(USERS, [analyser_version()])
    for sources in (NEW, [NEW[0], NEW[1].replace("extra text, ", "").replace("'e', ", "")]):
        assert sorted(release(sources)) == [
            "Your above reads the former sentidb.attic, which this version lacks. Write it anew.",
            "Your everything reads sentidb.shelf with doomed, which this version lacks. Write it anew.",
        ]
        assert warehouse.sql("table names") == [{"id": 7, "name": "C"}]
        assert warehouse.sql("table frozen") == [{"name": "c"}]
        assert warehouse.sql("table asked") == [{"word_is": "HI", "n": 1}]
        assert warehouse.sql("select * from sums, sentidb.mine") == [{"it": 2, "one": 1}]
        assert warehouse.sql("select name from everything") == [{"name": "C"}]
        for query in ("table everything", "select count(*) from above"):
            with pytest.raises(sentidb.DatabaseError, match="upgrade of sentidb removed"):
                warehouse.sql(query)
        assert retired(warehouse) == ["ask", "attic", "half", "quarter", "shelf"]
    granted = "select has_column_privilege('public', 'shelf', c, 'select') as it from unnest(array['id', 'name']) as c"
    assert [row["it"] for row in warehouse.sql(granted)] == [False, True]

    warehouse.backup(tmp_path / "all.zip")
    with sentidb.connect(empty_url, home=tmp_path) as copy:
        assert len(copy.restore(tmp_path / "all.zip")["notes"]) == 3
        assert copy.sql("select * from names, asked") == [{"id": 7, "name": "C", "word_is": "HI", "n": 1}]

    warehouse.sql("drop view names, everything, above, asked, sums cascade")
    assert release(NEW) == []
    assert retired(warehouse) == []

import threading
import uuid

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from psycopg.conninfo import make_conninfo

import sentidb
from sentidb.store.tables import metadata
from tests import samples

FIXED_COLUMNS = {
    "reviews": "corpus review_id external_id item author title text rating stars label language posted_at metadata",
    "sentences": "corpus review_id sentence_no text label",
    "tokens": "corpus review_id sentence_no position form lemma pos tag negated noun",
    "labels": "corpus review_id sentence_no label source",
    "word_stats": "corpus language lemma pos tf_positive tf_negative df sentences_positive sentences_negative"
    " pmi_positive pmi_negative delta_tfidf log_odds_z",
    "pair_stats": "corpus language adjective noun sentences_positive sentences_negative cmi_positive cmi_negative",
    "lexicon": "corpus language version lemma pos polarity base_polarity origin",
    "review_features": "corpus review_id label",
    "predictions": "corpus review_id model label score",
}


def test_migrations_give_the_declared_tables(warehouse):
    options = {
        "include_schemas": True,
        "compare_server_default": True,
        "version_table_schema": metadata.schema,
        "include_name": lambda name, kind, _: kind != "schema" or name == metadata.schema,
    }
    with warehouse.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []


def test_public_views_start_with_their_fixed_columns(warehouse):
    for view, names in FIXED_COLUMNS.items():
        assert warehouse.sql(f"select * from sentidb.{view}").columns[: len(names.split())] == names.split()


def test_everything_public_has_a_comment(warehouse):
    assert not warehouse.sql(
        """
        select relname, attname from pg_class as c join pg_attribute on attrelid = c.oid and attnum > 0
        where relnamespace = 'sentidb'::regnamespace and relkind = 'v'
            and (col_description(c.oid, attnum) is null or obj_description(c.oid, 'pg_class') is null)
        union all
        select proname, null from pg_proc
        where pronamespace = 'sentidb'::regnamespace and obj_description(oid, 'pg_proc') is null
        """
    )


def test_users_views_and_grants_survive_recomputation_and_upgrade(warehouse):
    warehouse.ingest(samples.reviews(60), "c")
    warehouse.lexicon.recompute("c")
    for view in FIXED_COLUMNS:
        warehouse.sql(f"create view my_{view} as select * from sentidb.{view}")
        warehouse.sql(f"grant select on my_{view}, sentidb.{view} to public")
    warehouse.ingest(samples.reviews(30, seed=1), "c")
    warehouse.lexicon.recompute("c")
    warehouse.sql("update sentidb_store.definitions set digest = 'older'")
    assert warehouse.upgrade()["upgraded"]
    assert len(warehouse.sql("select * from my_reviews")) == 90
    for view in FIXED_COLUMNS:
        for name in (f"my_{view}", f"sentidb.{view}"):
            assert warehouse.sql("select has_table_privilege('public', %s, 'select') as kept", [name])[0]["kept"]


def test_a_shared_database_that_is_behind_waits_for_upgrade(warehouse, cli):
    warehouse.sql("update sentidb_store.definitions set digest = 'older'")
    assert "sentidb upgrade" in cli.fails("sql", "select 1")
    assert cli.json("upgrade")["upgraded"]
    assert cli.json("sql", "select 1 as one") == [{"one": 1}]


def test_a_newer_database_is_refused(warehouse, cli):
    warehouse.sql("update sentidb_store.alembic_version set version_num = '9999'")
    assert "newer" in cli.fails("sql", "select 1")
    assert "newer" in cli.fails("upgrade")


def test_two_clients_set_up_an_empty_database_at_once(empty_url):
    results = []

    def first_use():
        with sentidb.connect(empty_url) as warehouse:
            results.append(warehouse.sql("select * from corpora"))

    threads = [threading.Thread(target=first_use) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == [[], []]


@pytest.mark.own_server
def test_an_ordinary_owner_needs_no_extension(server_url, empty_url, tmp_path):
    role = f"owner_{uuid.uuid4().hex}"
    with psycopg.connect(empty_url, autocommit=True) as admin:
        admin.execute(f"create role {role}; grant {role} to current_user")
        admin.execute(f"alter database {admin.info.dbname} owner to {role}")
    with sentidb.connect(make_conninfo(empty_url, options=f"-c role={role}"), home=tmp_path) as warehouse:
        assert warehouse.sql("select current_setting('is_superuser') as it")[0]["it"] == "off"
        warehouse.ingest(samples.reviews(60), "c")
        warehouse.lexicon.recompute("c")
        assert warehouse.check()["ok"]
        assert warehouse.sql("select extname from pg_extension") == [{"extname": "plpgsql"}]
        with pytest.raises(sentidb.SentidbError, match="CREATEROLE"):
            warehouse.url(read_only=True)


def test_a_bad_url_is_not_repeated():
    with pytest.raises(sentidb.SentidbError, match="not valid") as raised:
        sentidb.connect("mysql://me:secret@somewhere/db").sql("select 1")
    assert "secret" not in str(raised.value)

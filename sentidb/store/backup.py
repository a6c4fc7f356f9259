"""A backup is a zip of each table as binary COPY data, with a manifest. It needs no pg_dump of the right version."""

import json
import shutil
import zipfile
import zlib
from collections.abc import Iterable
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from psycopg import sql

from sentidb.errors import SentidbError
from sentidb.folders import written_whole
from sentidb.store import definitions, migration, schema, user_views
from sentidb.store.database import Connection, Database
from sentidb.store.queries import scalar

FORMAT = "sentidb backup 1"
MANIFEST = "manifest.json"
BLOCK_BYTES = 2**20

# Ours, each with its stored columns and the tables that must be filled before it.
_TABLES = """
    select
        c.relname::text,
        array(
            select attname::text from pg_attribute
            where attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = '' order by attnum
        ),
        array(
            select parent.relname::text from pg_constraint as k join pg_class as parent on parent.oid = k.confrelid
            where k.conrelid = c.oid and parent.oid <> c.oid and not k.condeferred
        )
    from pg_class as c
    where c.relnamespace = 'sentidb_store'::regnamespace and c.relkind = 'r'
    order by 1
"""
_BOOKKEEPING = ("alembic_version", "definitions")


def backup(database: Database, path: Path) -> list[str]:
    """One consistent snapshot, while others go on writing. The file appears only when it is whole.

    Returns the names of the users' own things that it does not hold.
    """
    with written_whole(path) as partial:
        partial.touch(mode=0o600)
        with (
            zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            database.snapshot() as connection,
        ):
            revision = scalar(connection, "select version_num from sentidb_store.alembic_version")
            tables = {name: columns for name, columns in _tables(connection).items() if name not in _BOOKKEEPING}
            for name, columns in tables.items():
                with archive.open(name, "w", force_zip64=True) as member:
                    _copy_out(connection, _copy_statement(name, columns, "to stdout"), member)
            sequences = connection.execute(
                "select sequencename, last_value from pg_sequences where schemaname = %s and last_value is not null",
                [schema.PRIVATE],
            ).fetchall()
            views, left_out = user_views.capture(connection)
            manifest = {
                "format": FORMAT,
                "revision": revision,
                "tables": tables,
                "sequences": dict(sequences),
                "views": views,
            }
            archive.writestr(MANIFEST, json.dumps(manifest))
    return left_out


def restore(database: Database, path: Path, rules: str) -> tuple[list[user_views.View], list[str]]:
    """Fill an unused database, all or nothing. Returns the users' views that were made, and notes on the others."""
    try:
        with zipfile.ZipFile(path) as archive, migration.schema_transaction(database) as transaction:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] != FORMAT or manifest["revision"] not in schema.revisions():
                raise SentidbError(f"{path} was made by a newer sentidb. Install that one to restore it.")
            connection = migration.driver_connection(transaction)
            _clear_unused(connection)
            migration.migrate(transaction, manifest["revision"])
            connection.execute(sql.SQL("truncate {}").format(_names(manifest["tables"])))  # a revision may add rows
            for name, columns in manifest["tables"].items():
                statement = _copy_statement(name, columns, "from stdin")
                with archive.open(name) as member, connection.cursor().copy(statement) as copy:
                    shutil.copyfileobj(member, copy, BLOCK_BYTES)
            for name, value in manifest["sequences"].items():
                sequence = sql.Identifier(schema.PRIVATE, name).as_string()
                connection.execute("select setval(%s, %s)", [sequence, value])
            # An index built on the original must not be taken for this copy's.
            connection.execute("update sentidb_store.corpora set uuid = gen_random_uuid()")
            connection.execute("set constraints all immediate")
            connection.execute(sql.SQL("analyze {}").format(_names(manifest["tables"])))
            migration.complete(transaction, rules)
            return user_views.create(connection, [user_views.View(*view) for view in manifest["views"]])
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, json.JSONDecodeError) as error:
        raise SentidbError(f"{path} is not a whole sentidb backup ({error}). Nothing was restored.") from error


def _copy_statement(table: str, columns: list[str], direction: str) -> sql.Composed:
    return sql.SQL("copy {} ({}) {} (format binary)").format(
        sql.Identifier(schema.PRIVATE, table),
        sql.SQL(", ").join(map(sql.Identifier, columns)),
        sql.SQL(direction),
    )


def _copy_out(connection: Connection, statement: sql.Composed, member: Any) -> None:
    block = bytearray()
    with connection.cursor().copy(statement) as copy:
        for row in copy:
            block += row
            if len(block) >= BLOCK_BYTES:
                member.write(block)
                block.clear()
    member.write(block)


def _tables(connection: Connection) -> dict[str, list[str]]:
    """As the database has them, at whatever revision, and in an order in which they can be filled."""
    rows = connection.execute(_TABLES).fetchall()
    columns = {name: its_columns for name, its_columns, _ in rows}
    order = TopologicalSorter({name: parents for name, _, parents in rows}).static_order()
    return {name: columns[name] for name in order}


def _names(tables: Iterable[str]) -> sql.Composed:
    return sql.SQL(", ").join(sql.Identifier(schema.PRIVATE, name) for name in tables)


def _clear_unused(connection: Connection) -> None:
    """Any command sets up a new database, but the backup may need the tables of an earlier revision."""
    if not schema.installed(connection):
        return
    connection.execute("lock sentidb_store.corpora, sentidb_store.words")
    # Everything that is stored hangs on a corpus or has words.
    holds_data = "select exists (select from sentidb_store.corpora) or exists (select from sentidb_store.words)"
    if scalar(connection, holds_data):
        raise SentidbError(
            "This database is in use already, and a restore would not keep what it holds. "
            "Restore into a new SENTIDB_HOME, or set SENTIDB_URL to a new database."
        )
    definitions.detach(connection)
    connection.execute(sql.SQL("drop table {}").format(_names(_tables(connection))))

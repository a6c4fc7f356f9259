"""A backup is a zip of each table as binary COPY data, with a manifest. It needs no pg_dump of the right version."""

import json
import os
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import Any

import psycopg
from psycopg import sql

from sentidb.errors import SentidbError
from sentidb.store import migration, schema
from sentidb.store.database import Connection, Database
from sentidb.store.queries import scalar
from sentidb.store.tables import metadata

FORMAT = "sentidb backup 1"
MANIFEST = "manifest.json"
BLOCK_BYTES = 2**20

# Users' views that are built on ours, directly or not, each after those that it reads.
_USERS_VIEWS = """
    with recursive built (oid, depth) as (
        select oid, 0 from pg_class where relnamespace = 'sentidb'::regnamespace
        union
        select rule.ev_class, depth + 1
        from built
        join pg_depend as d on d.refobjid = built.oid and d.classid = 'pg_rewrite'::regclass
        join pg_rewrite as rule on rule.oid = d.objid and rule.ev_class <> built.oid
    )
    select n.nspname, c.relname, c.relkind = 'm', pg_get_viewdef(c.oid)
    from built join pg_class as c using (oid) join pg_namespace as n on n.oid = c.relnamespace
    where c.relkind in ('v', 'm') and n.nspname <> 'sentidb_store' and n.nspname <> 'sentidb'
    group by c.oid, n.nspname
    order by max(depth)
"""


def backup(database: Database, path: Path) -> None:
    """One consistent snapshot, while others go on writing. The file appears only when it is whole."""
    tables = {
        table.name: [column.name for column in table.columns if not column.computed]
        for table in metadata.sorted_tables
        if table.name != "definitions"
    }
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".sentidb-") as folder:
        partial = Path(folder) / "partial"
        partial.touch(mode=0o600)
        with (
            zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            database.snapshot() as connection,
        ):
            for name, columns in tables.items():
                with archive.open(name, "w", force_zip64=True) as member:
                    _copy_out(connection, _copy_statement(name, columns, "to stdout"), member)
            sequences = connection.execute(
                "select sequencename, last_value from pg_sequences where schemaname = %s and last_value is not null",
                [schema.PRIVATE],
            ).fetchall()
            connection.execute("set local search_path = pg_catalog")  # so that definitions name their schemas
            manifest = {
                "format": FORMAT,
                "revision": schema.revisions()[-1],
                "tables": tables,
                "sequences": dict(sequences),
                "views": connection.execute(_USERS_VIEWS).fetchall(),
            }
            archive.writestr(MANIFEST, json.dumps(manifest))
        with partial.open("rb") as written:
            os.fsync(written.fileno())
        partial.replace(path)


def restore(database: Database, path: Path) -> list[str]:
    """Fill an empty database, all or nothing. Returns a note for each user's view that could not be made."""
    try:
        with zipfile.ZipFile(path) as archive, migration.schema_transaction(database) as transaction:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] != FORMAT or manifest["revision"] not in schema.revisions():
                raise SentidbError(f"{path} was made by a newer sentidb. Install that one to restore it.")
            connection = migration.driver_connection(transaction)
            _require_empty(connection, manifest)
            migration.migrate(transaction, manifest["revision"])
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
            migration.migrate(transaction, "head")
            migration.define(connection)
            for name in manifest["tables"].keys() & {table.name for table in metadata.sorted_tables}:
                connection.execute(sql.SQL("analyze {}").format(sql.Identifier(schema.PRIVATE, name)))
            return [note for view in manifest["views"] if (note := _create_view(connection, *view))]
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


def _require_empty(connection: Connection, manifest: dict[str, Any]) -> None:
    if not (state := schema.installed(connection)):
        return
    # Everything that is stored hangs on a corpus or has words.
    holds_data = "select exists (select from sentidb_store.corpora) or exists (select from sentidb_store.words)"
    if state[0] > manifest["revision"] or scalar(connection, holds_data):
        raise SentidbError(
            "This database is in use already, and a restore would not keep what it holds. "
            "Restore into a new SENTIDB_HOME, or set SENTIDB_URL to a new database."
        )


def _create_view(connection: Connection, space: str, name: str, materialized: bool, query: str) -> str | None:
    kind = sql.SQL("materialized view" if materialized else "view")
    try:
        with connection.transaction():
            if not scalar(connection, "select exists (select from pg_namespace where nspname = %s)", [space]):
                connection.execute(sql.SQL("create schema {}").format(sql.Identifier(space)))
            connection.execute(sql.SQL("create {} {} as {}").format(kind, sql.Identifier(space, name), sql.SQL(query)))
    except psycopg.Error as error:
        return f"Your view {space}.{name} was not restored: {error.diag.message_primary}"
    return None

"""Bring a database up to date: Alembic revisions for tables, then the current views and functions."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from graphlib import TopologicalSorter
from typing import cast

import alembic.command
import alembic.config
import sqlalchemy
from psycopg import sql

from sentidb.errors import DatabaseError
from sentidb.store import schema
from sentidb.store.database import Connection, Database, explained_errors
from sentidb.store.locks import Lock

_OBJECT = re.compile(r"\bsentidb(?:_store)?\.\w+")


def engine(database: Database) -> sqlalchemy.Engine:
    """A SQLAlchemy engine on the database, with ordinary transactions."""

    def connect() -> Connection:
        connection = database.connect()
        connection.autocommit = False
        return connection

    return sqlalchemy.create_engine("postgresql+psycopg://", creator=connect, poolclass=sqlalchemy.NullPool)


def upgrade(database: Database) -> bool:
    """Whether anything had to change."""
    with schema_transaction(database) as transaction:
        driver = driver_connection(transaction)
        behind = schema.installed(driver) != schema.current()
        if behind:
            migrate(transaction, "head")
            define(driver)
        return behind


@contextmanager
def schema_transaction(database: Database) -> Iterator[sqlalchemy.Connection]:
    """Changes to the schema are all or nothing, and one at a time."""
    try:
        with explained_errors(), engine(database).begin() as transaction:
            driver_connection(transaction).execute("select pg_advisory_xact_lock(%s, 0)", [int(Lock.SCHEMA)])
            yield transaction
    except sqlalchemy.exc.DBAPIError as error:
        raise DatabaseError(f"Could not set up the database: {error.orig}") from error


def driver_connection(transaction: sqlalchemy.Connection) -> Connection:
    return cast(Connection, transaction.connection.driver_connection)


def migrate(transaction: sqlalchemy.Connection, revision: str) -> None:
    for name in (schema.PUBLIC, schema.PRIVATE):
        transaction.execute(sqlalchemy.schema.CreateSchema(name, if_not_exists=True))
    config = alembic.config.Config(attributes={"connection": transaction})
    config.set_main_option("script_location", str(schema.MIGRATIONS).replace("%", "%%"))
    alembic.command.upgrade(config, revision)


def define(connection: Connection) -> None:
    """Replace each view and function in place, which keeps users' views and grants."""
    sources = schema.definitions()
    by_object = {_OBJECT.findall(source.partition("create or replace")[2])[0]: source for source in sources}
    needs = {name: (set(_OBJECT.findall(source)) & by_object.keys()) - {name} for name, source in by_object.items()}
    for name in TopologicalSorter(needs).static_order():
        connection.execute(by_object[name].encode())
    _close_definer_functions(connection)
    connection.execute("delete from sentidb_store.definitions")
    connection.execute("insert into sentidb_store.definitions values (%s)", [schema.definitions_digest()])


def _close_definer_functions(connection: Connection) -> None:
    """They read the private tables, so they need a grant just as the views do."""
    functions = connection.execute(
        "select oid::regprocedure::text from pg_proc where prosecdef and pronamespace = 'sentidb'::regnamespace"
    ).fetchall()
    for (signature,) in functions:
        connection.execute(sql.SQL("revoke execute on function {} from public").format(sql.SQL(signature)))

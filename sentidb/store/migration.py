"""Bring a database up to date: Alembic revisions for tables, then the current views and functions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import alembic.command
import alembic.config
import sqlalchemy

from sentidb.errors import DatabaseError
from sentidb.store import definitions, schema
from sentidb.store.database import Connection, Database, explained_errors
from sentidb.store.locks import Lock


def engine(database: Database) -> sqlalchemy.Engine:
    """A SQLAlchemy engine on the database, with ordinary transactions."""

    def connect() -> Connection:
        connection = database.connect()
        connection.autocommit = False
        return connection

    return sqlalchemy.create_engine("postgresql+psycopg://", creator=connect, poolclass=sqlalchemy.NullPool)


def upgrade(database: Database, rules: str) -> list[str] | None:
    """Notes for the user, or None if the schema was current."""
    with schema_transaction(database) as transaction:
        connection = driver_connection(transaction)
        if schema.installed(connection) == schema.current():
            return None
        definitions.detach(connection)
        return complete(transaction, rules)


def complete(transaction: sqlalchemy.Connection, rules: str) -> list[str]:
    """Make detached tables of any revision current, and mark the corpora that were analysed by other `rules`."""
    connection = driver_connection(transaction)
    migrate(transaction, "head")
    connection.execute(
        "update sentidb_store.corpora set analyser_version = null where split_part(analyser_version, '+', 1) <> %s",
        [rules],
    )
    return definitions.define(connection)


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

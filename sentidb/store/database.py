"""Connections to the embedded server or to the database that a URL names."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import psycopg

from sentidb.errors import DatabaseError, SentidbError
from sentidb.store.server import EmbeddedServer

Connection = psycopg.Connection[tuple[Any, ...]]

OLDEST_SERVER = 15
# Compiling a query costs more than it saves on our array scans.
SESSION = "set jit = off; set timezone = 'UTC'; set datestyle = 'ISO'; set search_path = public, sentidb"
# Each view is a join already. Past these limits, a join of views is planned in parts, and a filter comes too late.
FOR_USERS = {"join_collapse_limit": 12, "from_collapse_limit": 12, "geqo_threshold": 13}


class Database:
    """Lends autocommit connections to any thread. It pickles, so that worker processes can take it."""

    def __init__(self, url: str | None, home: Path, settings: Mapping[str, int] | None = None) -> None:
        self._url = url
        self._session = SESSION + "".join(f"; set {name} = {value}" for name, value in (settings or {}).items())
        self.home = home
        self.server = None if url else EmbeddedServer(home)
        self._idle: deque[Connection] = deque()

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker gets the address, and so never starts a server.
        return _in_worker, (self.url, self.home)

    @property
    def url(self) -> str:
        if self.server:
            return self.server.url()
        # SQLAlchemy's users write the driver into the scheme.
        return re.sub(r"^postgresql\+\w+://", "postgresql://", self._url or "")

    def connect(self) -> Connection:
        """A new connection, which the caller closes. For session state, such as advisory locks."""
        if self.server:
            self.server.start()
        try:
            connection = psycopg.connect(
                self.url, autocommit=True, client_encoding="UTF8", fallback_application_name="sentidb"
            )
        except psycopg.ProgrammingError:
            # The driver's message repeats the URL, password included.
            raise SentidbError(
                "The database URL is not valid. It should look like postgresql://user:password@host/database."
            ) from None
        except psycopg.Error as error:
            raise DatabaseError(f"Could not connect to PostgreSQL: {error}") from error
        _require_suitable(connection)
        connection.execute(self._session)
        return connection

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """Borrow a connection. The driver's errors leave the block as `DatabaseError`."""
        with explained_errors():
            connection = self._live_idle_connection() or self.connect()
            try:
                yield connection
            finally:
                if connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE:
                    self._idle.append(connection)
                else:
                    connection.close()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Borrow a connection in a transaction whose statements all see the same data."""
        with self.connection() as connection, connection.transaction():
            connection.execute("set transaction isolation level repeatable read")
            yield connection

    def close(self) -> None:
        while connection := self._take_idle():
            connection.close()

    def _take_idle(self) -> Connection | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _live_idle_connection(self) -> Connection | None:
        while connection := self._take_idle():
            try:
                connection.execute("")
                return connection
            except psycopg.OperationalError:
                connection.close()
        return None


@lru_cache(maxsize=1)
def _in_worker(url: str, home: Path) -> Database:
    """One for all of a worker's tasks, so that they share connections."""
    return Database(url, home)


@contextmanager
def explained_errors() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        raise DatabaseError(str(error).strip()) from error


def _require_suitable(connection: Connection) -> None:
    major = connection.info.server_version // 10_000
    encoding = connection.info.parameter_status("server_encoding")
    if major < OLDEST_SERVER or encoding != "UTF8":
        connection.close()
        raise SentidbError(
            f"sentidb needs a UTF8 database on PostgreSQL {OLDEST_SERVER} or later. "
            f"This one is {encoding} on PostgreSQL {major}."
        )

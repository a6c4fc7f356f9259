"""What every group of verbs builds on."""

import logging
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from psycopg.sql import Composed

from sentidb import folders
from sentidb.api import upgrading
from sentidb.progress import Progress
from sentidb.rows import Row, Rows
from sentidb.store import queries
from sentidb.store.corpora import Corpus, find_corpus
from sentidb.store.database import FOR_USERS, Database

if TYPE_CHECKING:
    import sqlalchemy

_log = logging.getLogger(__name__)


@contextmanager
def _logging_stages() -> Iterator[Progress]:
    """A verb that takes minutes for once must say why."""
    once = cache(_log.warning)
    yield lambda stage, done, total: once(stage)


class Verbs:
    def __init__(
        self,
        url: str | None = None,
        *,
        home: str | Path | None = None,
        watch: Callable[[], AbstractContextManager[Progress]] = _logging_stages,
        settings: Mapping[str, int] | None = None,
    ) -> None:
        """`watch` shows the progress of an upgrade, which any verb may set off. `settings` are PostgreSQL's."""
        self._watch = watch
        self.home = Path(home).expanduser().resolve() if home else folders.home()
        url = url or os.environ.get("SENTIDB_URL") or None
        self._unchecked = Database(url, self.home, settings)
        # Users' statements get connections of their own, since they may change settings.
        self._for_users = Database(url, self.home, {**FOR_USERS, **(settings or {})})

    @cached_property
    def database(self) -> Database:
        """The database, running and with a current schema."""
        if upgrading.is_due(self._unchecked):
            with self._watch() as progress:
                for note in upgrading.upgrade(self._unchecked, progress)["notes"]:
                    _log.warning(note)
        return self._unchecked

    @cached_property
    def engine(self) -> "sqlalchemy.Engine":
        """A SQLAlchemy engine on the database, for `pandas.read_sql` and the like."""
        from sentidb.store.migration import engine

        return engine(self._users_database())

    def sql(self, query: str, parameters: queries.Parameters = None) -> Rows:
        """Run SQL and return every row. Parameters are written `%s` or `%(name)s`."""
        with self._users_database().connection() as connection:
            return queries.select(connection, query, parameters)

    @contextmanager
    def stream(self, query: str) -> Iterator[tuple[list[str], Iterator[Row]]]:
        """Run SQL for its columns and an iterator over its rows, in level memory."""
        with self._users_database().connection() as connection:
            yield queries.stream(connection, query)

    def close(self) -> None:
        """Close the connections. An embedded server keeps running until `stop`."""
        self._unchecked.close()
        self._for_users.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _users_database(self) -> Database:
        _ = self.database
        return self._for_users

    def _select(self, query: str | Composed, parameters: queries.Parameters = None) -> Rows:
        with self.database.connection() as connection:
            return queries.select(connection, query, parameters)

    def _corpus(self, name: str) -> Corpus:
        with self.database.connection() as connection:
            return find_corpus(connection, name)

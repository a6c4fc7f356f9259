"""Whether a database's schema matches this code. Every command asks, so it imports little."""

import hashlib
from functools import cache
from pathlib import Path

import psycopg

from sentidb.errors import SentidbError
from sentidb.store import word_lists
from sentidb.store.database import Connection

PUBLIC = "sentidb"
PRIVATE = "sentidb_store"

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the migrations inside the package; a checkout has them beside it.
MIGRATIONS = next(path for path in (_PACKAGE / "migrations", _PACKAGE.parent / "migrations") if path.is_dir())


@cache
def definitions() -> list[str]:
    """The source of each view and function."""
    files = sorted((_PACKAGE / "sql").rglob("*.sql"))
    return [*word_lists.definitions(), *(path.read_text(encoding="utf-8") for path in files)]


def definitions_digest() -> str:
    return hashlib.sha256("".join(definitions()).encode()).hexdigest()


def revisions() -> list[str]:
    """Revision ids in order. A revision's file name starts with its id."""
    return sorted(path.stem.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def current() -> tuple[str, str]:
    return revisions()[-1], definitions_digest()


def installed(connection: Connection) -> tuple[str, str] | None:
    """The database's revision and digest of definitions. A database newer than the code is refused."""
    try:
        with connection.transaction():
            row = connection.execute(
                "select version_num, (select digest from sentidb_store.definitions) from sentidb_store.alembic_version"
            ).fetchone()
    except psycopg.errors.UndefinedTable:
        return None
    if row and row[0] not in revisions():
        raise SentidbError(
            f"This database is newer than this sentidb: it is at revision {row[0]}, "
            f"and the code knows up to {revisions()[-1]}. Install a newer sentidb."
        )
    return row


def outdated_corpora(connection: Connection) -> list[str]:
    """Those that an upgrade has yet to analyse again."""
    rows = connection.execute("select name from sentidb_store.corpora where analyser_version is null order by name")
    return [name for (name,) in rows]

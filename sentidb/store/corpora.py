"""Finding a corpus by its name, and its languages."""

from dataclasses import dataclass
from uuid import UUID

from psycopg.rows import class_row

from sentidb.errors import NotFoundError, SentidbError
from sentidb.store.database import Connection


@dataclass(frozen=True)
class Corpus:
    corpus_id: int
    name: str
    uuid: UUID
    analyser_version: str | None
    last_change: int


def lookup_corpus(connection: Connection, name: str) -> Corpus | None:
    cursor = connection.cursor(row_factory=class_row(Corpus))
    return cursor.execute(
        "select corpus_id, name, uuid, analyser_version, last_change from sentidb_store.corpora where name = %s",
        [name],
    ).fetchone()


def find_corpus(connection: Connection, name: str) -> Corpus:
    if corpus := lookup_corpus(connection, name):
        return corpus
    names = [row[0] for row in connection.execute("select name from sentidb_store.corpora order by name")]
    hint = f"There are: {', '.join(names)}." if names else "Load one with `sentidb ingest PATH --corpus NAME`."
    raise NotFoundError(f'There is no corpus "{name}". {hint}')


def require_analysed(corpus: Corpus) -> None:
    if corpus.analyser_version is None:
        raise SentidbError(
            f'"{corpus.name}" is in the middle of a reanalysis. Let `sentidb reanalyse {corpus.name}` finish first.'
        )


def analysed_languages(connection: Connection, corpus: Corpus) -> list[str]:
    """The largest first."""
    rows = connection.execute(
        "select language from sentidb_store.class_counts where corpus_id = %s"
        " order by tokens_positive + tokens_negative + tokens_other desc, language",
        [corpus.corpus_id],
    )
    return [language for (language,) in rows]

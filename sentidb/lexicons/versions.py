"""Publishing, choosing and pruning lexicon versions. Each is written whole, and never changed."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import psycopg
from psycopg.types.json import Jsonb

from sentidb.errors import NotFoundError, SentidbError
from sentidb.lexicons.bases import drop_replaced_bases
from sentidb.lexicons.evidence import Counts
from sentidb.lexicons.learning import learn
from sentidb.lexicons.settings import remember, remembered
from sentidb.rows import to_json
from sentidb.store.corpora import Corpus, find_corpus
from sentidb.store.database import Connection
from sentidb.store.locks import Lock
from sentidb.store.queries import scalar

_LEARNED_TABLES = {
    "version_languages": "language, base_id, documents_positive, documents_negative, min_df",
    "version_words": "word_id, polarity, origin, seed, tf_positive, tf_negative, df, delta_tfidf, log_odds_z",
    "version_pairs": "adjective_id, noun_id, polarity, sentences_positive, sentences_negative",
}
_SENSES = f"select {_LEARNED_TABLES['version_pairs']} from sentidb_store.senses(%s) order by 1, 2"
# Autovacuum passes over tables this small, and the planner would then misjudge every join with the lexicon.
_ANALYZE = """
    analyze (skip_locked) sentidb_store.corpora, sentidb_store.lexicon_versions, sentidb_store.lexicon_in_use,
        sentidb_store.version_languages, sentidb_store.version_overrides, sentidb_store.version_pairs,
        sentidb_store.version_words (version_id, word_id, polarity)
"""


class Version(NamedTuple):
    version_id: int
    version: int
    digest: str
    in_use: bool
    pinned: bool


class Recomputed(NamedTuple):
    version: int
    changed: bool
    notes: list[str]


@contextmanager
def sole_editor(connection: Connection, corpus: Corpus) -> Iterator[None]:
    """Writers of one corpus's lexicon take turns. Readers and loads never wait for this lock."""
    key = [int(Lock.LEXICON), corpus.corpus_id]
    connection.execute("select pg_advisory_lock(%s, %s)", key)
    try:
        yield
    finally:
        if not connection.closed:
            connection.execute("select pg_advisory_unlock(%s, %s)", key)


def kept_versions(connection: Connection, corpus: Corpus) -> list[Version]:
    """Oldest first."""
    rows = connection.execute(
        "select version_id, version, digest, pinned is not null, pinned is true"
        " from sentidb_store.lexicon_versions"
        " left join sentidb_store.lexicon_in_use using (corpus_id, version_id)"
        " where corpus_id = %s order by version",
        [corpus.corpus_id],
    )
    return [Version(*row) for row in rows]


def find_version(connection: Connection, corpus: Corpus, number: int | None = None) -> Version:
    """The version of that number, or the one in use."""
    versions = kept_versions(connection, corpus)
    for version in versions:
        if version.in_use if number is None else version.version == number:
            return version
    if not versions:
        raise NotFoundError(f'"{corpus.name}" has no lexicon yet. Make one with `sentidb lexicon recompute`.')
    kept = ", ".join(str(version.version) for version in versions)
    raise NotFoundError(f'The lexicon of "{corpus.name}" has no version {number}. There are: {kept}.')


def recompute(connection: Connection, corpus: Corpus, changes: dict[str, Any], cause: str) -> Recomputed:
    """Learn with the remembered settings and these changes to them. An equal result makes no new version."""
    with sole_editor(connection, corpus):
        settings = replace(remembered(connection, corpus.corpus_id), **changes)
        with connection.transaction():
            connection.execute("set transaction isolation level repeatable read, read only")
            corpus = find_corpus(connection, corpus.name)
            learned = learn(connection, corpus, Counts(connection, corpus.corpus_id, None), settings)
            pairs = connection.execute(_SENSES, [corpus.corpus_id]).fetchall()
        languages = [
            (code, learned.bases.get(code), positive, negative, learned.min_df[code])
            for code, positive, negative, *_ in learned.classes
        ]
        contents: list[Sequence[Any]] = [languages, learned.words, pairs]
        method = asdict(settings)
        del method["keep"]
        digest = hashlib.sha256(to_json([method, *(list(map(tuple, rows)) for rows in contents)])).hexdigest()
        with connection.transaction():
            remember(connection, corpus.corpus_id, settings)
            versions = kept_versions(connection, corpus)
            changed = not versions or versions[-1].digest != digest
            if changed:
                seen = [Jsonb(method), digest, corpus.last_change, corpus.analyser_version]
                version_id = _add_version(connection, corpus, cause, seen)
                for (table, columns), rows in zip(_LEARNED_TABLES.items(), contents, strict=True):
                    statement = f"copy sentidb_store.{table} (version_id, {columns}) from stdin"
                    with connection.cursor().copy(statement) as copy:
                        for row in rows:
                            copy.write_row((version_id, *row))
                if not any(version.pinned for version in versions):
                    _put_in_use(connection, corpus, version_id, pinned=False)
            _prune(connection, corpus)
        if changed:
            connection.execute(_ANALYZE)
        notes = [
            f"Nothing was learned for {row.language}: it has {row.documents_positive:,} positive and "
            f"{row.documents_negative:,} negative documents."
            for row in learned.classes
            if not row.has_both
        ]
        return Recomputed(kept_versions(connection, corpus)[-1].version, changed, notes)


def reissue(connection: Connection, corpus: Corpus, version: Version) -> None:
    """Put a copy of a version in its place, with today's overrides. Call it as the sole editor."""
    settings, *seen = connection.execute(
        "select settings, digest, last_change, analyser_version from sentidb_store.lexicon_versions"
        " where version_id = %s",
        [version.version_id],
    ).fetchall()[0]
    version_id = _add_version(connection, corpus, "override", [Jsonb(settings), *seen])
    for table, columns in _LEARNED_TABLES.items():
        connection.execute(
            f"insert into sentidb_store.{table} (version_id, {columns})"
            f" select %s, {columns} from sentidb_store.{table} where version_id = %s",
            [version_id, version.version_id],
        )
    _put_in_use(connection, corpus, version_id, version.pinned)
    _prune(connection, corpus)


def use(connection: Connection, corpus: Corpus, choice: int | str) -> int:
    """Pin the version of that number, or follow the "latest"."""
    if not (choice == "latest" or str(choice).isdecimal()):
        raise SentidbError(f'Give a version\'s number or "latest", not "{choice}".')
    with sole_editor(connection, corpus):
        version = find_version(connection, corpus, None if choice == "latest" else int(choice))
        if choice == "latest":
            version = kept_versions(connection, corpus)[-1]
        _put_in_use(connection, corpus, version.version_id, pinned=choice != "latest")
    return version.version


def _add_version(connection: Connection, corpus: Corpus, cause: str, seen: list[Any]) -> int:
    version_id: int = scalar(
        connection,
        "insert into sentidb_store.lexicon_versions"
        " (corpus_id, version, cause, settings, digest, last_change, analyser_version)"
        " select %s, coalesce(max(version), 0) + 1, %s, %s, %s, %s, %s"
        " from sentidb_store.lexicon_versions where corpus_id = %s returning version_id",
        [corpus.corpus_id, cause, *seen, corpus.corpus_id],
    )
    connection.execute(
        "insert into sentidb_store.version_overrides"
        " select %s, word_id, polarity from sentidb_store.lexicon_overrides where corpus_id = %s",
        [version_id, corpus.corpus_id],
    )
    return version_id


def _put_in_use(connection: Connection, corpus: Corpus, version_id: int, pinned: bool) -> None:
    connection.execute(
        "insert into sentidb_store.lexicon_in_use values (%s, %s, %s)"
        " on conflict (corpus_id) do update set version_id = excluded.version_id, pinned = excluded.pinned",
        [corpus.corpus_id, version_id, pinned],
    )


def _prune(connection: Connection, corpus: Corpus) -> None:
    """A model's foreign key holds its version, even that of a model which is being stored just now."""
    connection.execute("set constraints all immediate")
    for version in kept_versions(connection, corpus)[: -remembered(connection, corpus.corpus_id).keep]:
        if not version.in_use:
            with suppress(psycopg.errors.ForeignKeyViolation), connection.transaction():
                connection.execute(
                    "delete from sentidb_store.lexicon_versions where version_id = %s", [version.version_id]
                )
    drop_replaced_bases(connection)

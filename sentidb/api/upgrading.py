"""Bringing a database up to this version: first its schema, then each corpus that older rules analysed."""

from collections.abc import Sequence
from pathlib import Path

import psycopg

from sentidb.encoders.journal import journal
from sentidb.errors import SentidbError
from sentidb.progress import Progress
from sentidb.rows import Row
from sentidb.store import schema
from sentidb.store.corpora import find_corpus
from sentidb.store.database import Database


def is_due(database: Database) -> bool:
    """An empty database is set up unasked, and an embedded one upgraded. A shared one is refused until it is."""
    with database.connection() as connection:
        try:
            state = schema.installed(connection)
        except psycopg.errors.InsufficientPrivilege:
            return False  # a read-only role, which sees only the public views
        if state == schema.current() and not schema.outdated_corpora(connection):
            return False
    if state and not database.server:
        raise SentidbError(
            "This database was set up by an older sentidb, or its upgrade has not finished. "
            "Run `sentidb upgrade` once all of its users have the new version."
        )
    return True


def upgrade(database: Database, progress: Progress) -> Row:
    """Each step is all or nothing, so that an upgrade which was killed goes on where it stopped."""
    from sentidb.store import migration, reader

    notes = migration.upgrade(database, _rules())
    if database.server and notes is not None:
        with database.connection() as connection:
            reader.confine(connection)  # an earlier version may have made the role
    corpora, on_corpora = _reanalyse_outdated(database, progress)
    _list_voices(database)
    return {
        "upgraded": notes is not None or bool(corpora),
        "revision": schema.revisions()[-1],
        "reanalysed": corpora,
        "notes": (notes or []) + on_corpora,
    }


def restore(database: Database, path: Path, progress: Progress) -> list[str]:
    """Returns a note for each user's view that could not be made or filled."""
    from sentidb.store import backup, user_views

    views, notes = backup.restore(database, path, _rules())
    notes += _reanalyse_outdated(database, progress)[1]
    _list_voices(database)
    with database.connection() as connection:
        return notes + user_views.fill(connection, views)


def reanalyse(
    database: Database,
    name: str,
    progress: Progress,
    *,
    opinions: str | None = None,
    encoder: Sequence[str] = (),
    only_outdated: bool = False,
) -> Row:
    """Analyse a corpus again, and build its index."""
    from sentidb.index.updating import remove_index, update_index
    from sentidb.ingest import reanalysis
    from sentidb.ingest.opinions import second_reading
    from sentidb.ingest.opinions.seeking import follow_lexicon
    from sentidb.ingest.pool import BatchPool
    from sentidb.ingest.rereading import Rereading
    from sentidb.ingest.writing import sole_writer

    with sole_writer(database, name, progress) as connection, BatchPool() as pool:
        corpus = find_corpus(connection, name)
        if only_outdated and corpus.analyser_version is not None:
            return {"corpus": name, "reviews": 0, "notes": []}  # another process did it while this one waited
        weights = second_reading.chosen(connection, corpus.corpus_id, opinions, encoder)
        reviews = Rereading(connection, corpus.corpus_id)
        with journal(database.home, "reanalyse", name) as path:
            reading = second_reading.SecondReading(weights, path)
            notes = reanalysis.reanalyse(database, connection, corpus, reviews, reading, pool, progress)
        remove_index(database, corpus.uuid)
        update_index(database, find_corpus(connection, name), pool.for_index(), progress)
    follow_lexicon(database, name, progress)  # for overrides that passed to other words
    return {"corpus": name, "reviews": len(reviews), "notes": notes}


def _reanalyse_outdated(database: Database, progress: Progress) -> tuple[list[str], list[str]]:
    """The corpora's names, and notes on them."""
    with database.connection() as connection:
        names = schema.outdated_corpora(connection)
    notes = []
    for name in names:
        notes += reanalyse(database, name, _headed(f'Upgrading "{name}", once', progress), only_outdated=True)["notes"]
    if names:
        from sentidb.ingest.reanalysis import forget_unused_words

        with database.connection() as connection:
            forget_unused_words(connection)
    return names, notes


def _list_voices(database: Database) -> None:
    """Those that another version of sentidb judged are not read."""
    from sentidb.ingest.opinions.voices import list_voices

    with database.connection() as connection:
        for (corpus_id,) in connection.execute("select corpus_id from sentidb_store.corpora").fetchall():
            list_voices(connection, corpus_id)


def _headed(heading: str, progress: Progress) -> Progress:
    return lambda stage, done, total: progress(f"{heading}. {stage}", done, total)


def _rules() -> str:
    """Another spaCy model is no reason to analyse again: it may be missing only from this shell."""
    from sentidb.languages import analyser_version

    return analyser_version().partition("+")[0]

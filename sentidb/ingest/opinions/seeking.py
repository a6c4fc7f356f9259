"""Keeping a corpus's stored opinions in step with the entries that are sought in it."""

from sentidb.ingest.analysis.copying import copy_in
from sentidb.ingest.opinions.entries import spelt_out
from sentidb.ingest.opinions.rows import COPY_OPINIONS
from sentidb.ingest.opinions.second_reading import remembered
from sentidb.ingest.opinions.voices import list_voices
from sentidb.ingest.pool import BatchPool
from sentidb.ingest.rereading import Rereading
from sentidb.ingest.writing import sole_writer
from sentidb.languages import LANGUAGES, analyser_version
from sentidb.progress import Progress
from sentidb.store.corpora import find_corpus
from sentidb.store.database import Connection, Database

# SentiWordNet's thousands of phrases are mostly no opinions.
_ENTRIES = """
    select language, lemma from sentidb_store.lexicon_overrides join sentidb_store.words using (word_id)
    where corpus_id = %(corpus_id)s and (polarity <> 0 or lemma like '%% %%')
    union
    select language, lemma
    from sentidb_store.lexicon_in_use
    join sentidb_store.version_languages using (version_id)
    join sentidb_store.base_lexicons using (base_id)
    join sentidb_store.base_entries using (base_id, language)
    join sentidb_store.words using (word_id, language)
    where corpus_id = %(corpus_id)s and format not ilike '%%sentiwordnet%%' and lemma like '%% %%' and polarity <> 0
"""
_WORD_IDS = """
    select form, lemma, word_id from sentidb_store.terms join sentidb_store.words using (word_id)
    where language = %s and (lemma = any(%s) or form = any(%s))
"""


def follow_lexicon(database: Database, corpus: str, progress: Progress) -> None:
    """Read again the reviews with an entry that has come or gone. If this is cut short, the next call goes on."""
    with database.connection() as connection:
        found = find_corpus(connection, corpus)
        if _noted(connection, found.corpus_id) == dict.fromkeys(_wanted(connection, found.corpus_id), "sought"):
            list_voices(connection, found.corpus_id)
            return
    with sole_writer(database, corpus, progress) as connection, BatchPool() as pool:
        found = find_corpus(connection, corpus)
        changed = note_entries(connection, found.corpus_id)
        if found.analyser_version != analyser_version():
            return  # other rules might cut other sentences, so it is left to the reanalysis
        reviews, done = Rereading(connection, found.corpus_id, _reviews_with(connection, found.corpus_id, changed)), 0
        for review_ids, analysed in reviews.batches(database, remembered(connection, found.corpus_id), pool):
            with connection.transaction():
                connection.execute(
                    "delete from sentidb_store.review_opinions where review_id = any(%s::bigint[])", [review_ids]
                )
                copy_in(connection, COPY_OPINIONS, analysed.copies[COPY_OPINIONS])
                connection.execute("select sentidb_store.drop_blocks(%s, %s::bigint[])", [found.corpus_id, review_ids])
            done += len(review_ids)
            progress("Finding opinions", done, len(reviews))
        settle_entries(connection, found.corpus_id)


def note_entries(connection: Connection, corpus_id: int) -> list[tuple[str, str]]:
    """Tell later analyses what to seek. Returns the entries that stored opinions may not follow yet."""
    noted, wanted = _noted(connection, corpus_id), _wanted(connection, corpus_id)
    states = {entry: "coming" for entry in wanted if noted.get(entry) != "sought"}
    states |= dict.fromkeys(noted.keys() - wanted, "going")
    with connection.transaction():
        connection.cursor().executemany(
            "insert into sentidb_store.sought_entries values (%s, %s, %s, %s)"
            " on conflict (corpus_id, language, lemma) do update set state = excluded.state",
            [(corpus_id, *entry, state) for entry, state in states.items()],
        )
    return list(states)


def settle_entries(connection: Connection, corpus_id: int) -> None:
    with connection.transaction():
        connection.execute(
            "delete from sentidb_store.sought_entries where corpus_id = %s and state = 'going'", [corpus_id]
        )
        connection.execute("update sentidb_store.sought_entries set state = 'sought' where corpus_id = %s", [corpus_id])


def _noted(connection: Connection, corpus_id: int) -> dict[tuple[str, str], str]:
    query = "select language, lemma, state from sentidb_store.sought_entries where corpus_id = %s"
    return {(language, lemma): state for language, lemma, state in connection.execute(query, [corpus_id])}


def _wanted(connection: Connection, corpus_id: int) -> set[tuple[str, str]]:
    """Phrases, and the overridden words that the finder does not read anyway."""
    entries = connection.execute(_ENTRIES, {"corpus_id": corpus_id}).fetchall()
    return {
        (language, lemma)
        for language, lemma in entries
        if language in LANGUAGES and (" " in lemma or not _is_read(language, lemma))
    }


def _is_read(language: str, word: str) -> bool:
    from sentidb.opinions.phrasebook import Kind
    from sentidb.opinions.phrasing import phrasing_of

    return any(
        entry.name == word and len(entry.elements) == 1 and entry.kind < Kind.NOTHING
        for entry in phrasing_of(language).entries
    )


def _reviews_with(connection: Connection, corpus_id: int, entries: list[tuple[str, str]]) -> list[int]:
    """Those with a sentence that has all words of an entry."""
    found: set[int] = set()
    for language in {language for language, _ in entries}:
        spelt = spelt_out(language, tuple(sorted(lemma for code, lemma in entries if code == language)))
        ids: dict[str, set[int]] = {word: set() for words in spelt.values() for word in words}
        forms = [form for word in ids for form in (word, word.capitalize(), word.upper())]
        for form, lemma, word_id in connection.execute(_WORD_IDS, [language, list(ids), forms]):
            for word in ids.keys() & {form.lower(), lemma}:
                ids[word].add(word_id)
        for words in spelt.values():
            if all(ids[word] for word in words):
                rows = connection.execute(
                    "select review_id from sentidb_store.sentences where corpus_id + 0 = %s"
                    + " and word_ids && %s::integer[]" * len(words),
                    [corpus_id, *(list(ids[word]) for word in words)],
                    prepare=False,
                )
                found.update(review_id for (review_id,) in rows)
    return sorted(found)

"""Polarities that a person sets. They go into every new version."""

from sentidb.errors import NotFoundError, SentidbError
from sentidb.lexicons.entries import CLASS_NAMED, as_lemma, classes_for
from sentidb.lexicons.reading import MAX_WORD_CHARACTERS
from sentidb.lexicons.versions import kept_versions, reissue, sole_editor
from sentidb.store.corpora import Corpus
from sentidb.store.database import Connection
from sentidb.store.vocabulary import Word, adding_words, word_ids


def meant_words(connection: Connection, corpus: Corpus, word: str, pos: str | None, language: str | None) -> list[Word]:
    """What is not given stands for all of the corpus's languages, and for all content word classes."""
    lemma = as_lemma(word)
    if not 0 < len(lemma) <= MAX_WORD_CHARACTERS:
        raise SentidbError(f"Give a lemma of 1 to {MAX_WORD_CHARACTERS} characters.")
    if pos and pos.lower() not in CLASS_NAMED:
        raise SentidbError(f'--pos takes a word class such as ADJ, ADV, NOUN or VERB, not "{pos}".')
    languages = [
        row[0]
        for row in connection.execute(
            "select language from sentidb_store.class_counts where corpus_id = %s order by 1",
            [corpus.corpus_id],
        )
    ]
    if not languages or language not in (None, *languages):
        raise NotFoundError(f'"{corpus.name}" has no reviews{f" in {language}" if language else ""}.')
    classes = [CLASS_NAMED[pos.lower()]] if pos else classes_for(lemma)
    return [(code, lemma, name) for code in ([language] if language else languages) for name in classes]


def set_override(
    connection: Connection, corpus: Corpus, words: list[Word], polarity: float, note: str | None
) -> list[Word]:
    """Set and return those of the words that the corpus or its lexicon has, or else all of them."""
    if not -1 <= polarity <= 1:
        raise SentidbError(f"A polarity runs from -1 to 1, so it cannot be {polarity}.")
    known = connection.execute(
        "select language, lemma, pos from sentidb.word_stats where corpus = %(corpus)s and lemma = %(lemma)s"
        " union select language, lemma, pos from sentidb.lexicon"
        " where corpus = %(corpus)s and lemma = %(lemma)s",
        {"corpus": corpus.name, "lemma": words[0][1]},
    ).fetchall()
    words = [word for word in words if word in known] or words
    with adding_words(connection):
        ids = word_ids(connection, words)
        with sole_editor(connection, corpus), connection.transaction():
            connection.execute(
                "insert into sentidb_store.lexicon_overrides (corpus_id, word_id, polarity, note)"
                " select %s, unnest(%s::integer[]), %s, %s on conflict (corpus_id, word_id)"
                " do update set polarity = excluded.polarity, note = excluded.note, set_at = now()",
                [corpus.corpus_id, ids, polarity, note],
            )
            _apply(connection, corpus)
    return words


def remove_override(connection: Connection, corpus: Corpus, words: list[Word]) -> list[Word]:
    with sole_editor(connection, corpus), connection.transaction():
        removed = connection.execute(
            "delete from sentidb_store.lexicon_overrides as o using sentidb_store.words as w"
            " where corpus_id = %s and w.word_id = o.word_id"
            " and (language, lemma, pos) in (select * from unnest(%s::text[], %s::text[], %s::text[]))"
            " returning language, lemma, pos",
            [corpus.corpus_id, *map(list, zip(*words, strict=True))],
        ).fetchall()
        if not removed:
            raise NotFoundError(f'"{corpus.name}" has no such override for "{words[0][1]}".')
        _apply(connection, corpus)
    return sorted(removed)


def _apply(connection: Connection, corpus: Corpus) -> None:
    """Versions are frozen for the models that read them, so the change takes a new one."""
    for version in kept_versions(connection, corpus):
        if version.in_use:
            reissue(connection, corpus, version)

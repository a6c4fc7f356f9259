"""The corpus that a question is asked of, and the look-ups that put a user's words in its terms."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import psycopg
from psycopg import sql

from sentidb.errors import DatabaseError, NotFoundError, SentidbError
from sentidb.progress import Progress, quietly
from sentidb.questions.calls import call, rows_of
from sentidb.questions.parameters import spelling
from sentidb.questions.slices import Slice
from sentidb.rows import Rows
from sentidb.store import queries
from sentidb.store.corpora import Corpus, analysed_languages, find_corpus
from sentidb.store.database import Database

if TYPE_CHECKING:
    from sentidb.index.updating import Index

Result = TypeVar("Result")


class Asked:
    """It lasts for one question. In SQL it stands for the corpus's name."""

    def __init__(self, database: Database, name: str, progress: Progress = quietly) -> None:
        self.database = database
        self.name = name
        self.progress = progress
        self._answers: dict[str, Rows] = {}
        self._aspects: set[str] = set()

    @cached_property
    def stored(self) -> Corpus:
        """It is private, so only what cannot do without it asks: a read-only role can then ask the rest."""
        with self.database.connection() as connection:
            return find_corpus(connection, self.name)

    def require(self) -> None:
        """Raise if there is no such corpus."""
        if not self.select(sql.SQL("select from sentidb.corpora where corpus = {}").format(self.name)):
            _ = self.stored

    def as_sql(self) -> sql.Literal:
        return sql.Literal(self.name)

    def select(self, query: sql.Composed) -> Rows:
        """A query's rows. Asking the same again costs nothing."""
        with self._users_faults(), self.database.connection() as connection:
            text = query.as_string(connection)
            if text not in self._answers:
                self._answers[text] = queries.select(connection, text)
        return self._answers[text]

    def searching(self, work: Callable[["Index"], Result]) -> Result:
        """Work on the search index, which first catches up if it must."""
        from sentidb.index.updating import with_index

        with self._users_faults():
            return with_index(self.database, self.stored, work, self.progress)

    def lemma(self, word: str, pos: str | None = None, language: str | None = None) -> str:
        """The dictionary form under which the corpus has this word."""
        if lemma := self.find_lemma(word, pos, language) or self._guessed_lemma(word, pos, language):
            return lemma
        advice = " For several words, use search." if len(word.split()) > 1 else ""
        raise NotFoundError(f'"{self.name}" does not have the word "{word}"{f" as {pos}" if pos else ""}.{advice}')

    def find_lemma(self, word: str, pos: str | None = None, language: str | None = None) -> str | None:
        return self._find_word(word, pos, language)[0]

    def in_language_of(self, word: str, pos: str | None, within: Slice) -> Slice:
        """The slice, narrowed where the spelling rules out a language that has its lemma too: "Probleme"."""
        lemma, language = self._find_word(word, pos, within.language)
        if lemma and language and not self._find_word(lemma, pos, within.language)[1]:
            return replace(within, language=language)
        return within

    def _find_word(self, word: str, pos: str | None, language: str | None) -> tuple[str | None, str | None]:
        found = self.select(sql.SQL("select * from {}").format(call("find_word", self, spelling(word), pos, language)))
        return (found[0]["lemma"], found[0]["language"]) if found else (None, None)

    def aspect(self, about: str, language: str | None = None) -> str:
        """The name of the topic or aspect that these words mean. Only the last of them may be inflected."""
        name = " ".join(spelling(about).split())
        if self.is_topic(name):
            return name
        *before, last = name.split()
        noun = self.find_lemma(last, "NOUN", language) or self._guessed_lemma(last, "NOUN", language)
        name = " ".join([*before, noun or last])
        self._aspects.add(name)
        return name

    def phrase(self, about: str, language: str | None = None) -> str:
        """As `aspect`, unless only the words' base forms are known: "not working" is the expression "not work"."""
        name = self.aspect(about, language)
        plain = " ".join(self.find_lemma(word, None, language) or word for word in spelling(about).split())
        if plain == name or self._is_quoted(name) or not self._is_quoted(plain):
            return name
        self._aspects.discard(name)
        return plain

    def _is_quoted(self, about: str) -> bool:
        return bool(self.select(rows_of("quotes", self, about, top=1)))

    def require_aspects(self) -> None:
        """Raise, with the nearest names, if the corpus lacks one that `aspect` gave. This may read all opinions."""
        for name in sorted(self._aspects):
            if not self._is_quoted(name):
                self.select(rows_of("slice_summary", self, slice=Slice(aspect=name)))

    def is_topic(self, name: str) -> bool:
        query = sql.SQL("select from sentidb.topics where corpus = {} and topic = {} limit 1")
        return bool(self.select(query.format(self.name, spelling(name))))

    def _guessed_lemma(self, word: str, pos: str | None, language: str | None) -> str | None:
        """For an inflection that no review has."""
        from sentidb.index.answering.inflections import guessed_lemmas

        with self.database.connection() as connection:
            languages = analysed_languages(connection, self.stored)
        for code in (code for code in languages if language in (None, code)):
            for guess, its_class in guessed_lemmas(code, spelling(word)):
                if pos in (None, its_class) and self.find_lemma(guess, its_class, code) == guess:
                    return guess
        return None

    @contextmanager
    def _users_faults(self) -> Iterator[None]:
        """Our SQL functions check what they are given, in messages that are written for the user."""
        try:
            yield
        except DatabaseError as error:
            match error.__cause__:
                case psycopg.errors.UndefinedObject():
                    self.require()
                case psycopg.errors.NoDataFound() as cause:
                    raise NotFoundError(cause.diag.message_primary) from None
                case psycopg.errors.InvalidParameterValue() as cause:
                    raise SentidbError(cause.diag.message_primary) from None
            raise

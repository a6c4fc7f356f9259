"""What a phrasebook says of each term."""

import struct
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentidb.languages import Language
from sentidb.opinions import roles as r
from sentidb.opinions.phrasebook import Kind, Phrasebook
from sentidb.opinions.spelling import Speller
from sentidb.text.analysis import Term

# For each word class: its letter in the phrasebook, its name there, and its roles.
_CLASSES = {
    "NOUN": ("n", "NOUN", r.NOUN),
    "PROPN": ("n", "NOUN", r.NOUN | r.NAME),
    "ADJ": ("a", "ADJ", r.ADJECTIVE),
    "ADV": ("r", "ADV", r.ADVERB),
    "VERB": ("v", "VERB", r.VERB),
    "AUX": ("v", "", r.AUXILIARY),
    "ADP": ("p", "", r.PREPOSITION),
    "DET": ("d", "", 0),
    "PRON": ("o", "", r.NOMINAL_PRONOUN),
    "SCONJ": ("c", "", 0),
    "CCONJ": ("c", "", 0),
    "NUM": ("x", "NUM", r.NUMBER),
    "PUNCT": ("x", "", r.MARK),
    "SYM": ("x", "", r.MARK),
}
_OTHER_CLASS = ("x", "", 0)
_MARKS = {",": r.COMMA, "-": r.HYPHEN, "(": r.OPENS_ASIDE, ")": r.CLOSES_ASIDE}
_ROW = struct.Struct("=5iqiif")
_COLUMNS = np.dtype([("symbols", "i4", 5), ("roles", "i8"), ("adjective", "i4"), ("noun", "i4"), ("degree", "f4")])
_MOST_TERMS = 70_000
# Shorter parts of compounds are found by chance.
_SHORTEST_START, _SHORTEST_END = 3, 4


class Terms(NamedTuple):
    """A row for each term."""

    symbols: NDArray[np.int32]  # all that an entry could call it
    roles: NDArray[np.int64]
    adjective: NDArray[np.int32]  # its row in `Describer.pairs`
    noun: NDArray[np.int32]  # its column
    degree: NDArray[np.float32]


class Describer:
    def __init__(self, language: Language, book: Phrasebook, symbols: Mapping[str, int]) -> None:
        self._language, self._book, self._symbols = language, book, symbols
        self._activities = dict(text.split(" = ") for text in book.lists["activity"])
        self._roles: dict[str, int] = defaultdict(int, _MARKS)
        for words, role in (
            *((book.lists[name], role) for name, role in r.LISTED.items()),
            (language.negators, r.NEGATOR),
            ([f"{word}/v" for word in language.copulas], r.COPULA),
            (language.empty_nouns, r.VAGUE),
            (language.rating_words, r.RATING),
        ):
            for word in words:
                self._roles[word] |= role

        judging = {entry.elements[0]: entry for entry in book.entries if len(entry.elements) == 1 and entry.polarity}
        self._qualities = {word for word, entry in judging.items() if entry.kind == Kind.QUALITY}
        # "Akkuproblem" is a problem, but "Preisempfehlung" no recommendation.
        self._faults = {word for word, entry in judging.items() if entry.kind.is_noun and entry.polarity < 0}
        self._starts = tuple(word[:-1] for word in judging if word.endswith("*"))
        self._possible = tuple(book.lists["possible"])
        self._speller = Speller(language.code, judging)

        self._adjectives = {word: row for row, word in enumerate(sorted({pair[0] for pair in book.pairs}), 1)}
        self._nouns = {word: column for column, word in enumerate(sorted({pair[1] for pair in book.pairs}), 1)}
        self.pairs = np.zeros((len(self._adjectives) + 1, len(self._nouns) + 1), dtype=np.float32)
        for (adjective, noun), polarity in book.pairs.items():
            self.pairs[self._adjectives[adjective], self._nouns[noun]] = polarity
        self._cached_row = lru_cache(_MOST_TERMS)(self._row)

    def describe(self, terms: list[Term]) -> Terms:
        rows = np.frombuffer(b"".join(map(self._cached_row, terms)), dtype=_COLUMNS)
        return Terms(*(np.ascontiguousarray(rows[name]) for name in Terms._fields))

    def activity(self, term: Term) -> str | None:
        """The aspect that a word implies."""
        letter = _CLASSES.get(term.pos, _OTHER_CLASS)[0]
        by_form = self._activities.get(term.form.lower()) if letter in "va" else None
        return self._activities.get(f"{term.lemma}/{letter}") or by_form

    def _row(self, term: Term) -> bytes:
        form, lemma, book = term.form.lower(), term.lemma, self._book
        letter, word_class, roles = _CLASSES.get(term.pos, _OTHER_CLASS)
        for word in (form, lemma, f'"{form}"', f"{form}/{letter}", f"{lemma}/{letter}", term.tag):
            roles |= self._roles.get(word, 0)
        degree = (
            book.degrees.get(f"{lemma}/n", 0) if roles & r.NOUN else book.degrees.get(form, book.degrees.get(lemma, 0))
        )
        parts = self._last_parts(lemma) if roles & r.NOUN else []
        listed = self._listed_as(form, lemma, roles, parts)
        roles |= (
            r.DEGREE * bool(degree)
            | r.CAPITAL * term.form[0].isupper()
            | r.ACTIVITY * bool(self.activity(term))
            | r.QUESTION * ("?" in lemma)
            | r.COMPOUND * (listed in parts or (listed.endswith("*") and listed != lemma))
        )
        names = (
            f"{lemma}/{letter}",
            form if form != listed else f'"{form}"',
            listed,
            word_class,
            self._special_class(term, roles),
        )
        noun = next(filter(None, map(self._nouns.get, [lemma, *parts])), 0)
        symbols = [self._symbols.get(name, 0) for name in names]
        return _ROW.pack(*symbols, roles, self._adjectives.get(lemma, 0), noun, degree)

    def _last_parts(self, noun: str) -> list[str]:
        if not self._book.lists["compounds"]:
            return []
        return [noun[start:] for start in range(_SHORTEST_START, len(noun) - _SHORTEST_END + 1)]

    def _listed_as(self, form: str, lemma: str, roles: int, parts: list[str]) -> str:
        """The word that stands for this one in the phrasebook: itself, a part of it, or its right spelling."""
        if lemma in self._symbols:
            return lemma
        if fault := next(filter(self._faults.__contains__, parts), None):
            return fault
        if roles & r.NOUN and lemma.startswith(self._starts):
            return next(filter(lemma.startswith, self._starts)) + "*"
        if roles & r.ADJECTIVE:
            for prefix in filter(lemma.startswith, self._book.lists["strengthening"]):
                if (stem := lemma.removeprefix(prefix).lstrip("-")) in self._qualities:
                    return stem
        return (form not in self._symbols and not roles & r.NAME and self._speller.meant(form)) or lemma

    def _special_class(self, term: Term, roles: int) -> str:
        if roles & r.NEGATOR:
            return "NEG"
        if roles & (r.ADJECTIVE | r.ADVERB) and self._language.comparative.fullmatch(f"{term.form.lower()}/{term.tag}"):
            return "COMP"
        if roles & r.ADJECTIVE and term.lemma.endswith(self._possible):
            return "ABLE"
        return "COMMA" if roles & r.COMMA else ""

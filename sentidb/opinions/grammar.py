"""A language's phrasebook made ready for arrays, and what it says of each term."""

import re
import struct
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentidb.languages import Language, language_named
from sentidb.opinions.matching import Matcher
from sentidb.opinions.phrasebook import Kind, read_phrasebook
from sentidb.text.analysis import Term

# A term's roles, as bits.
(
    NOUN,
    NAME,
    ADJECTIVE,
    ADVERB,
    VERB,
    AUXILIARY,
    PREPOSITION,
    MARK,
    COMMA,
    QUESTION,
    CAPITAL,
    NEGATOR,
    COPULA,
    DEGREE,
    COMPOUND,
    NOMINAL_PRONOUN,
    SPEAKER,
    PRONOUN,
    ABOUT,
    JOINS,
    ARTICLE,
    OWNER,
    CLASSIFYING,
    UNMISSED,
    VAGUE,
    HYPHEN,
    RELATIVE,
    HEDGING,
    NUMBER,
    EXPLAINS,
    CONTRAST,
    PLURAL,
    HAS,
    ACTIVITY,
    ASKS,
    OPENS_ASIDE,
    CLOSES_ASIDE,
    INFINITIVE,
    CONCERNING,
    LIKEWISE,
) = (1 << bit for bit in range(40))

_LISTED = {
    "speaker": SPEAKER,
    "pronoun": PRONOUN,
    "about": ABOUT,
    "joins": JOINS,
    "article": ARTICLE,
    "owner": OWNER,
    "classifying": CLASSIFYING,
    "unmissed": UNMISSED,
    "vague": VAGUE,
    "likewise": LIKEWISE,
    "concerning": CONCERNING,
    "infinitive": INFINITIVE,
    "asks": ASKS,
    "plural": PLURAL,
    "has": HAS,
    "contrast": CONTRAST,
    "explains": EXPLAINS,
    "relative": RELATIVE,
    "hedging": HEDGING,
}
# For each word class: its letter in the phrasebook, its name there, and its roles.
_CLASSES = {
    "NOUN": ("n", "NOUN", NOUN),
    "PROPN": ("n", "NOUN", NOUN | NAME),
    "ADJ": ("a", "ADJ", ADJECTIVE),
    "ADV": ("r", "ADV", ADVERB),
    "VERB": ("v", "VERB", VERB),
    "AUX": ("v", "", AUXILIARY),
    "ADP": ("p", "", PREPOSITION),
    "DET": ("d", "", 0),
    "PRON": ("o", "", NOMINAL_PRONOUN),
    "SCONJ": ("c", "", 0),
    "CCONJ": ("c", "", 0),
    "NUM": ("x", "NUM", NUMBER),
    "PUNCT": ("x", "", MARK),
    "SYM": ("x", "", MARK),
}
_MARKS = {",": COMMA, "-": HYPHEN, "(": OPENS_ASIDE, ")": CLOSES_ASIDE}
_OPEN = ("ADJ", "ADV", "NOUN", "VERB", "ADJ|ADV")
_SYMBOLS = 5
_ROW = struct.Struct(f"={_SYMBOLS}iqiif")
_COLUMNS = np.dtype(
    [("symbols", "i4", _SYMBOLS), ("roles", "i8"), ("adjective", "i4"), ("noun", "i4"), ("degree", "f4")]
)
_MOST_TERMS = 150_000
# In shorter words a doubled letter makes another word: "supper".
_SHORTEST_MISSPELT = 8
_DOUBLED = re.compile(r"(.)\1+")
# Shorter ends and starts of compounds are found by chance.
_SHORTEST_END, _SHORTEST_START = 4, 3


class Terms(NamedTuple):
    """A row for each term."""

    symbols: NDArray[np.int32]  # all that an entry's element could call it
    roles: NDArray[np.int64]
    adjective: NDArray[np.int32]  # its row in `Grammar.pairs`
    noun: NDArray[np.int32]  # its column
    degree: NDArray[np.float32]


class Grammar:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._book = book = read_phrasebook(language.folder / "opinions")
        self.entries = book.entries
        self.matcher = Matcher(book.entries)
        self.kinds = np.array([entry.kind for entry in book.entries], dtype=np.int8)
        self.polarities = np.array([entry.polarity for entry in book.entries], dtype=np.float32)
        self.negated_polarities = np.array([entry.negated for entry in book.entries], dtype=np.float32)
        # Those that stand for any word of a class.
        self.is_open = np.array([entry.elements[-1] in _OPEN for entry in book.entries], dtype=np.bool_)
        self.varies = np.array(["|" in "".join(entry.elements) for entry in book.entries], dtype=np.bool_)
        self.leans = np.array([entry.leans for entry in book.entries], dtype=np.bool_)
        self.verb_last = bool(book.lists["verb last"])
        self._activities = dict(text.split(" = ") for text in book.lists["activity"])
        self.noun_negator = (*book.lists["noun negator"], language.negator)[0]

        self._roles: dict[str, int] = {}
        for name, role in _LISTED.items():
            for word in book.lists[name]:
                self._roles[word] = self._roles.get(word, 0) | role
        single = [entry for entry in book.entries if len(entry.elements) == 1 and entry.polarity]
        # "Akkuproblem" is a problem, but "Preisempfehlung" no recommendation.
        self._faults = {
            entry.name for entry in single if entry.kind in (Kind.VERDICT, Kind.FAULT) and entry.polarity < 0
        }
        self._starts = tuple(entry.elements[0][:-1] for entry in single if entry.elements[0].endswith("*"))
        self._qualities = {entry.name for entry in single if entry.kind == Kind.QUALITY}
        self._by_letters = {
            _single_letters(entry.name): entry.name for entry in single if entry.name in self.matcher.symbols
        }
        self._adjectives = {word: row for row, word in enumerate(sorted({pair[0] for pair in book.pairs}), 1)}
        self._nouns = {word: column for column, word in enumerate(sorted({pair[1] for pair in book.pairs}), 1)}
        self.pairs = np.zeros((len(self._adjectives) + 1, len(self._nouns) + 1), dtype=np.float32)
        for (adjective, noun), polarity in book.pairs.items():
            self.pairs[self._adjectives[adjective], self._nouns[noun]] = polarity
        self._row = lru_cache(_MOST_TERMS)(self._described)

    def describe(self, terms: list[Term]) -> Terms:
        rows = np.frombuffer(b"".join(map(self._row, terms)), dtype=_COLUMNS)
        return Terms(*(np.ascontiguousarray(rows[name]) for name in Terms._fields))

    def _described(self, term: Term) -> bytes:
        language, known = self.language, self.matcher.symbols
        form, lemma = term.form.lower(), term.lemma
        letter, word_class, roles = _CLASSES.get(term.pos, ("x", "", 0))
        for word in (form, lemma, f"{form}/{letter}", f"{lemma}/{letter}"):
            roles |= self._roles.get(word, 0)
        degree = 0.0 if roles & NOUN and lemma not in self._book.lists["noun of degree"] else self._degree(form, lemma)
        roles |= (
            DEGREE * bool(degree)
            | CAPITAL * term.form[0].isupper()
            | COPULA * (letter == "v" and lemma in language.copulas)
            | NEGATOR * (lemma in language.negators)
            | _MARKS.get(lemma, 0)
            | PLURAL * (term.tag in self._book.lists["plural tags"])
            | ACTIVITY * (self.activity(term) is not None)
            | QUESTION * ("?" in lemma)
        )
        special = ""
        if roles & (NEGATOR | COMMA):
            special = "NEG" if roles & NEGATOR else "COMMA"
        elif roles & (ADJECTIVE | ADVERB) and language.comparative.fullmatch(f"{form}/{term.tag}"):
            special = "COMP"

        noun = self._nouns.get(lemma, 0)
        read_as = lemma
        if roles & NOUN and language.capitalises_nouns:
            ends = [lemma[start:] for start in range(_SHORTEST_START, len(lemma) - _SHORTEST_END + 1)]
            noun = noun or next((self._nouns[end] for end in ends if end in self._nouns), 0)
            if lemma not in known:
                read_as = next((end for end in ends if end in self._faults), lemma)
                if read_as == lemma and lemma.startswith(self._starts):
                    read_as = next(start for start in self._starts if lemma.startswith(start)) + "*"
                roles |= COMPOUND * (read_as != lemma)
        elif roles & ADJECTIVE and lemma not in known:
            stems = (lemma.removeprefix(prefix).lstrip("-") for prefix in self._book.lists["strengthening"])
            read_as = next((stem for stem in stems if stem in self._qualities), lemma)
        if read_as not in known and form not in known and len(form) >= _SHORTEST_MISSPELT:
            read_as = self._by_letters.get(_single_letters(form), read_as)
        names = (f"{lemma}/{letter}", form * (form != read_as), read_as, word_class, special)
        symbols = [known.get(name, 0) for name in names]
        return _ROW.pack(*symbols, roles, self._adjectives.get(lemma, 0), noun, degree)

    def activity(self, term: Term) -> str | None:
        letter = _CLASSES.get(term.pos, ("x",))[0]
        by_word = letter in "va" and self._activities.get(term.form.lower())
        return self._activities.get(f"{term.lemma}/{letter}") or by_word or None

    def _degree(self, form: str, lemma: str) -> float:
        return self._book.degrees.get(form) or self._book.degrees.get(lemma, 0.0)


def _single_letters(word: str) -> str:
    """The commonest misspelling doubles the wrong letter: "dissapointed"."""
    return _DOUBLED.sub(r"\1", word)


@cache
def grammar_of(language: str) -> Grammar:
    return Grammar(language_named(language))

"""What a phrasebook says of each term."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count, repeat
from operator import add
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentidb.languages import Language
from sentidb.opinions import roles as r
from sentidb.opinions.phrasebook import Kind, Phrasebook
from sentidb.opinions.spelling import Speller
from sentidb.text.analysis import Term
from sentidb.text.arrays import Mask, has_bits
from sentidb.text.memo import Memo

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
_COLUMNS = np.dtype([("symbols", "i4", 5), ("roles", "i8"), ("adjective", "i4"), ("noun", "i4"), ("degree", "f4")])
# What the phrasebook says under one name, such as `like`, `"like"` or `like/v`.
_SAID = np.dtype([("symbol", "i4"), ("roles", "i8"), ("adjective", "i4"), ("noun", "i4"), ("degree", "f4")])
_MOST_TERMS = 100_000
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
        self._language = language
        self._activities = dict(text.split(" = ") for text in book.lists["activity"])
        roles: dict[str, int] = defaultdict(int, _MARKS)
        for words, role in (
            *((book.lists[name], role) for name, role in r.LISTED.items()),
            (language.negators, r.NEGATOR),
            ([f"{word}/v" for word in language.copulas], r.COPULA),
            (language.empty_nouns, r.VAGUE),
            (language.rating_words, r.RATING),
            (self._activities, r.ACTIVITY),  # `activity` has the last word
        ):
            for word in words:
                roles[word] |= role

        judging = {entry.elements[0]: entry for entry in book.entries if len(entry.elements) == 1 and entry.polarity}
        self._qualities = {word for word, entry in judging.items() if entry.kind == Kind.QUALITY}
        # "Akkuproblem" is a problem, but "Preisempfehlung" no recommendation.
        faults = [word for word, entry in judging.items() if entry.kind.is_noun and entry.polarity < 0]
        self._starts = tuple(word[:-1] for word in judging if word.endswith("*"))
        self._strengthening = tuple(book.lists["strengthening"])
        self._possible = tuple(book.lists["possible"])
        self._speller = Speller(language.code, judging)

        adjectives = {word: row for row, word in enumerate(sorted({pair[0] for pair in book.pairs}), 1)}
        nouns = {word: column for column, word in enumerate(sorted({pair[1] for pair in book.pairs}), 1)}
        self.pairs = np.zeros((len(adjectives) + 1, len(nouns) + 1), dtype=np.float32)
        for (adjective, noun), polarity in book.pairs.items():
            self.pairs[adjectives[adjective], nouns[noun]] = polarity
        self._faults, self._nouns = (_LastParts(each if book.lists["compounds"] else ()) for each in (faults, nouns))

        said: list[Mapping[str, Any]] = [symbols, roles, adjectives, nouns, book.degrees]
        self._numbers = dict(zip({"": 0}.keys() | set().union(*said), count()))
        self._said = np.zeros(len(self._numbers), _SAID)
        for column, values in zip(_SAID.names or (), said, strict=True):
            self._said[column][[self._numbers[name] for name in values]] = list(values.values())
        self._memo = Memo(_MOST_TERMS)

    def describe(self, terms: list[Term]) -> Terms:
        rows = self._memo.rows(terms, self._rows)
        return Terms(*(np.ascontiguousarray(rows[name]) for name in Terms._fields))

    def activity(self, term: Term) -> str | None:
        """The aspect that a word implies."""
        letter = _CLASSES.get(term.pos, _OTHER_CLASS)[0]
        by_form = self._activities.get(term.form.lower()) if letter in "va" else None
        return self._activities.get(f"{term.lemma}/{letter}") or by_form

    def _under(self, names: Iterable[str]) -> NDArray[np.void]:
        return self._said.take(np.fromiter(map(self._numbers.get, names, repeat(self._numbers[""])), np.intp))

    def _rows(self, terms: list[Term]) -> NDArray[np.void]:
        written, lemmas, classes, tags = zip(*terms, strict=True)
        forms = list(map(str.lower, written))
        letters, word_classes, class_roles = zip(*map(_CLASSES.get, classes, repeat(_OTHER_CLASS)), strict=True)
        marks = [f"/{letter}" for letter in letters]
        form, lemma, quoted, marked_form, marked_lemma, tag = map(
            self._under,
            (forms, lemmas, [f'"{each}"' for each in forms], map(add, forms, marks), map(add, lemmas, marks), tags),
        )
        roles = np.array(class_roles)
        for said in (form, lemma, quoted, marked_form, marked_lemma, tag):
            roles |= said["roles"]
        is_noun = has_bits(roles, r.NOUN)

        rows = np.zeros(len(terms), _COLUMNS)
        rows["degree"] = np.select(
            [is_noun, form["degree"] != 0], [marked_lemma["degree"], form["degree"]], lemma["degree"]
        )
        rows["adjective"], rows["noun"] = lemma["adjective"], lemma["noun"]
        unpaired = _places(is_noun & (lemma["noun"] == 0))
        rows["noun"][unpaired] = self._under(self._nouns.longest(lemmas[place]) for place in unpaired)["noun"]

        # The word that stands for each in the phrasebook: itself, a part of it, or its right spelling.
        listed, unlisted = list(lemmas), lemma["symbol"] == 0
        for place in _places(unlisted & is_noun):
            if part := self._faults.longest(lemmas[place]) or self._start_of(lemmas[place]):
                listed[place], unlisted[place] = part, False
                roles[place] |= r.COMPOUND
        for place in _places(unlisted & has_bits(roles, r.ADJECTIVE)):
            if lemmas[place].startswith(self._strengthening) and (stem := self._stem_of(lemmas[place])):
                listed[place], unlisted[place] = stem, False
        for place in _places(unlisted & (form["symbol"] == 0) & ~has_bits(roles, r.NAME)):
            listed[place] = self._speller.meant(forms[place]) or lemmas[place]

        roles |= r.DEGREE * (rows["degree"] != 0)
        roles[[each[0].isupper() for each in written]] |= r.CAPITAL
        roles[["?" in each for each in lemmas]] |= r.QUESTION
        roles[[place for place in _places(has_bits(roles, r.ACTIVITY)) if not self.activity(terms[place])]] ^= (
            r.ACTIVITY
        )
        special = [""] * len(terms)
        for place in _places(has_bits(roles, r.NEGATOR | r.ADJECTIVE | r.ADVERB | r.COMMA)):
            special[place] = self._special_class(terms[place], roles.item(place))
        by_form = np.where(list(map(str.__eq__, forms, listed)), quoted["symbol"], form["symbol"])
        others = (self._under(names)["symbol"] for names in (listed, word_classes, special))
        rows["roles"], rows["symbols"] = roles, np.column_stack([marked_lemma["symbol"], by_form, *others])
        return rows

    def _start_of(self, noun: str) -> str:
        return next(filter(noun.startswith, self._starts)) + "*" if noun.startswith(self._starts) else ""

    def _stem_of(self, adjective: str) -> str:
        stems = (
            adjective.removeprefix(start).lstrip("-") for start in filter(adjective.startswith, self._strengthening)
        )
        return next(filter(self._qualities.__contains__, stems), "")

    def _special_class(self, term: Term, roles: int) -> str:
        if roles & r.NEGATOR:
            return "NEG"
        if roles & (r.ADJECTIVE | r.ADVERB) and self._language.comparative.fullmatch(f"{term.form.lower()}/{term.tag}"):
            return "COMP"
        if roles & r.ADJECTIVE and term.lemma.endswith(self._possible):
            return "ABLE"
        return "COMMA" if roles & r.COMMA else ""


class _LastParts:
    """Finds some words at the ends of compounds."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_ending: dict[str, list[str]] = {}
        for word in sorted(words, key=len, reverse=True):
            self._by_ending.setdefault(word[-_SHORTEST_END:], []).append(word)

    def longest(self, compound: str) -> str:
        for word in self._by_ending.get(compound[-_SHORTEST_END:], ()):
            if compound.endswith(word, _SHORTEST_START):
                return word
        return ""


def _places(mask: Mask) -> list[int]:
    return list(np.flatnonzero(mask).tolist())

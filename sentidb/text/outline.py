"""A batch as one string with a letter for each token, so that a language's grammar is regular expressions.

    N noun          M name          O pronoun       o object pronoun        Q number
    A adjective     a attributive adjective         j predicative adjective  m any other word before a head
    V verb          G participle    B copula        X auxiliary             H verb of judging
    R adverb        i intensifier   K verb particle Z infinitive marker     Y possessive marker
    D determiner    T definite one  P preposition   F partitive "of"        w any other word
    C "and"         U "but"         E "or"          S opens a clause        I "that"        W relative pronoun
    n "not"         k "no"          p "without"
    , : - ( )       themselves      . any other mark that ends a clause     $ symbol

A line break stands before each sentence and after the last. Quotation marks are left out.
"""

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentidb.languages import Language
from sentidb.text.analysis import Term
from sentidb.text.arrays import Mask, Numbers, ranges, runs

Letters = NDArray[np.uint8]

LEFT_OUT = " "
_LETTER_OF_POS = {
    "ADJ": "A", "ADP": "P", "ADV": "R", "AUX": "X", "CCONJ": "E", "DET": "D", "NOUN": "N", "NUM": "Q",
    "PART": "R", "PRON": "O", "PROPN": "M", "PUNCT": ".", "SCONJ": "I", "SYM": "$", "VERB": "V",
}  # fmt: skip
_LETTER_OF_MARK = {
    **dict.fromkeys("\"'“”„«»*", LEFT_OUT),
    **dict.fromkeys(("-", "--", "–", "—"), "-"),
    **{mark: mark for mark in ",:()"},
}

pattern = cache(re.compile)


def letter_of(language: Language, term: Term) -> str:
    form, lemma, pos, tag = term
    if tag.startswith("SMILEY"):
        return "."
    if lemma in _LETTER_OF_MARK:
        return _LETTER_OF_MARK[lemma]
    if lemma in language.negators:
        return "k" if lemma in language.negative_pronouns else "p" if lemma in language.negative_prepositions else "n"
    if lemma in language.coordinators:
        return "U" if lemma in language.contrasts else "C" if lemma in language.clause_words else "E"
    letter = _LETTER_OF_POS.get(pos, "w")
    # A tag says nothing more once the word's class has been corrected.
    if language.pos_of_tag.get(tag) == pos:
        letter = language.letter_of_tag.get(tag, letter)
    if lemma in language.clause_words and letter != "W":
        return "S"
    if letter in "VGXw" and lemma in language.copulas:
        return "B"
    if letter in "VGw" and lemma in language.judging_verbs:
        return "H"
    if letter in "Dw" and lemma in language.definite:
        return "T"
    if letter == "O" and form.lower() in language.object_pronouns:
        return "o"
    if pos == "ADJ":
        return _letter_of_adjective(language, form.lower(), lemma, letter)
    return "F" if lemma in language.partitives else letter


def _letter_of_adjective(language: Language, word: str, lemma: str, by_tag: str) -> str:
    if word in language.intensifiers:
        return "i"
    if word in language.adverbial_adjectives:
        return "R"
    if word == lemma and word.isalpha():
        return "A"
    return "a" if word.removeprefix(lemma) in language.grammar.attributive_endings else by_tag


class Outline:
    def __init__(self, letters: Letters, opens_sentence: Mask) -> None:
        """`letters` has a code for each token."""
        self.tokens = len(letters)
        is_kept = letters != ord(LEFT_OUT)
        kept = np.flatnonzero(is_kept)
        place = np.cumsum(is_kept.view(np.int8) + opens_sentence.view(np.int8), dtype=np.int32) - 1
        self.letters: Letters = np.full(place[-1] + 2, ord("\n"), dtype=np.uint8)
        self.letters[place[kept]] = letters[kept]
        self.token: Numbers = np.full(len(self.letters), -1, dtype=np.int32)  # by place in the outline
        self.token[place[kept]] = kept

    def has(self, letters: str) -> Mask:
        wanted = np.zeros(128, dtype=np.bool_)
        wanted[list(letters.encode())] = True
        return wanted.take(self.letters)

    def put(self, places: Numbers | Mask, letter: str) -> None:
        self.letters[places] = ord(letter)

    def spans(self, expression: str) -> Numbers:
        """A row of start and end for each match."""
        return as_rows(map(re.Match.span, pattern(expression).finditer(_text(self.letters))), 2)

    def excerpt(self, marks: Mask) -> tuple[str, Numbers]:
        """Only the sentences with a mark, which are searched much sooner, and the place of each of their letters."""
        starts = np.flatnonzero(self.letters == ord("\n"))
        is_wanted = np.logical_or.reduceat(marks, starts)
        is_wanted[-1] = True  # the last line break
        places = ranges(starts[is_wanted], np.diff(starts, append=len(marks))[is_wanted])
        return _text(self.letters.take(places)), places

    def per_token(self, values: NDArray[Any], default: int) -> NDArray[Any]:
        spread = np.full(self.tokens + 1, default, dtype=values.dtype)
        spread[self.token] = values  # line breaks land in the spare last place
        return spread[:-1]


def _text(letters: Letters) -> str:
    return letters.tobytes().decode("ascii")


def as_rows(rows: Iterable[Iterable[int]], width: int) -> Numbers:
    return np.fromiter(chain.from_iterable(rows), dtype=np.int64).reshape(-1, width)


def covered(spans: Numbers) -> tuple[Numbers, Numbers]:
    """Every place in the spans, and the span that it is in."""
    span, place = runs(spans[:, 0], spans[:, 1] - spans[:, 0])
    return place, span

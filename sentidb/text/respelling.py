"""Gives stretched and otherwise misspelt words their standard spelling."""

import re
from array import array
from itertools import product

import numpy as np

from sentidb.languages import Language
from sentidb.languages.dictionary import word_forms
from sentidb.text.arrays import Numbers, take
from sentidb.text.vocabulary import Vocabulary

_STRETCH = re.compile(r"([^\W\d_])\1{2,}")
_MOST_STRETCHES = 3
_LONGEST_WORD = 60


def standard_spelling(language: Language, form: str) -> str:
    if not 2 < len(form) <= _LONGEST_WORD or not form[0].isalpha():
        return form
    return language.respelt(_unstretched(language, form) if _STRETCH.search(form) else form)


def _unstretched(language: Language, form: str) -> str:
    """The longest word that is left when each run of a letter is cut to one or two: "good" before "god"."""
    forms, parts = word_forms(language.code), _STRETCH.split(form)
    runs = len(parts) // 2
    if runs > _MOST_STRETCHES or len(set(form)) == 1 or forms.has_in_any_case(form):
        return form
    spellings = [
        "".join(part * lengths[place // 2] if place % 2 else part for place, part in enumerate(parts))
        for lengths in product((2, 1), repeat=runs)
    ]
    # Dictionaries list "soo" and "noo" as words.
    if len(spellings[-1]) == 2 and spellings[-1].lower() in language.sure_tags.keys() | language.negators:
        return spellings[-1]
    return next(filter(forms.has_in_any_case, spellings), form)


class Respelling:
    """Remembers, for each word of a vocabulary, its standard spelling and the word that the tagger is to see."""

    def __init__(self, language: Language, vocabulary: Vocabulary) -> None:
        self._language = language
        self._vocabulary = vocabulary
        self._stand_in = array("i")
        self.standard: list[str] = []

    def stand_ins(self, word: Numbers) -> Numbers:
        language, vocabulary = self._language, self._vocabulary
        new = vocabulary.words[len(self.standard) :]
        for number, (form, norm) in enumerate(new, start=len(self.standard)):
            standard = form if norm else standard_spelling(language, form)
            seen = language.stand_in(standard)
            self.standard.append(standard)
            self._stand_in.append(number if seen == form else vocabulary.word_id((seen, "")))
        return take(self._stand_in, word).astype(np.int64)

"""A language's phrasebook, made ready for arrays."""

from functools import cache

import numpy as np

from sentidb.languages import Language, language_named
from sentidb.opinions.describing import Describer
from sentidb.opinions.matching import Matcher
from sentidb.opinions.phrasebook import read_phrasebook

_OPEN_CLASSES = ("ADJ", "ADV", "NOUN", "VERB", "ADJ|ADV", "ABLE")


class Phrasing:
    """Each array has a value for each of `entries`."""

    def __init__(self, language: Language) -> None:
        self.language = language
        book = read_phrasebook(language.folder / "opinions")
        self.entries = entries = book.entries
        self.matcher = Matcher(entries)
        self.describer = Describer(language, book, self.matcher.symbols)
        self.verb_last = bool(book.lists["verb last"])
        self.has_compounds = bool(book.lists["compounds"])
        self.noun_negator = next(iter(book.lists["noun negator"]), language.negator)

        self.kinds = np.array([entry.kind for entry in entries], dtype=np.int8)
        self.polarities = np.array([entry.polarity for entry in entries], dtype=np.float32)
        self.negated_polarities = np.array([entry.negated for entry in entries], dtype=np.float32)
        self.leans = np.array([entry.leans for entry in entries], dtype=np.bool_)
        # It ends in any word of a class.
        self.is_open = np.array([entry.elements[-1] in _OPEN_CLASSES for entry in entries], dtype=np.bool_)
        self.has_choices = np.array(["|" in "".join(entry.elements) for entry in entries], dtype=np.bool_)


@cache
def phrasing_of(language: str) -> Phrasing:
    return Phrasing(language_named(language))

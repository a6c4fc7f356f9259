"""Knows a phrasebook's words when they are misspelt."""

import re
from collections.abc import Iterable

from sentidb.languages.dictionary import word_forms

# Among shorter words, a slip is as likely to be another word or a name.
_SHORTEST_DOUBLED, _SHORTEST_SLIP = 6, 7
_DOUBLED = re.compile(r"(.)\1+")


class Speller:
    def __init__(self, language: str, words: Iterable[str]) -> None:
        self._known = word_forms(language)
        listed = sorted(filter(str.isalpha, words))
        self._by_letters = {_single_letters(word): word for word in listed}
        self._by_slip = {slip: word for word in listed if len(word) >= _SHORTEST_SLIP for slip in _slips(word)}

    def meant(self, written: str) -> str | None:
        """The listed word for one that no dictionary has: "dissapointed", "firendly", "efficent"."""
        if len(written) < _SHORTEST_DOUBLED or self._known.has_in_any_case(written):
            return None
        slips = _slips(written) if len(written) >= _SHORTEST_SLIP else []
        return self._by_letters.get(_single_letters(written)) or next(filter(None, map(self._by_slip.get, slips)), None)


def _single_letters(word: str) -> str:
    return _DOUBLED.sub(r"\1", word)


def _slips(word: str) -> list[str]:
    """Two words share one of these if a letter after the first was added, lost, changed or moved."""
    return [word[:place] + word[place + 1 :] for place in range(len(word), 0, -1)]

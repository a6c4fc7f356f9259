"""The language of a text, leaning to its file's main language.

Common words settle most texts. CLD3 is asked about the rest: it is right on whole sentences, but guesses wildly at
names and at a few words, so its vote grows with the length of the text.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from sentidb import languages
from sentidb.languages import LANGUAGES

_WINDOW = 240
_FEW_WORDS = 12
_WORD = re.compile(r"[^\W\d_]+")
_NOT_FOR_CLD3 = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff\U0001fffe-\U0010ffff]")
_BEYOND_LATIN = re.compile("[\u0370-\u1dff\u3040-\ud7ff]")
_CODES = {"iw": "he", "fil": "tl"}

# In votes. A word of one language alone is one, and a word that two languages have is a part of one.
_SHARED_WORD = 0.4
_CLEAR_LEAD = 2
_FALLBACK = 0.9
_PER_WORD_OF_A_LIKELY_GUESS = 0.25
_PER_WORD_OF_ANOTHER_GUESS = 0.1


def detect_language(text: str, fallback: str) -> str:
    """The text's ISO 639-1 code, or `fallback` where the text does not show it."""
    is_whole = len(text) <= _WINDOW
    words = _WORD.findall(middle(text).lower())
    votes = _votes(words)
    if votes and (is_whole or fallback in votes):
        leader = max(votes, key=votes.__getitem__)
        others = sum(votes.values()) - votes[leader]
        if leader in LANGUAGES and votes[leader] >= max(_CLEAR_LEAD + 2 * others, len(words) / 8):
            return leader
    text = text[: 4 * _WINDOW]
    if not is_whole:
        words = _WORD.findall(text.lower())
        votes = _votes(words)
    votes[fallback] += _FALLBACK
    if len(words) < 3 and text.isascii():
        return max(votes, key=votes.__getitem__)
    guess, probability = _guess(text)
    if len(_BEYOND_LATIN.findall(text)) * 2 > sum(map(len, words)):
        return guess or fallback
    if guess:
        # Names look foreign, but are written in capitals.
        is_long = len(words) > _FEW_WORDS
        plain = len(words) if is_long else 1 + sum(word.islower() for word in text.split()[1:])
        likely = is_long or guess == fallback or guess in _telltales()[1]
        votes[guess] += probability * plain * (_PER_WORD_OF_A_LIKELY_GUESS if likely else _PER_WORD_OF_ANOTHER_GUESS)
    return max(votes, key=votes.__getitem__)


def middle(text: str) -> str:
    """What mostly suffices. Reviews often start with a product's name or a quotation."""
    start = max(0, (len(text) - _WINDOW) // 2)
    return text[start : start + _WINDOW]


def _votes(words: list[str]) -> defaultdict[str, float]:
    telltales = _telltales()[0]
    votes: defaultdict[str, float] = defaultdict(float)
    for word in words:
        for code, weight in telltales.get(word, ()):
            votes[code] += weight
    return votes


@cache
def _telltales() -> tuple[dict[str, list[tuple[str, float]]], frozenset[str]]:
    """Each word's languages and weights, and all of those languages."""
    found = defaultdict(list)
    for code, word in _listed():
        found[word.removesuffix("?")].append((code, _SHARED_WORD if word.endswith("?") else 1))
    return dict(found), frozenset(code for code, _ in _listed())


def _listed() -> Iterator[tuple[str, str]]:
    folders = {code: language.folder for code, language in LANGUAGES.items()} | {"": Path(languages.__file__).parent}
    for code, folder in folders.items():
        for word in re.sub("#.*", "", (folder / "telltales.txt").read_text(encoding="utf-8")).split():
            if word.endswith(":"):
                code = word[:-1]
            else:
                yield code, word


def _guess(text: str) -> tuple[str | None, float]:
    found = _cld3().FindLanguage(_NOT_FOR_CLD3.sub(" ", text))
    is_language = found.language.isalpha() and found.language != "und"  # not "ru-Latn" and the like
    return _CODES.get(found.language, found.language) if is_language else None, found.probability


@cache
def _cld3() -> Any:
    import gcld3

    return gcld3.NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=4 * _WINDOW)

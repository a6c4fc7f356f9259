"""Numbers the chunks and words seen so far, so that each is split and examined only once."""

import re
from array import array
from pathlib import Path

from sentidb.languages import Language
from sentidb.text.chunks import ChunkSplitter, Word
from sentidb.text.smileys import is_smiley

# What a word's spelling shows, as bits.
(
    STOP,
    ELLIPSIS,
    ABBREVIATION,
    DOTTED,
    CLOSER,
    SMILEY,
    COMMA,
    LOWER,
    CAPITALISED,
    SHOUTED,
    OPENER,
    SMALL,
    LETTER,
    COLON,
    ALPHABETIC,
    DEGREE,
) = (1 << bit for bit in range(16))

_MARKS = re.compile(
    r"(?P<ellipsis>\.{2,}|…+)|(?P<stop>[.!?]+)|(?P<closer>[)\]}\"'”“’»«])|(?P<comma>[,;:/&-])|(?P<dotted>.*\w\.)"
)
_MARK_BITS = {"ellipsis": ELLIPSIS, "stop": STOP, "closer": CLOSER, "comma": COMMA, "dotted": DOTTED}


class Vocabulary(dict[str, int]):
    """Numbers each chunk. Chunk `c` is the words `chunk_words[chunk_bounds[c]:chunk_bounds[c + 1]]`."""

    def __init__(self, language: Language, model: Path) -> None:
        self._language = language
        self._splitter = ChunkSplitter(language, model)
        self._word_ids: dict[Word, int] = {}
        self.characters = 0
        self.chunk_bounds = array("i", [0])
        self.chunk_words = array("i")
        self.words: list[Word] = []
        self.lengths = array("i")
        self.spellings = array("i")

    def __missing__(self, chunk: str) -> int:
        self.chunk_words.extend([self.word_id(word) for word in self._splitter.split(chunk)])
        self.chunk_bounds.append(len(self.chunk_words))
        self.characters += len(chunk)
        self[chunk] = number = len(self)
        return number

    def word_id(self, word: Word) -> int:
        number = self._word_ids.get(word)
        if number is None:
            number = self._word_ids[word] = len(self.words)
            self.words.append(word)
            self.lengths.append(len(word[0]))
            self.spellings.append(self._spelling(word[0]))
        return number

    def _spelling(self, form: str) -> int:
        bits = ALPHABETIC * form.isalpha()
        if not form.isalpha() or form in ("xD", "XD"):
            if is_smiley(form):
                return SMILEY
            if mark := _MARKS.fullmatch(form):
                bits = _MARK_BITS[str(mark.lastgroup)] | COLON * (form == ":")
        lower = form.lower()
        if form[0].islower():
            bits |= LOWER
        elif form.isupper() and len(form) > 1:
            bits |= SHOUTED
        elif form[0].isupper():
            bits |= CAPITALISED | LETTER * (len(form) == 1) | OPENER * (lower in self._language.openers)
        if lower in self._language.small_words:
            bits |= SMALL
        if lower in self._language.degree_words:
            bits |= DEGREE
        if lower in self._language.abbreviations:
            bits |= ABBREVIATION
        return bits

"""Splits a chunk, the text between two spaces, into the tokens that the model knows, and mends missing spaces."""

import re
from pathlib import Path

from sentidb.languages import Language
from sentidb.text.smileys import SMILEY
from sentidb.text.tagging.model_files import special_cases

# A token as written, and the normal form that one of the model's special cases gives it, or "".
Word = tuple[str, str]

_LONGEST_PIECE = 60
_APOSTROPHES = str.maketrans("’‘´`", "''''")
_ENDINGS = "com|net|org|de|at|ch|uk|co|eu|info|html?|php|aspx?|jpe?g|pdf"
_ADDRESS = (
    r"(?:https?://|www\.)[^\s<>\"]*[\w/]"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,5}"
    rf"|(?<![\w.-])(?:[\w-]{{1,64}}\.){{1,4}}(?:{_ENDINGS}|COM|Com)\b(?:/[\w/.-]*\w)?"
)
_LETTER = r"[^\W\d_]"
# What is a token of its own wherever it stands.
_OWN_TOKEN = (
    rf"{_ADDRESS}|{SMILEY}"
    r"|\b(?:[A-Z]\.[A-Z]{2,3}|[B-HJ-Zb-hj-z]\.[A-Za-z][a-z])\b"  # names such as "E.ON"
    r"|[!?][!?.]*|\.{2,}[!?.]*|…+|-{2,}|\*{2,}|_{2,}|={2,}|~{2,}|\+{2,}|[()\[\]{};\"“”„]"
    r"|(?<!\d)[,:]|[,:](?!\d)"
    rf"|(?<![\w.])[./+-](?={_LETTER})|(?<={_LETTER}{{2}})(?:\.(?=.)|[/-](?!\w)|\+)|(?<=\d)\.(?={_LETTER})"
)
# Initials; a number before its unit; words and numbers with the marks that they can hold; a run of one mark.
_TOKEN = re.compile(
    rf"(?:{_LETTER}\.){{2,}}(?!\w)|(?<!\w)\d+(?=[kcm]?m\b|[kmgt]b\b|[km]?g\b|ml\b)"
    r"|\w+(?:(?:[-'’‘´`&]|(?<=\d)[.,:/](?=\d)|(?<=\b\w)/(?=\w\b))\w+)*|(\W)\1*"
)
_RUNS = re.compile(r"\w+|(\W)\1*")
_INNER_CAPITAL = re.compile(rf"({_LETTER}{{3,}}?)([A-ZÀ-Þ][a-zß-ÿ]+)")


class ChunkSplitter:
    def __init__(self, language: Language, model: Path) -> None:
        self._language = language
        self._special: dict[str, list[Word]] = {
            text: [(form, norm) for form, norm in tokens]
            for text, tokens in special_cases(model).items()
            # spaCy's emoticons include "8)" and "):", which in reviews are brackets.
            if not set(text) & set("():;=<")
        }
        for text, tokens in language.contractions.items():
            self._special[text] = list(tokens)
        self._own_token = re.compile(f"({language.unsplit}|{_OWN_TOKEN})")
        self._clitic = re.compile(f"(.+?)({language.clitic})")

    def split(self, chunk: str) -> list[Word]:
        """The forms, joined, are the chunk."""
        if chunk.isalpha():
            return self._split_word(chunk)
        if chunk in self._special:
            return self._special[chunk]
        if chunk[-1] in ",!?.:;)" and len(chunk) > 3 and chunk[:-1].isalpha():
            return [*self._split_word(chunk[:-1]), (chunk[-1], "")]
        found: list[Word] = []
        for place, piece in enumerate(self._own_token.split(chunk)):
            if place % 2:
                found.append((piece, ""))
            elif piece in self._special:
                found += self._special[piece]
            elif len(piece) > _LONGEST_PIECE:
                found += [(run[0], "") for run in _RUNS.finditer(piece)]
            else:
                found += [word for token in _TOKEN.finditer(piece) for word in self._split_word(token[0])]
        return found

    def _split_word(self, word: str) -> list[Word]:
        if word in self._special:
            return self._special[word]
        if len(word) > _LONGEST_PIECE or (word.isalpha() and word[1:].islower()):
            return [(word, "")]
        if respelt := self._respelt(word):
            return respelt
        parts = self._parts(word)
        return [found for part in parts for found in self._split_word(part)] if parts else [(word, "")]

    def _parts(self, word: str) -> tuple[str, ...]:
        """Where a word is two: before a clitic, at a dash without spaces, or where a line break was lost."""
        language = self._language
        if clitic := self._clitic.fullmatch(word):
            return clitic.groups()
        before, dash, after = word.partition("-")
        if before and after.partition("'")[0].lower() in language.after_dash:
            return before, dash, after
        glued = _INNER_CAPITAL.fullmatch(word)
        if glued and (glued[1].islower() or (glued[1].istitle() and glued[2].lower() in language.openers)):
            return glued.groups()
        return ()

    def _respelt(self, piece: str) -> list[Word]:
        """Splits "DON'T" and "don´t" as the model splits "don't"."""
        spelling = plain_spelling(piece)
        if spelling not in self._special or len(spelling) != len(piece):
            return []
        if not (piece.isupper() and spelling.endswith(("nt", "not"))) and "'" not in spelling:
            return []
        found, start = [], 0
        for form, norm in self._special[spelling]:
            found.append((piece[start : start + len(form)], norm))
            start += len(form)
        return found


def plain_spelling(form: str) -> str:
    """Lower case, with one kind of apostrophe."""
    return form.lower() if form.isalpha() else form.lower().translate(_APOSTROPHES)

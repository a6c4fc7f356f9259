"""Splits a chunk, the text between two spaces, with spaCy's tokenizer and what reviews need beside it."""

import re
from itertools import pairwise
from pathlib import Path

from spacy.attrs import NORM, ORTH
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from sentidb.languages import Language
from sentidb.text.smileys import SMILEY

# A token as written, and the normal form that one of spaCy's special cases gives it, or "".
Word = tuple[str, str]

# spaCy's tokenizer is quadratic in the length of a piece, so it sees no longer ones.
_LONGEST_PIECE = 60
_APOSTROPHES = str.maketrans("’‘´`", "''''")
_ENDINGS = "com|net|org|de|at|ch|uk|co|eu|info|html?|php|aspx?|jpe?g|pdf"
_ADDRESS = (
    r"(?:https?://|www\.)[^\s<>\"]*[\w/]"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,5}"
    rf"|(?<![\w.-])(?:[\w-]{{1,64}}\.){{1,4}}(?:{_ENDINGS}|COM|Com)\b(?:/[\w/.-]*\w)?"
)
_LETTER = r"[^\W\d_]"
# What is a token of its own wherever it stands. spaCy leaves "good.the", "nice!We" and "bed(s" in one piece.
_OWN_TOKEN = re.compile(
    rf"({_ADDRESS}|{SMILEY}"
    r"|[!?][!?.]*|\.{2,}[!?.]*|…+|-{2,}|\*{2,}|_{2,}|={2,}|~{2,}|\+{2,}|[()\[\]{};\"“”„]"
    r"|(?<!\d)[,:]|[,:](?!\d)"
    rf"|(?<![\w.])[./+-](?={_LETTER})|(?<={_LETTER}{{2}})(?:\.(?=.)|[/-](?!\w)|\+)|(?<=\d)\.(?={_LETTER}))"
)
_RUNS = re.compile(r"\w+|(\W)\1*")


class ChunkSplitter:
    def __init__(self, language: Language, model: Path) -> None:
        # A bare vocabulary spares the lexical attributes that a model's own would compute for each word.
        self._spacy = Tokenizer(Vocab()).from_disk(model / "tokenizer")
        self._special: dict[str, list[Word]] = {
            text: [(token[ORTH], token.get(NORM, "")) for token in tokens]
            for text, tokens in self._spacy.rules.items()
            # spaCy's emoticons include "8)" and "):", which in reviews are brackets.
            if not set(text) & set("():;=<")
        }
        for text, tokens in language.contractions.items():
            self._special[text] = list(tokens)

    def split(self, chunk: str) -> list[Word]:
        """The forms, joined, are the chunk."""
        if chunk.isalpha():
            return self._split_piece(chunk)
        if chunk in self._special:
            return self._special[chunk]
        if chunk[-1] in ",!?.:;)" and len(chunk) > 3 and chunk[:-1].isalpha():
            return [*self._split_piece(chunk[:-1]), (chunk[-1], "")]
        found: list[Word] = []
        for place, piece in enumerate(_OWN_TOKEN.split(chunk)):
            if place % 2:
                found.append((piece, ""))
            elif piece:
                found += self._split_piece(piece)
        return found

    def _split_piece(self, piece: str) -> list[Word]:
        if piece in self._special:
            return self._special[piece]
        if piece.isalpha() or piece.isdecimal():
            return (piece.isupper() and self._respelt(piece)) or [(piece, "")]
        if len(piece) > _LONGEST_PIECE:
            return [(run[0], "") for run in _RUNS.finditer(piece)]
        if piece[0].isalpha() and piece[-1].isalpha() and piece.replace("-", "").isalpha():
            return self._split_at_infixes(piece)
        if piece[-1] == "." and len(piece) > 3 and piece[:-1].isalpha():
            return [*self._split_piece(piece[:-1]), (".", "")]
        return self._respelt(piece) or [(token.text, token.norm_) for token in self._spacy(piece)]

    def _split_at_infixes(self, piece: str) -> list[Word]:
        """What spaCy does to a word with hyphens, without the cost of making a document."""
        cuts = [0, *(cut for infix in self._spacy.find_infix(piece) for cut in infix.span()), len(piece)]
        return [(piece[start:end], "") for start, end in pairwise(cuts) if start < end]

    def _respelt(self, piece: str) -> list[Word]:
        """Splits "DON'T" and "don´t" as spaCy splits "don't"."""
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

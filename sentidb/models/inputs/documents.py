"""Texts as a classifier sees them. Stored and newly given texts take this one shape, and so get one result."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sentidb.languages import LANGUAGES
from sentidb.models.arrays import Array, bounds_of, owners
from sentidb.text.analysis import Term
from sentidb.text.arrays import ranges
from sentidb.text.smileys import is_smiley

_ODD = np.uint64(0x9E3779B97F4A7C15)
_NEGATORS = {
    form
    for language in LANGUAGES.values()
    for form in [*language.negators, *language.lemmas]
    if language.lemmas.get(form, form) in language.negators
}
_FUNCTION_WORDS = {word for language in LANGUAGES.values() for word in language.function_words}


def hash_texts(texts: Iterable[str]) -> Array:
    digests = [hashlib.blake2b(text.encode(), digest_size=8).digest() for text in texts]
    return np.frombuffer(b"".join(digests), dtype="<u8")


def mix(hashes: Array) -> Array:
    """Scrambles hashes, so that adding another to one makes a hash of the two in their order."""
    mixed = hashes * _ODD
    mixed ^= mixed >> np.uint64(29)
    return mixed


@dataclass(frozen=True)
class Vocabulary:
    """The terms that tokens point to. `terms` and `word_ids` are empty where only forms are needed."""

    forms: list[str]
    terms: list[Term]
    word_ids: Array  # 0 for a word that the database has never seen

    @cached_property
    def spellings(self) -> list[str]:
        return [form.lower().replace("’", "'") for form in self.forms]

    @cached_property
    def hashes(self) -> Array:
        return hash_texts(self.spellings)

    @cached_property
    def negates(self) -> Array:
        return np.array([spelling in _NEGATORS for spelling in self.spellings], dtype=np.bool_)

    @cached_property
    def meaningful(self) -> Array:
        """Whether each is a word or a smiley. Punctuation alone is no evidence."""
        return np.array(
            [form.isalpha() or any(map(str.isalpha, form)) or is_smiley(form) for form in self.forms],
            dtype=np.bool_,
        )

    @cached_property
    def telling(self) -> Array:
        """Whether each can explain a label on its own, as "the" cannot."""
        plain = np.array([spelling in _FUNCTION_WORDS for spelling in self.spellings], dtype=np.bool_)
        telling: Array = self.meaningful & ~plain
        return telling


class SentenceOpinions(NamedTuple):
    """Those of the opinions that sentence `s` has are `bounds[s]:bounds[s + 1]` of the other arrays."""

    bounds: Array
    polarity: Array
    first: Array  # the expression's tokens, counted from the start of the sentence
    last: Array

    def take(self, sentences: Array) -> "SentenceOpinions":
        sizes = np.diff(self.bounds)[sentences]
        chosen = ranges(self.bounds[sentences], sizes)
        return SentenceOpinions(bounds_of(sizes), self.polarity[chosen], self.first[chosen], self.last[chosen])


def whole_text(title: str | None, text: str) -> str:
    return f"{title}\n{text}" if title else text


@dataclass(frozen=True)
class Documents:
    """Document `d` is sentences `bounds[d]:bounds[d + 1]`, and sentence `s` is tokens `starts[s]:starts[s + 1]`."""

    vocabulary: Vocabulary
    language: Array  # per document
    bounds: Array
    starts: Array
    sign: Array  # per sentence: 1 if positive, -1 if negative, else 0
    term: Array  # per token, as are the next two, which are empty where only forms are needed
    negated: Array
    to_noun: Array  # the step from an adjective to its noun, else 0
    opinions: SentenceOpinions | None = None  # these three are there only for a method that reads them
    texts: Array | None = None  # per document, even one in a language that has no tokens
    sentence_texts: Array | None = None  # only of newly given texts

    def __len__(self) -> int:
        return len(self.language)

    @cached_property
    def token_bounds(self) -> Array:
        bounds: Array = self.starts[self.bounds]
        return bounds

    @cached_property
    def owner(self) -> Array:
        """Each token's document."""
        return owners(self.token_bounds)

    def take(self, chosen: Array) -> "Documents":
        sizes = np.diff(self.bounds)[chosen]
        sentences = ranges(self.bounds[chosen], sizes)
        lengths = self.starts[sentences + 1] - self.starts[sentences]
        tokens = ranges(self.starts[sentences], lengths)
        marked = tokens if len(self.negated) else tokens[:0]
        return Documents(
            self.vocabulary,
            self.language[chosen],
            bounds_of(sizes),
            bounds_of(lengths),
            self.sign[sentences],
            self.term[tokens],
            self.negated[marked],
            self.to_noun[marked],
            self.opinions and self.opinions.take(sentences),
            None if self.texts is None else self.texts[chosen],
            None if self.sentence_texts is None else self.sentence_texts[sentences],
        )

    def cuts(self, tokens: int) -> list[Array]:
        """The numbers of consecutive documents, with about this many tokens at a time."""
        return np.split(np.arange(len(self)), np.flatnonzero(np.diff(self.token_bounds[:-1] // tokens)) + 1)

    def parts(self, tokens: int) -> Iterator["Documents"]:
        cuts = self.cuts(tokens)
        return map(self.take, cuts) if len(cuts) > 1 else iter([self])

    def by_sentence(self, texts: Array | None) -> "Documents":
        """Each sentence as a document of its own, with these texts."""
        language = self.language[owners(self.bounds)]
        return replace(self, language=language, bounds=np.arange(len(self.starts)), texts=texts)

    def fingerprints(self) -> Array:
        """Equal for texts that differ only in case and spacing."""
        prints = []
        for part in self.parts(100_000):
            position = np.arange(len(part.term)) - part.token_bounds[part.owner]
            placed = mix(self.vocabulary.hashes[part.term] + position.astype(np.uint64))
            sums = np.append(np.uint64(0), np.cumsum(placed))
            prints.append(np.diff(sums[part.token_bounds]))
        return np.concatenate(prints)

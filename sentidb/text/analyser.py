"""The entry point: a batch of passages in, columns of tokens out."""

import threading
from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np

from sentidb.text.analysis import Analysis, Passage, Tokens
from sentidb.text.arrays import distinct
from sentidb.text.clauses import Clauses
from sentidb.text.languages import language_named, model_path
from sentidb.text.negation import negated
from sentidb.text.pairs import nouns
from sentidb.text.tokenizing import Batch, tokenize
from sentidb.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from sentidb.text.reader import Reader

# Past these sizes all caches start afresh, which keeps memory level.
_MOST_CHUNKS = 400_000
_MOST_WORDS = 150_000
_MOST_CHARACTERS = 8_000_000


class Analyser:
    """Analyses one language. A passage's result depends on nothing but the passage."""

    def __init__(self, language: str) -> None:
        self._language = language_named(language)
        self._model = model_path(language)
        self._vocabulary = Vocabulary(self._language, self._model)
        self._lock = threading.Lock()

    def tokenize(self, passages: Sequence[Passage]) -> Tokens:
        """The tokens and sentences that `analyse` gives, without loading or running the tagger."""
        with self._lock:
            batch = self._tokenize(passages)
            words = self._vocabulary.words
            present, word = distinct(batch.word, len(words))
            forms: dict[str, int] = {}
            form = [forms.setdefault(words[number][0], len(forms)) for number in present.tolist()]
        return Tokens(list(forms), np.array(form, dtype=np.int32)[word], batch.sentences)

    def analyse(self, passages: Sequence[Passage]) -> Analysis:
        with self._lock:
            batch = self._tokenize(passages)
            if not len(batch.word):
                nothing = np.zeros(0, dtype=np.int32)
                return Analysis([], nothing, np.zeros(0, dtype=np.bool_), nothing, batch.sentences)
            terms, term, roles = self._reader.read(batch, self._vocabulary)
        clauses = Clauses(roles, batch.opens_sentence)
        return Analysis(
            terms, term, negated(self._language, clauses, terms, term), nouns(clauses), batch.sentences
        )

    def _tokenize(self, passages: Sequence[Passage]) -> Batch:
        known = self._vocabulary
        if len(known) > _MOST_CHUNKS or len(known.words) > _MOST_WORDS or known.characters > _MOST_CHARACTERS:
            self._vocabulary = Vocabulary(self._language, self._model)
        return tokenize(passages, self._vocabulary)

    @cached_property
    def _reader(self) -> "Reader":
        from sentidb.text.reader import Reader

        return Reader(self._language, self._model)


_creation = threading.Lock()
_cached = cache(Analyser)


def analyser(language: str) -> Analyser:
    """This process's analyser for a language."""
    with _creation:
        return _cached(language)

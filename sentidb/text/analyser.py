"""The entry point: a batch of passages in, columns of tokens out."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sentidb.languages import language_named, model_path
from sentidb.text.analysis import Analysis, Passage, Term, Tokens
from sentidb.text.arrays import distinct
from sentidb.text.clauses import clauses
from sentidb.text.negation import negated
from sentidb.text.outline import Outline
from sentidb.text.pairs import heads, nouns
from sentidb.text.tokenizing import Batch, tokenize
from sentidb.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from sentidb.text.reader import Reader
    from sentidb.text.tagging.tagger import Tagger

# Past these sizes all caches start afresh, which keeps memory level.
_MOST_ENTRIES = 350_000
_MOST_WORDS = 90_000
_MOST_CHARACTERS = 4_000_000


class Analyser:
    """Analyses one language. A passage's result depends on nothing but the passage."""

    def __init__(self, language: str) -> None:
        self._language = language_named(language)
        self._model = model_path(language)
        self._vocabulary = Vocabulary(self._language, self._model)
        self._tagger: Tagger | None = None
        self._reader: Reader | None = None
        self._lock = threading.Lock()

    def tokenize(self, passages: Sequence[Passage]) -> Tokens:
        """The tokens and sentences that `analyse` gives, without loading or running the tagger."""
        with self._lock:
            batch = self._tokenize(passages)
            words = self._vocabulary.words
            present, word = distinct(batch.word, len(words))
            forms: dict[str, int] = {}
            form = [forms.setdefault(words[number][0], len(forms)) for number in present.tolist()]
        return Tokens(list(forms), np.array(form, dtype=np.int32)[word], batch.sentences, batch.start, batch.end)

    def analyse(self, passages: Sequence[Passage]) -> Analysis:
        with self._lock:
            batch = self._tokenize(passages)
            if not len(batch.word):
                nothing = np.zeros(0, dtype=np.int32)
                return Analysis([], nothing, np.zeros(0, dtype=np.bool_), nothing, batch.sentences, *[nothing] * 4)
            terms, term, outline = self._read(batch)
        grammar = self._language.grammar
        head = heads(grammar, outline)
        noun = nouns(grammar, outline, head)
        clause = clauses(outline, batch.opens_sentence)
        is_negated = negated(self._language, outline, terms, term)
        # The outline ends with a line break, which is no token, so -1 stays -1.
        noun, head = (outline.per_token(outline.token.take(places), -1) for places in (noun, head))
        return Analysis(terms, term, is_negated, noun, batch.sentences, batch.start, batch.end, clause, head)

    def _tokenize(self, passages: Sequence[Passage]) -> Batch:
        known = self._vocabulary
        readings = len(self._reader) if self._reader else 0
        if (
            len(known) + readings > _MOST_ENTRIES
            or len(known.words) > _MOST_WORDS
            or known.characters > _MOST_CHARACTERS
        ):
            self._vocabulary, self._reader = Vocabulary(self._language, self._model), None
        return tokenize(passages, self._vocabulary)

    def _read(self, batch: Batch) -> tuple[list[Term], NDArray[np.int32], Outline]:
        # Imported here, so that those who only tokenize do not wait for ONNX Runtime.
        from sentidb.text.reader import Reader
        from sentidb.text.tagging.lemmatizers import dictionary
        from sentidb.text.tagging.tagger import load_tagger

        if self._tagger is None:
            self._tagger = load_tagger(self._language, self._model)
        if self._reader is None:
            known = dictionary(self._language.code, self._model)
            self._reader = Reader(self._language, self._vocabulary, self._tagger, known)
        return self._reader.read(batch)


_creation = threading.Lock()
_cached = cache(Analyser)


def analyser(language: str) -> Analyser:
    """This process's analyser for a language."""
    with _creation:
        return _cached(language)

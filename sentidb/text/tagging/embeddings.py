"""spaCy's embedding of a word, which does not depend on its context and so is computed once."""

from pathlib import Path

import numpy as np
from spacy.lang.lex_attrs import word_shape
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.lookups import Lookups
from spacy.strings import get_string_id
from thinc.api import NumpyOps

from sentidb.text.arrays import Mask, Numbers, distinct
from sentidb.text.chunks import Word
from sentidb.text.tagging.encoder import LAYER_NORM_EPSILON
from sentidb.text.tagging.weights import Floats, Maxout, Table

_OPS = NumpyOps()
_WORDS_AT_ONCE = 512


class Embeddings:
    """Row 0 of `vectors` is all zeros, which is what spaCy pads a text with."""

    def __init__(self, model: Path, tables: list[Table], mixer: Maxout) -> None:
        self._norms = dict(Lookups().from_disk(model / "vocab").get_table("lexeme_norm", {}))
        self._mixer = mixer
        # The mixer's linear part is applied to the tables beforehand, so a word costs only a sum of rows.
        weights = np.split(np.hstack(list(mixer.weights)), len(tables))
        self._tables = [Table(_OPS.gemm(rows, part), seed) for (rows, seed), part in zip(tables, weights, strict=True)]
        self.forget()

    def forget(self) -> None:
        self.vectors: Floats = np.zeros((1, len(self._mixer.gain)), dtype=np.float32)
        self._used = 1
        self._row_of_key = np.zeros(0, dtype=np.int32)

    def rows(self, words: list[Word], word: Numbers, spaced: Mask) -> Numbers:
        """Each token's row of `vectors`."""
        key = word * 2 + spaced
        self._row_of_key = np.pad(self._row_of_key, (0, 2 * len(words) - len(self._row_of_key)))
        new, _ = distinct(key[self._row_of_key.take(key) == 0], len(self._row_of_key))
        if self._used + len(new) > len(self.vectors):
            larger = np.zeros((2 * (self._used + len(new)), self.vectors.shape[1]), dtype=np.float32)
            larger[: self._used] = self.vectors[: self._used]
            self.vectors = larger
        for start in range(0, len(new), _WORDS_AT_ONCE):
            keys = new[start : start + _WORDS_AT_ONCE]
            rows = np.arange(self._used, self._used + len(keys))
            self.vectors[rows] = self._embed([self._features(words[k >> 1], k & 1) for k in keys.tolist()])
            self._row_of_key[keys] = rows
            self._used += len(keys)
        return self._row_of_key.take(key)

    def _features(self, word: Word, spaced: int) -> tuple[int, ...]:
        form, norm = word
        norm = norm or self._norms.get(get_string_id(form)) or BASE_NORMS.get(form) or form.lower()
        return *map(get_string_id, (norm, form[0], form[-3:], _shape(form))), spaced, 0

    def _embed(self, features: list[tuple[int, ...]]) -> Floats:
        mixer = self._mixer
        pieces = np.tile(mixer.bias.ravel(), (len(features), 1))
        for column, table in zip(np.array(features, dtype=np.uint64).T, self._tables, strict=True):
            # Many words share a first letter, a shape or an ending.
            values, value = np.unique(column, return_inverse=True)
            pieces += _OPS.gather_add(table.rows, _OPS.hash(values, table.seed) % len(table.rows)).take(value, axis=0)
        centred = pieces.reshape(-1, *mixer.bias.shape).max(axis=1)
        centred -= centred.mean(axis=1, keepdims=True)
        deviation = np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + LAYER_NORM_EPSILON)
        vectors: Floats = centred / deviation * mixer.gain + mixer.shift
        return vectors


def _shape(form: str) -> str:
    """`word_shape`, which is slow, with a short cut for most words."""
    if 4 < len(form) < 100 and form.isalpha() and form[1:].islower():
        return "Xxxxx" if form[0].isupper() else "xxxx"
    return word_shape(form)

"""spaCy's embedding of a word, which does not depend on its context and so is computed once."""

import re

import numpy as np

from sentidb.text.arrays import Mask, Numbers, distinct
from sentidb.text.chunks import Word
from sentidb.text.tagging.encoder import LAYER_NORM_EPSILON
from sentidb.text.tagging.hashing import Hashes, row_hashes, text_hashes
from sentidb.text.tagging.weights import Floats, Network, Table

_WORDS_AT_ONCE = 512
_ROWS = 65_536  # when they are used up, the words that are still common are embedded again
_LONG_RUN = re.compile(r"((.)\2{3})\2+", re.DOTALL)


class Embeddings:
    """Row 0 of `vectors` is all zeros, which is what spaCy pads a text with."""

    def __init__(self, network: Network) -> None:
        self._network = network
        spaced, is_space = network.tables[-2:]
        flags = np.arange(2, dtype=np.uint64)
        self._by_spacing = network.mixer.bias.ravel() + _rows(spaced, flags) + _rows(is_space, flags[:1])
        self.vectors: Floats = np.zeros((_ROWS, len(network.mixer.gain)), dtype=np.float32)
        self.forget()

    def forget(self) -> None:
        self._used = 1
        self._row_of_key = np.zeros(0, dtype=np.int32)

    def rows(self, words: list[Word], word: Numbers, spaced: Mask) -> Numbers:
        """Each token's row of `vectors`."""
        key = word * 2 + spaced
        self._row_of_key = np.pad(self._row_of_key, (0, 2 * len(words) - len(self._row_of_key)))
        new, _ = distinct(key[self._row_of_key.take(key) == 0], len(self._row_of_key))
        if not len(new):
            return self._row_of_key.take(key)
        if self._used + len(new) > len(self.vectors):
            self._used, self._row_of_key[:] = 1, 0
            new, _ = distinct(key, len(self._row_of_key))
            if len(new) >= len(self.vectors):
                self.vectors = np.zeros((1 + len(new), self.vectors.shape[1]), dtype=np.float32)
        self._embed([words[number] for number in (new >> 1).tolist()], new & 1)
        self._row_of_key[new] = np.arange(self._used, self._used + len(new))
        self._used += len(new)
        return self._row_of_key.take(key)

    def _embed(self, words: list[Word], spaced: Numbers) -> None:
        network, forms = self._network, [form for form, _ in words]
        listed = map(network.norms.get, self._keys(forms).tolist())
        norm_keys = self._keys(
            [norm or known or form.lower() for (form, norm), known in zip(words, listed, strict=True)]
        )
        # Many words share a first letter, an ending or a shape.
        shared = [
            self._shared_rows(table, texts)
            for table, texts in zip(
                network.tables[1:4],
                ([form[0] for form in forms], [form[-3:] for form in forms], list(map(_shape, forms))),
                strict=True,
            )
        ]
        for start in range(0, len(words), _WORDS_AT_ONCE):
            some = slice(start, start + _WORDS_AT_ONCE)
            pieces = _rows(network.tables[0], norm_keys[some])
            for rows, row in (*shared, (self._by_spacing, spaced)):
                pieces += rows.take(row[some], axis=0)
            self.vectors[self._used + start :][: len(pieces)] = self._mixed(pieces)

    def _keys(self, texts: list[str]) -> Hashes:
        keys, symbols = text_hashes(texts), self._network.symbols
        for place in [place for place, text in enumerate(texts) if text in symbols]:
            keys[place] = symbols[texts[place]]
        return keys

    def _shared_rows(self, table: Table, texts: list[str]) -> tuple[Floats, Numbers]:
        numbers: dict[str, int] = {}
        number = np.array([numbers.setdefault(text, len(numbers)) for text in texts])
        return _rows(table, self._keys(list(numbers))), number

    def _mixed(self, pieces: Floats) -> Floats:
        mixer = self._network.mixer
        centred = pieces.reshape(-1, *mixer.bias.shape).max(axis=1)
        centred -= centred.mean(axis=1, keepdims=True)
        deviation = np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + LAYER_NORM_EPSILON)
        vectors: Floats = centred / deviation * mixer.gain + mixer.shift
        return vectors


def _rows(table: Table, keys: Hashes) -> Floats:
    first, *others = (row_hashes(keys, table.seed) % len(table.rows)).T
    total: Floats = table.rows.take(first, axis=0)
    for rows in others:
        total += table.rows.take(rows, axis=0)
    return total


def _shape(form: str) -> str:
    """As spaCy's `word_shape`."""
    if len(form) >= 100:
        return "LONG"
    if len(form) > 4 and form.isalpha() and form[1:].islower():
        return "Xxxxx" if form[0].isupper() else "xxxx"
    kinds = [("X" if each.isupper() else "x") if each.isalpha() else "d" if each.isdigit() else each for each in form]
    return _LONG_RUN.sub(r"\1", "".join(kinds))

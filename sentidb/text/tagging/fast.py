"""Tags with a spaCy model's own weights, without spaCy's arithmetic."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from sentidb.languages import Language
from sentidb.text.arrays import Mask, Numbers, distinct
from sentidb.text.chunks import Word
from sentidb.text.tagging.embeddings import Embeddings
from sentidb.text.tagging.encoder import Encoder
from sentidb.text.tagging.weights import read_network

# A block and all that is computed from it stay in the processor's second-level cache.
_BLOCK = 504
# The words of a stretch are prepared together. A longer one repeats fewer, and needs more memory.
_STRETCH = 128 * _BLOCK
_CLOSE_CALLS_AT_ONCE = 64


class FastTagger:
    def __init__(self, language: Language, model: Path) -> None:
        network = read_network(model)
        self.labels = network.labels
        self._embeddings = Embeddings(network)
        self._encoder = Encoder(network.mixer, network.layers, network.tagger)
        self._sure_tags = {
            form: self.labels.index(tag) for form, tag in language.sure_tags.items() if tag in self.labels
        }
        self.forget()

    def forget(self) -> None:
        self._embeddings.forget()
        self._sure_tag_of_word = np.zeros(0, dtype=np.int16)

    def tag(self, words: list[Word], word: Numbers, spaced: Mask, opens: Mask) -> Numbers:
        new = [self._sure_tags.get(form, -1) for form, _ in words[len(self._sure_tag_of_word) :]]
        self._sure_tag_of_word = np.append(self._sure_tag_of_word, np.array(new, dtype=np.int16))
        tag = self._sure_tag_of_word.take(word).astype(np.int64)

        # With `reach` rows of zeros between texts, none sees another, and the batch is one matrix.
        reach = self._encoder.reach
        place = np.arange(len(word)) + reach * np.cumsum(opens)
        row = np.zeros(place[-1] + 1 + reach, dtype=np.int64)
        row[place] = self._embeddings.rows(words, word, spaced)
        unsure = np.flatnonzero(tag < 0)
        tag[unsure] = self._predict(row, place[unsure])
        return tag

    def _predict(self, row: Numbers, wanted: Numbers) -> Numbers:
        encoder, vectors, reach = self._encoder, self._embeddings.vectors, self._encoder.reach
        tag = np.zeros_like(wanted)
        is_close = np.zeros(len(wanted), dtype=np.bool_)
        for stretch, in_stretch, start in _parts(row, wanted, _STRETCH, reach):
            present, word = distinct(stretch, len(vectors))
            words = encoder.prepared(vectors.take(present, axis=0))
            for block, in_block, offset in _parts(word, in_stretch, _BLOCK, reach):
                best, close = encoder.tags(words, block, in_block)
                tag[start + offset :][: len(best)] = best
                is_close[start + offset + close] = True

        close = np.flatnonzero(is_close)
        for start in range(0, len(close), _CLOSE_CALLS_AT_ONCE):
            some = close[start : start + _CLOSE_CALLS_AT_ONCE]
            tag[some] = encoder.precise_tags(vectors[row[wanted[some, None] + np.arange(-reach, reach + 1)]])
        return tag


def _parts(row: Numbers, wanted: Numbers, size: int, reach: int) -> Iterator[tuple[Numbers, Numbers, int]]:
    """Each part with its margins, the wanted places in it, and how many wanted ones come before."""
    starts = range(0, len(row), size)
    cuts = np.searchsorted(wanted, np.append(starts, len(row)) + reach).tolist()
    for start, first, last in zip(starts, cuts, cuts[1:], strict=False):
        if first < last:
            yield row[start : start + size + 2 * reach], wanted[first:last] - start, first

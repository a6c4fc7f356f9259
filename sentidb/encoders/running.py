"""Runs an encoder with CTranslate2: in 8 bits, on every core, or on a GPU where there is one."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentidb.encoders import VECTORS_MODEL
from sentidb.encoders.fetching import Pin, about, converted, pin
from sentidb.errors import SentidbError
from sentidb.progress import Progress, quietly
from sentidb.text.cleaning import clean
from sentidb.workers import core_count

Matrix = NDArray[np.float32]

STAGE = "Reading with the encoder"
# A review gives its verdict at its start and at its end, so a longer one loses its middle.
_MOST_TOKENS = 256
_MOST_CHARACTERS = 12 * _MOST_TOKENS
_TOKENS_AT_ONCE = 1024
_TEXTS_AT_ONCE = 4096
_STARS_OF_CLASS = {
    "very neg": 1, "neg": 2, "neu": 3, "pos": 4, "very pos": 5, **{str(stars): stars for stars in range(1, 6)}
}  # fmt: skip


class Encoder:
    def __init__(self, weights: Pin) -> None:
        folder = converted(weights)
        self._source = weights.source

        import ctranslate2
        from tokenizers import Tokenizer

        self.classes: list[str] = about(weights)["classes"]
        self._most_tokens = min(about(weights)["most_tokens"], _MOST_TOKENS)
        self._head = dict(np.load(folder / "head.npz", allow_pickle=False))
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # A pool's workers have one core each.
        self._threads = 1 if os.environ.get("OMP_NUM_THREADS") == "1" else core_count()
        self._model = ctranslate2.Encoder(
            str(folder), device="auto", compute_type="auto", inter_threads=self._threads, intra_threads=1
        )

    def stars(self) -> NDArray[np.int64]:
        """Each class's place on the scale from 1 to 5, by its name."""
        names = [re.match("|".join(_STARS_OF_CLASS), name.lower()) for name in self.classes]
        if not names or not all(names):
            raise SentidbError(
                f'{self._source} does not classify sentiment. Its classes must be named like "1 star" or '
                f'"negative", but it has {", ".join(self.classes) or "none"}.'
            )
        return np.array([_STARS_OF_CLASS[name[0]] for name in names if name])

    def logits(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Matrix]]:
        """Batch by batch: the numbers of some texts, and a row of the classes' logits for each."""
        return self._read(texts, self._classified)

    def vectors(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Matrix]]:
        """Likewise, the mean of each text's tokens, of length 1."""
        return self._read(texts, _pooled)

    def has_whole_word(self, text: str) -> bool:
        """Whether the model's vocabulary holds any word of the text in one piece."""
        short = text[:_MOST_CHARACTERS]
        found = self._tokenizer.encode(short, add_special_tokens=False)
        return any(
            found.word_ids.count(word) == 1 and short[start:end].strip().isalpha()
            for word, (start, end) in zip(found.word_ids, found.offsets, strict=True)
        )

    def _read(self, texts: Sequence[str], outputs: Callable[[Matrix], Matrix]) -> Iterator[tuple[list[int], Matrix]]:
        def run(batch: list[tuple[int, list[int]]]) -> tuple[list[int], Matrix]:
            return [number for number, _ in batch], outputs(self._states([ids for _, ids in batch]))

        threads = ThreadPoolExecutor(self._threads)
        try:
            for first in range(0, len(texts), _TEXTS_AT_ONCE):
                numbered = enumerate(map(self._tokens, texts[first : first + _TEXTS_AT_ONCE]), first)
                yield from threads.map(run, _batches(sorted(numbered, key=lambda text: len(text[1]))))
        finally:
            threads.shutdown(cancel_futures=True)

    def _tokens(self, text: str) -> list[int]:
        ids: list[int] = _ends(self._tokenizer.encode(clean(_ends(text, _MOST_CHARACTERS))).ids, self._most_tokens)
        return ids

    def _states(self, ids: list[list[int]]) -> Matrix:
        from ctranslate2 import DataType, Device

        states = self._model.forward_batch(ids).last_hidden_state
        if states.device != "cpu":
            states = states.to(DataType.float32).to_device(Device.cpu)
        return np.array(states)

    def _classified(self, states: Matrix) -> Matrix:
        head = self._head
        inner = products(states[:, 0], head["inner_weight"]) + head["inner_bias"]
        inner = np.tanh(inner) if head["function"] == "tanh" else np.maximum(inner, 0)
        logits: Matrix = products(inner, head["last_weight"]) + head["last_bias"]
        return logits


@cache
def encoder(weights: Pin) -> Encoder:
    """This process's copy."""
    return Encoder(weights)


def vectors(texts: Sequence[str], progress: Progress = quietly, source: str = VECTORS_MODEL) -> Matrix:
    """A row of length 1 for each text. Texts that mean alike, in any of fifty languages, get rows that are close."""
    rows: dict[int, Matrix] = {}
    for numbers, found in encoder(pin(source)).vectors(texts):
        rows.update(zip(numbers, found, strict=True))
        progress(STAGE, len(rows), len(texts))
    return np.array([rows[number] for number in range(len(texts))], dtype=np.float32)


def products(rows: Matrix, others: Matrix) -> Matrix:
    """Of each row with each other. `@` would wake the threads of BLAS, which spin on the encoder's cores."""
    found: Matrix = np.einsum("ti,oi->to", rows, others)
    return found


def _pooled(states: Matrix) -> Matrix:
    sums = states.sum(axis=1)
    units: Matrix = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    return units


def _ends(sequence: Any, most: int) -> Any:
    return sequence if len(sequence) <= most else sequence[: most // 2] + sequence[-(most // 2) :]


def _batches(texts: list[tuple[int, list[int]]]) -> Iterator[list[tuple[int, list[int]]]]:
    """Texts of one length go together. Padding costs time, and would make a result depend on the other texts."""
    batch: list[tuple[int, list[int]]] = []
    for text in texts:
        length = len(text[1])
        if batch and (length != len(batch[0][1]) or length * (len(batch) + 1) > _TOKENS_AT_ONCE):
            yield batch
            batch = []
        batch.append(text)
    yield batch

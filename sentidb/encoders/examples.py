"""Judges a text by the bundled examples that an encoder finds it close to. Nothing is trained."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from sentidb.encoders.fetching import Pin
from sentidb.encoders.journal import Reader
from sentidb.encoders.running import Matrix, encoder, products
from sentidb.languages import LANGUAGES


@cache
def compared(weights: Pin) -> Reader:
    """Gives each text its leaning, and how much more it is like an aspect than like a noun that only turns up."""
    model = encoder(weights)
    files = [language.folder / "examples.toml" for language in LANGUAGES.values()]
    lists = [tomllib.loads(file.read_text(encoding="utf-8")) for file in files if file.exists()]
    praise, criticism, aspects, asides = (
        np.concatenate([rows for _, rows in model.vectors([text for each in lists for text in each.get(kind, [])])])
        for kind in ("praise", "criticism", "aspects", "asides")
    )
    # From so few examples, the line between two means does better than a fitted one.
    best, worst = praise.mean(axis=0), criticism.mean(axis=0)
    middle, axis = (best + worst) / 2, 2 * (best - worst) / np.square(best - worst).sum()
    spread = products(aspects, asides).std()  # models differ in how close they put unrelated words

    def read(texts: Sequence[str]) -> Iterator[tuple[list[int], Matrix]]:
        for numbers, rows in model.vectors(texts):
            likeness = products(rows, aspects).max(axis=1) - products(rows, asides).max(axis=1)
            yield numbers, np.column_stack([products(rows - middle, axis[None]), likeness / spread])

    return Reader(f"{weights.sha256} compared", 2, read)

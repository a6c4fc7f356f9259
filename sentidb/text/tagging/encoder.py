"""spaCy's window encoder and its tagger, in 8-bit arithmetic, with close calls decided in float32.

Every scale is fixed by the weights, and sums of integers are exact, so no row depends on its batch.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentidb.rounding import in_bytes
from sentidb.text.arrays import Numbers
from sentidb.text.tagging.graph import Graph, Session
from sentidb.text.tagging.weights import Floats, Head, Maxout

LAYER_NORM_EPSILON = 1e-8

# Rounding to 8 bits seldom moves the gap between two tags' scores by more than this.
_CLOSE_CALL = 0.12
# Inputs are clipped at this many standard deviations of the widest channel.
_DEVIATIONS = 3.5
_ZERO = np.uint8(128)
_NEIGHBOURS = np.array([-1, 0, 1])
_WORDS_AT_ONCE = 256

Linear = Callable[[Floats, Floats], str]


class Words(NamedTuple):
    """The first layer sees only words, so its products are taken once for each, and a token costs only their sum."""

    vectors: Floats
    shares: NDArray[np.int16]  # by place in the window, piece, word and output


class Encoder:
    def __init__(self, mixer: Maxout, layers: list[Maxout], tagger: Head) -> None:
        self.reach, self._pieces = len(layers), len(layers[0].bias)
        scales = _scales([mixer, *layers])

        self._shares = _shares(layers[0], scales[0])

        graph = Graph()
        rows, window = graph.input("rows", "float32"), graph.input("window", "int64")
        rows = graph.op("Add", rows, _normalised(graph, layers[0], graph.input("first_layer", "float32")))
        for layer, scale in zip(layers[1:-1], scales[1:], strict=False):
            rows = graph.op("Add", rows, _maxout(graph, layer, _rounded(graph, rows, scale, window)))
        linear = _rounded(graph, rows, scales[-2], graph.input("wanted_window", "int64"))
        rows = graph.op("Gather", rows, graph.input("wanted", "int64"))
        if len(layers) > 1:
            rows = graph.op("Add", rows, _maxout(graph, layers[-1], linear))
        self._quick = graph.session(_rounded(graph, rows, scales[-1])(tagger.weights, tagger.bias))

        graph = Graph()
        rows = graph.input("rows", "float32")
        for depth, layer in enumerate(layers):
            linear = _exact(graph, _side_by_side(graph, rows, graph.input(f"window{depth}", "int64")))
            rows = graph.op("Gather", rows, graph.input(f"centre{depth}", "int64"))
            rows = graph.op("Add", rows, _maxout(graph, layer, linear))
        self._precise = graph.session(_exact(graph, rows)(tagger.weights, tagger.bias))

    def prepared(self, vectors: Floats) -> Words:
        shares = np.empty((len(_NEIGHBOURS), self._pieces, *vectors.shape), np.int16)
        for start in range(0, len(vectors), _WORDS_AT_ONCE):
            some = slice(start, start + _WORDS_AT_ONCE)
            for table, share in zip(shares, self._shares({"rows": vectors[some]}), strict=True):
                table[:, some] = share.reshape(len(share), self._pieces, -1).swapaxes(0, 1)
        return Words(vectors, shares)

    def tags(self, words: Words, word: Numbers, wanted: Numbers) -> tuple[Numbers, Numbers]:
        """For the wanted places of `word`, which lie `reach` or more from both ends: tags and close calls."""
        window = _windows(len(word))
        pieces, *others = map(partial(np.take, axis=1), words.shares, word.take(window.T))
        for share in others:
            pieces += share
        (scores,) = self._quick(
            {
                "rows": words.vectors.take(word, axis=0),
                "first_layer": pieces.max(axis=0).astype(np.float32),
                "window": window,
                "wanted": wanted,
                "wanted_window": window.take(wanted, axis=0),
            }
        )
        best = scores.argmax(axis=1)
        starts = np.arange(0, scores.size, scores.shape[1])
        flat = scores.ravel()
        top = flat[starts + best]
        flat[starts + best] = -np.inf
        return best, np.flatnonzero(top - flat[starts + scores.argmax(axis=1)] < _CLOSE_CALL)

    def precise_tags(self, contexts: Floats) -> Numbers:
        """The tag of the middle row of each context of `2 * reach + 1` rows."""
        # A product with a single row would take another kernel, which rounds differently.
        contexts = np.concatenate([contexts, contexts[:1]])
        count, length, width = contexts.shape
        inputs: dict[str, Floats | Numbers] = {"rows": contexts.reshape(-1, width)}
        for depth in range(self.reach):
            centre = (np.arange(count)[:, None] * length + np.arange(1, length - 1)).ravel()
            inputs |= {f"centre{depth}": centre, f"window{depth}": centre[:, None] + _NEIGHBOURS}
            length -= 2
        tags: Numbers = self._precise(inputs)[0][:-1].argmax(axis=1)
        return tags


@cache
def _windows(count: int) -> Numbers:
    windows: Numbers = np.clip(np.arange(count)[:, None] + _NEIGHBOURS, 0, count - 1)
    return windows


def _scales(layers: list[Maxout]) -> list[np.float32]:
    """One step of 8 bits after each layer. Each adds a normalised vector, times its gain, plus its shift."""
    mean = np.cumsum([layer.shift for layer in layers], axis=0)
    deviation = np.sqrt(np.cumsum([layer.gain**2 for layer in layers], axis=0))
    return list(((np.abs(mean) + _DEVIATIONS * deviation).max(axis=1) / 127).astype(np.float32))


def _shares(layer: Maxout, scale: np.float32) -> Session:
    """In a unit in which every sum fits 16 bits, with room for rounding. Normalising undoes the unit."""
    weights, bias = np.hstack(list(layer.weights)), layer.bias.ravel()
    unit = (_ZERO * scale * np.abs(weights).sum(axis=0) + np.abs(bias)).max() / np.float32(30_000)
    graph = Graph()
    linear = _rounded(graph, graph.input("rows", "float32"), scale)
    parts = np.split(weights / unit, len(_NEIGHBOURS))
    return graph.session(*(linear(part, bias / unit / len(parts)) for part in parts))


def _maxout(graph: Graph, layer: Maxout, linear: Linear) -> str:
    pieces = linear(np.hstack(list(layer.weights)), layer.bias.ravel())
    pieces = graph.op("Reshape", pieces, np.array([-1, *layer.bias.shape], dtype=np.int64))
    return _normalised(graph, layer, graph.op("Flatten", graph.op("ReduceMax", pieces, np.array([1], dtype=np.int64))))


def _normalised(graph: Graph, layer: Maxout, largest: str) -> str:
    return graph.op("LayerNormalization", largest, layer.gain, layer.shift, epsilon=LAYER_NORM_EPSILON)


def _side_by_side(graph: Graph, rows: str, window: str) -> str:
    return graph.op("Flatten", graph.op("Gather", rows, window))


def _exact(graph: Graph, rows: str) -> Linear:
    return lambda weights, bias: graph.op("Gemm", rows, weights, bias)


def _rounded(graph: Graph, rows: str, scale: np.float32, window: str | None = None) -> Linear:
    rounded = graph.op("QuantizeLinear", rows, scale, _ZERO)
    if window:
        rounded = _side_by_side(graph, rounded, window)
    return partial(_product, graph, rounded, scale)


def _product(graph: Graph, rows: str, scale: np.float32, weights: Floats, bias: Floats) -> str:
    whole, steps = in_bytes(weights)
    return graph.op("MatMulIntegerToFloat", rows, whole, scale, steps, _ZERO, np.int8(0), bias)

"""spaCy's window encoder and its tagger, in 8-bit arithmetic, with close calls decided in float32.

Every scale is fixed by the weights, and sums of integers are exact, so no row depends on its batch.
"""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from sentidb.text.arrays import Numbers
from sentidb.text.tagging.graph import Graph
from sentidb.text.tagging.weights import Floats, Head, Maxout

LAYER_NORM_EPSILON = 1e-8

# Rounding to 8 bits seldom moves the gap between two tags' scores by more than this.
_CLOSE_CALL = 0.12
# Inputs are clipped at this many standard deviations of the widest channel.
_DEVIATIONS = 3.5
_ZERO = np.uint8(128)
_NEIGHBOURS = np.array([-1, 0, 1])

Linear = Callable[[Floats, Floats], str]


class Encoder:
    def __init__(self, mixer: Maxout, layers: list[Maxout], tagger: Head) -> None:
        self.reach = len(layers)
        scales = _scales([mixer, *layers])

        graph = Graph()
        rows, window = graph.input("rows", "float32"), graph.input("window", "int64")
        for layer, scale in zip(layers[:-1], scales, strict=False):
            rows = graph.op("Add", rows, _maxout(graph, layer, _rounded(graph, rows, scale, window)))
        linear = _rounded(graph, rows, scales[-2], graph.input("wanted_window", "int64"))
        rows = graph.op("Gather", rows, graph.input("wanted", "int64"))
        rows = graph.op("Add", rows, _maxout(graph, layers[-1], linear))
        self._quick = graph.session(_rounded(graph, rows, scales[-1])(tagger.weights, tagger.bias))

        graph = Graph()
        rows = graph.input("rows", "float32")
        for depth, layer in enumerate(layers):
            linear = _exact(graph, _side_by_side(graph, rows, graph.input(f"window{depth}", "int64")))
            rows = graph.op("Gather", rows, graph.input(f"centre{depth}", "int64"))
            rows = graph.op("Add", rows, _maxout(graph, layer, linear))
        self._precise = graph.session(_exact(graph, rows)(tagger.weights, tagger.bias))

    def tags(self, rows: Floats, wanted: Numbers) -> tuple[Numbers, Numbers]:
        """For the wanted rows, which lie `reach` or more from both ends: tags and close calls."""
        (scores,) = self._quick(
            {
                "rows": rows,
                "window": _windows(len(rows)),
                "wanted": wanted,
                "wanted_window": _windows(len(rows)).take(wanted, axis=0),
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


def _maxout(graph: Graph, layer: Maxout, linear: Linear) -> str:
    pieces = linear(np.hstack(list(layer.weights)), layer.bias.ravel())
    pieces = graph.op("Reshape", pieces, np.array([-1, *layer.bias.shape], dtype=np.int64))
    largest = graph.op("Flatten", graph.op("ReduceMax", pieces, np.array([1], dtype=np.int64)))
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
    # Without VNNI, x86 adds two neighbouring products in 16 bits. So that these never saturate,
    # two neighbouring weights of one sign must fit into a byte together.
    pairs = weights[0::2] + weights[1::2]
    steps = np.abs(np.vstack([weights, pairs])).max(axis=0, initial=1e-12) / np.float32(127)
    whole = np.round(weights / steps).astype(np.int8)
    return graph.op("MatMulIntegerToFloat", rows, whole, scale, steps, _ZERO, np.int8(0), bias)

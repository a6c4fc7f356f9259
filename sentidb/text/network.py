"""A spaCy model's own weights as ONNX Runtime graphs."""

from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Floats = NDArray[np.float32]
Layer = dict[str, Floats]


class Graph:
    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        name = f"n{len(self._nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def _constant(self, value: Any) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def maxout(self, rows: str, layer: Layer) -> str:
        weights, bias = layer["W"], layer["b"]
        pieces = [self.op("Gemm", rows, weights[:, p].T, bias[:, p]) for p in range(weights.shape[1])]
        return self.op(
            "LayerNormalization", self.op("Max", *pieces), layer["G"], layer["shift"], epsilon=1e-8
        )

    def session(self, outputs: list[str]) -> Any:
        graph = helper.make_graph(
            self._nodes,
            "tagger",
            [helper.make_tensor_value_info("rows", TensorProto.FLOAT, [None, None])],
            [helper.make_empty_tensor_value_info(name) for name in outputs],
            self._constants,
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])


def mixer(layer: Layer) -> Any:
    graph = Graph()
    return graph.session([graph.maxout("rows", layer)])


def encoder(layers: list[Layer], heads: list[Layer]) -> Any:
    graph = Graph()
    rows = "rows"
    for layer in layers:
        window = [graph.op("Slice", rows, [a], [b], [0]) for a, b in ((0, -2), (1, -1), (2, 1 << 30))]
        rows = graph.op("Add", window[1], graph.maxout(graph.op("Concat", *window, axis=1), layer))
    return graph.session([graph.op("Gemm", rows, head["W"].T, head["b"]) for head in heads])

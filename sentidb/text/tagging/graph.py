"""Builds a small ONNX graph and starts it on one thread.

The few protobuf fields are written here because importing the `onnx` package takes as long as tagging
a quarter of a million tokens, in every worker. Field numbers are those of onnx.proto.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnxruntime

_ELEMENT_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int32": 6, "int64": 7}
_CONTRIB = "com.microsoft"
_CONTRIB_OPERATORS = {"MatMulIntegerToFloat"}


class Graph:
    def __init__(self) -> None:
        self._fields: list[bytes] = []

    def input(self, name: str, dtype: str) -> str:
        self._fields.append(_field(11, _field(1, name), _field(2, _field(1, _field(1, _ELEMENT_TYPES[dtype])))))
        return name

    def op(self, kind: str, *inputs: Any, epsilon: float | None = None) -> str:
        """Adds a node and returns its output's name. An input is such a name, or a constant."""
        node = [_field(1, value if isinstance(value, str) else self._constant(value)) for value in inputs]
        name = f"node{len(self._fields)}"
        node += [_field(2, name), _field(4, kind), _field(7, _CONTRIB if kind in _CONTRIB_OPERATORS else "")]
        if epsilon is not None:
            node.append(_field(5, _field(1, "epsilon"), _field(2, epsilon), _field(20, 1)))
        self._fields.append(_field(1, *node))
        return name

    def session(self, *outputs: str) -> "Session":
        graph = _field(7, _field(2, "graph"), *self._fields, *(_field(12, _field(1, name)) for name in outputs))
        operator_sets = _field(8, _field(2, 18)) + _field(8, _field(1, _CONTRIB), _field(2, 1))
        return Session(_field(1, 8) + operator_sets + graph)

    def _constant(self, value: Any) -> str:
        name, array = f"constant{len(self._fields)}", np.asarray(value)
        shape = [_field(1, size) for size in array.shape]
        data = array.astype(array.dtype.newbyteorder("<")).tobytes()
        self._fields.append(
            _field(5, *shape, _field(2, _ELEMENT_TYPES[array.dtype.name]), _field(8, name), _field(9, data))
        )
        return name


class Session:
    def __init__(self, model: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # A pattern is kept for every shape of input, and ours differ from call to call.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def __call__(self, inputs: Mapping[str, Any]) -> list[Any]:
        return list(self._session.run(None, inputs))


def _field(number: int, *parts: int | float | str | bytes) -> bytes:
    if isinstance(parts[0], int):
        return _varint(number << 3) + _varint(parts[0])
    if isinstance(parts[0], float):
        return _varint(number << 3 | 5) + np.array(parts[0], dtype="<f4").tobytes()
    content = b"".join(part if isinstance(part, bytes) else str(part).encode() for part in parts)
    return _varint(number << 3 | 2) + _varint(len(content)) + content


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)

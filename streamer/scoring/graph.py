"""Writes an ONNX graph, one operation at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

RUNTIME = "com.microsoft"
"""The domain of ONNX Runtime's own operators."""

Shape = Sequence[int | str]
Input = tuple[type[np.generic], Shape]


class Graph:
    """Each method adds to the graph, and returns the name of the result."""

    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def ops(self, count: int, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> list[str]:
        """An operation with several results."""
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        results = [f"n{len(self._nodes)}_{number}" for number in range(count)]
        self._nodes.append(helper.make_node(kind, names, results, **attributes))
        return results

    def constant(self, array: NDArray[Any], name: str = "") -> str:
        name = name or f"_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def serialized(self, inputs: Mapping[str, Input], output: str, shape: Shape | None = None) -> bytes:
        declared = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), sizes)
            for name, (kind, sizes) in inputs.items()
        ]
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, shape)
        content: bytes = helper.make_model(
            helper.make_graph(self._nodes, "transformer", declared, [result], self._constants),
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)],
            ir_version=9,
        ).SerializeToString()
        return content

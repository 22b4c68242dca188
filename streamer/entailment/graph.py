"""Writes an ONNX graph from a transformer's weights, one operation at a time."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from streamer.scoring.examples import Floats

Weights = Callable[[str], Floats]
Input = tuple[type[np.generic], Sequence[int | str]]

_BLOCK = 128


class Graph:
    """Each method adds nodes and returns the name of their result. A sequence is a matrix with a row for each token."""

    def __init__(self, weights: Weights, head_width: int, epsilon: float) -> None:
        self.weights, self.head_width, self.epsilon = weights, head_width, epsilon
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        result = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def dense(self, x: str, name: str) -> str:
        """In 8 bits, with a range for each block of each row, so that an outlier spoils only its own block."""
        weight = self.weights(f"{name}.weight")
        blocks = weight.reshape(len(weight), -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2), np.float32(1e-12)) / np.float32(127)
        codes = (np.rint(blocks / scales[:, :, None]) + 128).astype(np.uint8)
        sizes = {"N": weight.shape[0], "K": weight.shape[1], "bits": 8, "block_size": _BLOCK}
        product = self.op("MatMulNBits", x, codes, scales, domain="com.microsoft", accuracy_level=4, **sizes)
        return self.op("Add", product, self.weights(f"{name}.bias"))

    def norm(self, x: str, name: str) -> str:
        scale, shift = self.weights(f"{name}.LayerNorm.weight"), self.weights(f"{name}.LayerNorm.bias")
        return self.op("LayerNormalization", x, scale, shift, epsilon=self.epsilon)

    def heads(self, x: str, name: str) -> str:
        """A projection of the sequence, as one matrix for each attention head."""
        split = self.op("Reshape", self.dense(x, name), np.array([0, -1, self.head_width]))
        return self.op("Transpose", split, perm=[1, 0, 2])

    def dots(self, left: str, right: str) -> str:
        return self.op("MatMul", left, self.op("Transpose", right, perm=[0, 2, 1]))

    def attend(self, value: str, *scores: str) -> str:
        scale = np.array((len(scores) * self.head_width) ** -0.5, np.float32)
        shares = self.op("Softmax", self.op("Mul", self.op("Sum", *scores), scale))
        mixed = self.op("Transpose", self.op("MatMul", shares, value), perm=[1, 0, 2])
        return self.op("Reshape", mixed, np.array([0, -1]))

    def rest_of_layer(self, x: str, attended: str, layer: str) -> str:
        x = self._added(x, attended, f"{layer}.attention.output")
        return self._added(x, self.op("Gelu", self.dense(x, f"{layer}.intermediate.dense")), f"{layer}.output")

    def serialized(self, inputs: Mapping[str, Input], output: str) -> bytes:
        declared = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape)
            for name, (kind, shape) in inputs.items()
        ]
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
        content: bytes = helper.make_model(
            helper.make_graph(self._nodes, "transformer", declared, [result], self._constants),
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
            ir_version=9,
        ).SerializeToString()
        return content

    def _added(self, x: str, update: str, name: str) -> str:
        return self.norm(self.op("Add", x, self.dense(update, f"{name}.dense")), name)

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

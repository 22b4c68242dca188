"""The parts of a transformer, written into an ONNX graph."""

from collections.abc import Callable

import numpy as np

from streamer.scoring.examples import Floats
from streamer.scoring.graph import RUNTIME, Graph

Weights = Callable[[str], Floats]

_BLOCK = 128


class Transformer(Graph):
    """A sequence is a matrix with a row for each token."""

    def __init__(self, weights: Weights, head_width: int, epsilon: float) -> None:
        super().__init__()
        self.weights, self.head_width, self.epsilon = weights, head_width, epsilon

    def dense(self, x: str, name: str) -> str:
        """In 8 bits, with a range for each block of each row, so that an outlier spoils only its own block."""
        weight = self.weights(f"{name}.weight")
        blocks = weight.reshape(len(weight), -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2), np.float32(1e-12)) / np.float32(127)
        codes = (np.rint(blocks / scales[:, :, None]) + 128).astype(np.uint8)
        sizes = {"N": weight.shape[0], "K": weight.shape[1], "bits": 8, "block_size": _BLOCK}
        product = self.op("MatMulNBits", x, codes, scales, domain=RUNTIME, accuracy_level=4, **sizes)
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

    def _added(self, x: str, update: str, name: str) -> str:
        return self.norm(self.op("Add", x, self.dense(update, f"{name}.dense")), name)

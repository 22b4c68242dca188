"""Writes the network as two ONNX graphs, directly in ONNX Runtime's fused operators, and reads it back."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, numpy_helper

from streamer.scoring.encoder import CONTEXT, MODEL
from streamer.scoring.graph import RUNTIME, Graph, Input
from streamer.training.encoder.network import TOKEN_HEAD_WIDTH, UNIT_HEADS, WIDTH, Network

# Without VNNI, x86 adds two byte products in 16 bits. Seven-bit weights cannot saturate that.
_WEIGHT_RANGE = 63
_SCALES = ".scales"
_TRANSPOSED = ".transposed"


class _Graph(Graph):
    """A constant made from a parameter is named after it, so that `imported` can find it again."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self._names = {parameter: name for name, parameter in network.parts.named_parameters()}

    def parameter(self, parameter: Any, transposed: bool = False) -> str:
        array, name = parameter.detach().numpy(), self._names[parameter]
        return self.constant(array.T, name + _TRANSPOSED) if transposed else self.constant(array, name)

    def quantised(self, parameter: Any, most: int, transposed: bool) -> tuple[str, str]:
        """Whole numbers, and a scale for each of the parameter's rows."""
        weights, name = parameter.detach().numpy(), self._names[parameter]
        scales = np.abs(weights).max(axis=1, keepdims=True) / most
        whole = np.round(weights / scales).astype(np.int8)
        if transposed:
            whole, scales, name = whole.T, scales.ravel(), name + _TRANSPOSED
        return self.constant(whole, name), self.constant(scales, name + _SCALES)

    def int8(self, states: str, linear: Any) -> str:
        weights, scales = self.quantised(linear.weight, _WEIGHT_RANGE, transposed=True)
        bias = self.parameter(linear.bias)
        return self.op("DynamicQuantizeMatMul", states, weights, scales, "", bias, domain=RUNTIME)

    def linear(self, states: str, linear: Any) -> str:
        product = self.op("MatMul", states, self.parameter(linear.weight, transposed=True))
        return self.op("Add", product, self.parameter(linear.bias))

    def norm(self, states: str, norm: Any) -> str:
        scale, shift = self.parameter(norm.weight), self.parameter(norm.bias)
        return self.op("LayerNormalization", states, scale, shift, epsilon=norm.eps)


def export(network: Network) -> dict[str, bytes]:
    """The pack's resources."""
    return {MODEL: _over_tokens(network), CONTEXT: _over_units(network)}


def _over_tokens(network: Network) -> bytes:
    graph = _Graph(network)
    table, scales = graph.quantised(network.words.weight, 127, transposed=False)
    words = graph.op("Cast", graph.op("Gather", table, "tokens"), to=TensorProto.FLOAT)
    words = graph.op("Mul", words, graph.op("Gather", scales, "tokens"))
    length = graph.op("Shape", "tokens", start=1)
    positions = graph.op("Slice", graph.parameter(network.positions.weight), np.array([0]), length)
    states = graph.norm(graph.op("Add", words, positions), network.norm)
    for layer in network.layers:
        small, scale, zero = graph.ops(3, "DynamicQuantizeLinear", states)
        weights, weight_scales = graph.quantised(layer["qkv"].weight, _WEIGHT_RANGE, transposed=True)
        given = small, weights, graph.parameter(layer["qkv"].bias), scale, weight_scales, "", zero
        heads = len(layer["qkv"].bias) // 3 // TOKEN_HEAD_WIDTH
        attended = graph.op("QAttention", *given, num_heads=heads, domain=RUNTIME)
        states = graph.norm(graph.op("Add", graph.int8(attended, layer["mix"]), states), layer["attended"])
        hidden = graph.op("Gelu", graph.int8(states, layer["up"]), domain=RUNTIME)
        if layer is network.layers[-1]:
            marks = graph.op("Gather", states, "starts", axis=1)
            states, hidden = (graph.op("MatMul", "pooling", rows) for rows in (states, hidden))
        states = graph.norm(graph.op("Add", graph.int8(hidden, layer["down"]), states), layer["fed"])
    vectors = graph.int8(graph.op("Concat", states, marks, axis=2), network.projection)
    inputs: dict[str, Input] = {
        "tokens": (np.int64, [1, "length"]),
        "starts": (np.int64, ["units"]),
        "pooling": (np.float32, ["units", "length"]),
    }
    return graph.serialized(inputs, graph.op("Squeeze", vectors, np.array([0])), ["units", WIDTH])


def _over_units(network: Network) -> bytes:
    graph, layer = _Graph(network), network.context
    vectors = graph.op("Add", "vectors", graph.linear("places", layer["place"]))
    by_head = graph.op("Unsqueeze", graph.parameter(layer["distances"].weight, transposed=True), np.array([0]))
    bias = graph.op("Gather", by_head, "distances", axis=2)
    states = graph.op("Unsqueeze", graph.norm(vectors, layer["attended"]), np.array([0]))
    qkv = graph.parameter(layer["qkv"].weight, transposed=True), graph.parameter(layer["qkv"].bias)
    attended = graph.op("Attention", states, *qkv, "", "", bias, num_heads=UNIT_HEADS, domain=RUNTIME)
    vectors = graph.op("Add", vectors, graph.linear(graph.op("Squeeze", attended, np.array([0])), layer["mix"]))
    hidden = graph.op("Relu", graph.linear(graph.norm(vectors, layer["fed"]), layer["up"]))
    inputs: dict[str, Input] = {
        "vectors": (np.float32, ["units", WIDTH]),
        "places": (np.float32, ["units", layer["place"].in_features]),
        "distances": (np.int64, ["units", "units"]),
    }
    return graph.serialized(inputs, graph.op("Add", vectors, graph.linear(hidden, layer["down"])), ["units", WIDTH])


def imported(resources: Mapping[str, bytes]) -> dict[str, Any]:
    """The weights of a pack's encoder, as near as int8 gives them, to be fine-tuned further."""
    arrays = {
        constant.name: numpy_helper.to_array(constant)
        for name in (MODEL, CONTEXT)
        for constant in onnx.load_model_from_string(resources[name]).graph.initializer
    }
    weights = {}
    for name, array in arrays.items():
        if not name.startswith("_") and not name.endswith(_SCALES):
            scaled = array * arrays.get(name + _SCALES, 1)
            weights[name.removesuffix(_TRANSPOSED)] = torch.tensor(scaled.T if name.endswith(_TRANSPOSED) else scaled)
    return weights

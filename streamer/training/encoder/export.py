"""Writes the network as an int8 ONNX graph, directly in ONNX Runtime's fused operators, and reads it back."""

from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from streamer.training.encoder.network import WIDTH, Network

_RUNTIME = "com.microsoft"
# Without VNNI, x86 adds two byte products in 16 bits. Seven-bit weights cannot saturate that.
_WEIGHT_RANGE = 63
_SCALES = ".scales"


class _Graph:
    """A constant made from a parameter is named after it, so that `imported` can find it again."""

    def __init__(self, network: Network) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self._names = {parameter: name for name, parameter in network.parts.named_parameters()}

    def constant(self, value: Any, name: str = "") -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), name or f"_{len(self.constants)}"))
        return str(self.constants[-1].name)

    def parameter(self, parameter: Any) -> str:
        return self.constant(parameter.detach().numpy(), self._names[parameter])

    def quantised(self, parameter: Any, most: int, transposed: bool) -> tuple[str, str]:
        """Whole numbers, and a scale for each of the parameter's rows."""
        weights, name = parameter.detach().numpy(), self._names[parameter]
        scales = np.abs(weights).max(axis=1, keepdims=True) / most
        whole = np.round(weights / scales).astype(np.int8)
        if transposed:
            whole, scales = whole.T, scales.ravel()
        return self.constant(whole, name), self.constant(scales, name + _SCALES)

    def node(self, kind: str, *inputs: str, outputs: int = 1, **attributes: Any) -> list[str]:
        names = [f"n{len(self.nodes)}_{number}" for number in range(outputs)]
        self.nodes.append(helper.make_node(kind, inputs, names, **attributes))
        return names

    def linear(self, states: str, linear: Any) -> str:
        weights, scales = self.quantised(linear.weight, _WEIGHT_RANGE, transposed=True)
        bias = self.parameter(linear.bias)
        return self.node("DynamicQuantizeMatMul", states, weights, scales, "", bias, domain=_RUNTIME)[0]

    def added(self, states: str, other: str, norm: Any) -> str:
        (total,) = self.node("Add", states, other)
        return self.node(
            "LayerNormalization", total, self.parameter(norm.weight), self.parameter(norm.bias), epsilon=norm.eps
        )[0]


def export(network: Network) -> bytes:
    graph = _Graph(network)
    table, scales = graph.quantised(network.words.weight, 127, transposed=False)
    (words,) = graph.node("Cast", *graph.node("Gather", table, "tokens"), to=TensorProto.FLOAT)
    (words,) = graph.node("Mul", words, *graph.node("Gather", scales, "tokens"))
    (length,) = graph.node("Shape", "tokens", start=1)
    (positions,) = graph.node("Slice", graph.parameter(network.positions.weight), graph.constant([0]), length)
    states = graph.added(words, positions, network.norm)
    for layer in network.layers:
        small, scale, zero = graph.node("DynamicQuantizeLinear", states, outputs=3)
        weights, weight_scales = graph.quantised(layer["qkv"].weight, _WEIGHT_RANGE, transposed=True)
        inputs = small, weights, graph.parameter(layer["qkv"].bias), scale, weight_scales, "", zero
        (attended,) = graph.node("QAttention", *inputs, num_heads=network.attention_heads, domain=_RUNTIME)
        states = graph.added(graph.linear(attended, layer["mix"]), states, layer["attended"])
        (hidden,) = graph.node("Gelu", graph.linear(states, layer["up"]), domain=_RUNTIME)
        states = graph.added(graph.linear(hidden, layer["down"]), states, layer["fed"])
    (means,) = graph.node("MatMul", "pooling", *graph.node("Squeeze", states, graph.constant([0])))
    projection = graph.parameter(network.projection.weight), graph.parameter(network.projection.bias)
    graph.nodes.append(helper.make_node("Gemm", [means, *projection], ["vectors"], transB=1))
    inputs_info = [
        helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "length"]),
        helper.make_tensor_value_info("pooling", TensorProto.FLOAT, ["units", "length"]),
    ]
    outputs_info = [helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["units", WIDTH])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs_info, outputs_info, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())


def imported(exported: bytes) -> Network:
    """The network of a pack's encoder, as near as its int8 weights give it, to be fine-tuned further."""
    graph = onnx.load_model_from_string(exported).graph
    arrays = {constant.name: numpy_helper.to_array(constant) for constant in graph.initializer}
    weights = {}
    for name, array in arrays.items():
        if (scales := arrays.get(name + _SCALES)) is not None:
            weights[name] = torch.tensor((array * scales).T if scales.ndim == 1 else array * scales)
        elif not name.startswith("_") and not name.endswith(_SCALES):
            weights[name] = torch.tensor(array)
    attention = next(node for node in graph.node if node.op_type == "QAttention")
    return Network(weights, helper.get_node_attr_value(attention, "num_heads"))

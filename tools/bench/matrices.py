"""The int8 matrix products of an ONNX graph, and graphs of one such product."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from streamer.scoring.runtime import session

_MULTIPLYING = ("MatMul", "Gemm", "Attention")


class Product(NamedTuple):
    rows: str
    """The name of the tensor that is multiplied."""
    weights: NDArray[Any]


def products(graph: Any) -> Iterator[Product]:
    """A table that is only looked up is not one."""
    constants = {constant.name: constant for constant in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in constants:
            constants[node.output[0]] = constants[node.input[0]]
        elif any(kind in node.op_type for kind in _MULTIPLYING):
            for constant in filter(None, map(constants.get, node.input)):
                if len(constant.dims) == 2 and constant.data_type in (TensorProto.INT8, TensorProto.UINT8):
                    yield Product(node.input[0], numpy_helper.to_array(constant))


def multiplier(weights: NDArray[np.int8]) -> Any:
    """A session that multiplies `rows` of unsigned bytes by these weights."""
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["rows", "weights"], ["sums"])],
        "product",
        [helper.make_tensor_value_info("rows", TensorProto.UINT8, ["count", len(weights)])],
        [helper.make_tensor_value_info("sums", TensorProto.INT32, None)],
        [numpy_helper.from_array(weights, "weights")],
    )
    return session(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8).SerializeToString()
    )


def saturates(weights: NDArray[np.int8]) -> bool:
    """Whether this processor gets their product with the largest input wrong."""
    rows = np.full((8, len(weights)), 255, np.uint8)
    [sums] = multiplier(weights).run(None, {"rows": rows})
    return not np.array_equal(sums, rows.astype(np.int32) @ weights.astype(np.int32))

"""The benchmarks' arithmetic, and the encoder's int8 weights. Nothing here is timed."""

import sys

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from streamer.config.settings import Settings
from streamer.scoring.encoder import MODEL
from tools.bench import matrices, peak, sampler, sizing
from tools.bench.figures import Row, against_targets
from tools.bench.steady import Steady


def test_the_shipped_encoders_matrix_weights_cannot_saturate_without_vnni(engine):
    """There, two products of an unsigned input byte and a signed weight are added in 16 bits."""
    graph = onnx.load_model_from_string(engine.scorer.pack.resources[MODEL]).graph
    found = [product.weights for product in matrices.products(graph)]
    looked_up = {node.input[0] for node in graph.node if node.op_type == "Gather"}
    signed = [each for each in graph.initializer if each.data_type == TensorProto.INT8 and len(each.dims) > 1]
    assert len(found) == len([each for each in signed if each.name not in looked_up]) > 0
    assert 2 * 255 * max(np.abs(weights.astype(int)).max() for weights in found) < 2**15


def test_multiply_adds_follow_the_rows_that_each_matrix_gets_and_leave_out_lookups():
    graph = helper.make_graph(
        [
            helper.make_node("Gather", ["table", "tokens"], ["rows"]),
            helper.make_node("MatMulInteger", ["rows", "weights"], ["sums"]),
        ],
        "toy",
        [helper.make_tensor_value_info("tokens", TensorProto.INT64, ["posts", "length"])],
        [helper.make_tensor_value_info("sums", TensorProto.INT32, None)],
        [
            numpy_helper.from_array(np.ones((50, 8), np.uint8), "table"),
            numpy_helper.from_array(np.ones((8, 3), np.int8), "weights"),
        ],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    feeds = [{"tokens": np.zeros(shape, np.int64)} for shape in ((2, 5), (1, 7))]
    assert peak.multiply_adds(model.SerializeToString(), feeds) == (10 + 7) * 8 * 3


def test_a_librarys_time_goes_to_the_innermost_module_that_is_named():
    def called_from(*modules):
        call = lambda: sampler.part(sys._getframe())  # noqa: E731
        for module in reversed(modules):
            call = eval("lambda: call()", {"__name__": module, "call": call})
        return call()

    assert called_from("streamer.pipeline", "streamer.scoring.head", "numpy") == sampler.PARTS["streamer.scoring"]
    assert called_from("streamer.scoring.encoder") == sampler.PARTS["streamer.scoring.encoder"]
    assert called_from("numpy") == "other"


def test_a_figure_on_the_wrong_side_of_its_target_is_marked():
    rows = [Row("a", "", 1.9, least=2), Row("b", "", 2, least=2), Row("c", "", 1.3, most=1.2), Row("d", "", 1, most=2)]
    assert [line.split(" | ")[4] for line in against_targets(rows).splitlines()[2:]] == ["**no**", "yes"] * 2


def test_sizing_allows_for_half_capacity_and_each_topics_retention():
    run = Steady(100, 0, [], {"posts": 100, "routed": 200, "changelog": 1000, "signals": 2000}, local=5000)
    # 30 days of the changelog are 2.59 TB, and 27 of the signals 4.67.
    assert sizing.needs(run, 1000, Settings()) == (20, 48, "13.0TB", "7.26TB", "3.30MB/s", "2.30MB/s")

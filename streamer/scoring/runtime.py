"""Loads a graph into ONNX Runtime."""

from typing import Any

import onnxruntime


def session(graph: bytes | str) -> Any:
    """From the graph's content or its path. On one thread: a daemon takes one core, and scales by replicas."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

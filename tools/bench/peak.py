"""The encoder's int8 multiply-adds a second, against the most that ONNX Runtime gets from this processor."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any
from unittest.mock import patch

import numpy as np
import onnx
from onnxruntime import InferenceSession

from streamer.events import Event
from streamer.scoring.encoder import MODEL
from streamer.scoring.runtime import session
from streamer.scoring.scorer import Scorer
from streamer.text.markup import parse
from streamer.training.tables import table
from tools.bench import matrices
from tools.bench.bench import Bench
from tools.bench.clocks import timed

_SHARE = 0.08
_BATCH = 100
_REPEATS = 20

Feeds = list[dict[str, Any]]


def section(bench: Bench) -> Iterator[str]:
    yield (
        "The peak is the best of several large products of bytes that fit in the cache, on one core. The encoder's "
        "count is of its int8 weight matrices alone, and its time is all that ONNX Runtime takes: attention, norms "
        "and quantising too."
    )
    scorer, rows = bench.engine().scorer, []
    for sample in bench.samples:
        _calls(scorer, sample.warming[:_BATCH])
        seconds, feeds = _calls(scorer, events := sample.part(_SHARE))
        count, peak = multiply_adds(scorer.pack.resources[MODEL], feeds), _peak()
        rates = f"{count / seconds / 1e9:.0f}", f"{peak / 1e9:.0f}", f"{count / seconds / peak:.0%}"
        rows.append((sample.name, f"{count / len(events) / 1e6:.0f}", *rates))
    yield table(("posts", "millions a post", "billions a second", "peak, billions a second", "share of the peak"), rows)


def multiply_adds(encoder: bytes, feeds: Feeds) -> int:
    """Runs the graph again, and has it say what shape each product was given."""
    model = onnx.load_model_from_string(encoder)
    found = list(matrices.products(model.graph))
    names = [f"shape of product {number}" for number in range(len(found))]
    for name, each in zip(names, found, strict=True):
        model.graph.node.append(onnx.helper.make_node("Shape", [each.rows], [name]))
        model.graph.output.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.INT64, None))
    telling = session(model.SerializeToString())
    return sum(
        int(shape[:-1].prod()) * each.weights.size
        for feed in feeds
        for shape, each in zip(telling.run(names, feed), found, strict=True)
    )


def _calls(scorer: Scorer, events: Sequence[Event]) -> tuple[float, Feeds]:
    """The time that reading them spends in the encoder's graph, and what the graph is given."""
    inputs = {each.name for each in onnx.load_model_from_string(scorer.pack.resources[MODEL]).graph.input}
    run, seconds, feeds = InferenceSession.run, [], []

    def watched(self: Any, outputs: Any, feed: dict[str, Any], *options: Any) -> Any:
        began = time.thread_time()
        result = run(self, outputs, feed, *options)
        if feed.keys() == inputs:
            seconds.append(time.thread_time() - began)
            feeds.append({name: np.array(value) for name, value in feed.items()})
        return result

    with patch.object(InferenceSession, "run", watched):
        for first in range(0, len(events), _BATCH):
            scorer.read_all([parse(event) for event in events[first : first + _BATCH]])
    if not feeds:
        raise RuntimeError("The encoder no longer goes through InferenceSession.run, so its calls cannot be counted.")
    return sum(seconds), feeds


def _peak() -> float:
    chance, best = np.random.default_rng(0), 0.0
    for count, depth, width in product((96, 384), (384, 1024, 2048), (256, 512)):
        weights = chance.integers(-63, 64, (depth, width), np.int8)
        feed = {"rows": chance.integers(0, 256, (count, depth), np.uint8)}
        multiply = partial(matrices.multiplier(weights).run, None, feed)
        best = max(best, count * weights.size / min(timed(multiply).cpu for _ in range(_REPEATS)))
    return best

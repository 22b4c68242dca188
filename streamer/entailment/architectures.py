"""The hub models as ONNX graphs, so that getting and running them needs no torch.

Each graph reads the word embeddings of one sequence. Whatever depends only on the weights is worked out here, once.
"""

import numpy as np
from threadpoolctl import threadpool_limits

from streamer.entailment.graph import Transformer, Weights
from streamer.scoring.examples import Floats
from streamer.scoring.graph import Input


def minilm(weights: Weights) -> bytes:
    """BERT with six layers. The output has a row for each token."""
    graph = Transformer(weights, head_width=32, epsilon=1e-12)
    places = weights("embeddings.position_embeddings.weight") + weights("embeddings.token_type_embeddings.weight")[0]
    used = graph.op("Slice", places, np.array([0]), graph.op("Shape", "embeddings", end=1))
    x = graph.norm(graph.op("Add", "embeddings", used), "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(6)):
        query, key, value = (graph.heads(x, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
        x = graph.rest_of_layer(x, graph.attend(value, graph.dots(query, key)), layer)
    return graph.serialized({"embeddings": (np.float32, ["tokens", places.shape[1]])}, x)


def deberta(weights: Weights, depth: int) -> bytes:
    """DeBERTa-v3 with a classifier, whose logits are the output.

    `start` and `end` bound the rows of the table of relative positions that the sequence needs, and `offsets` gives
    the row, counted from `start`, for each head and pair of tokens.
    """
    graph = Transformer(weights, head_width=64, epsilon=1e-7)
    table = weights("deberta.encoder.rel_embeddings.weight")
    table = (table - table.mean(axis=1, keepdims=True)) / np.sqrt(table.var(axis=1, keepdims=True) + graph.epsilon)
    table = table * weights("deberta.encoder.LayerNorm.weight") + weights("deberta.encoder.LayerNorm.bias")
    x = graph.norm("embeddings", "deberta.embeddings")
    layers = [f"deberta.encoder.layer.{number}" for number in range(depth)]
    for layer in layers:
        attended = _disentangled_attention(graph, x, f"{layer}.attention.self", table)
        if layer == layers[-1]:
            # The classifier reads only the first token.
            x, attended = (graph.op("Gather", rows, np.array([0])) for rows in (x, attended))
        x = graph.rest_of_layer(x, attended, layer)
    pooled = graph.op("Gelu", graph.dense(x, "pooler.dense"))
    logits = graph.op("Gemm", pooled, weights("classifier.weight"), weights("classifier.bias"), transB=1)
    inputs: dict[str, Input] = {
        "embeddings": (np.float32, ["tokens", table.shape[1]]),
        "start": (np.int64, [1]),
        "end": (np.int64, [1]),
        "offsets": (np.int32, ["heads", "tokens", "tokens"]),
    }
    return graph.serialized(inputs, logits)


def _disentangled_attention(graph: Transformer, x: str, name: str, table: Floats) -> str:
    """Content to content, content to position, and position to content."""

    def positions(projection: str) -> str:
        # Threads would change the order of the sums, and int8 turns a last bit here into a visible change of score.
        with threadpool_limits(1):
            rows = table @ graph.weights(f"{name}.{projection}.weight").T + graph.weights(f"{name}.{projection}.bias")
        by_head = rows.reshape(len(table), -1, graph.head_width).transpose(1, 0, 2)
        return graph.op("Slice", by_head, "start", "end", np.array([1]))

    query, key, value = (graph.heads(x, f"{name}.{part}_proj") for part in ("query", "key", "value"))
    to_position = graph.op("GatherElements", graph.dots(query, positions("key_proj")), "offsets", axis=2)
    from_position = graph.op("GatherElements", graph.dots(positions("query_proj"), key), "offsets", axis=1)
    return graph.attend(value, graph.dots(query, key), to_position, from_position)

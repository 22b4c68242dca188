"""The first layers of a pretrained BERT-shaped model, pooled over each unit and projected to a short vector."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from streamer.scoring.encoder import MAX_TOKENS

Tensor = Any
WIDTH = 96
DROPOUT = 0.1
_EPSILON = 1e-12


class Network:
    def __init__(self, weights: Mapping[str, Tensor], attention_heads: int) -> None:
        """`weights` has the names that `self.parts.state_dict()` has. Without a projection, a new one is drawn."""
        self.attention_heads = attention_heads
        size = weights["words.weight"].shape[1]
        self.words = nn.Embedding(len(weights["words.weight"]), size, sparse=True)
        self.positions = nn.Embedding(MAX_TOKENS, size)
        self.norm = nn.LayerNorm(size, _EPSILON)
        self.layers = nn.ModuleList(
            _layer(size, len(bias)) for name, bias in weights.items() if name.endswith("up.bias")
        )
        self.projection = nn.Linear(size, WIDTH)
        self.body = nn.ModuleList([self.positions, self.norm, self.layers])
        self.parts = nn.ModuleDict(
            {name: getattr(self, name) for name in ("words", "positions", "norm", "layers", "projection")}
        )
        self.parts.load_state_dict(self.parts.state_dict() | dict(weights))
        self.training = True

    def vectors(self, tokens: Tensor, units: Tensor, count: int) -> Tensor:
        """A vector for each of `count` units. `units` numbers each token's unit, and is -1 for padding.

        A row may hold several chunks, told apart by `units`' second plane; none attends to another.
        """
        unit, chunk, position = units
        mask = (chunk[:, :, None] == chunk[:, None, :])[:, None]
        states = self._dropped(self.norm(self.words(tokens) + self.positions(position)))
        for layer in self.layers:
            states = self._step(layer, states, mask)
        real = unit >= 0
        sums = torch.zeros(count, states.shape[-1]).index_add(0, unit[real], states[real].float())
        means = sums / torch.bincount(unit[real], minlength=count)[:, None]
        return self.projection(self._dropped(means)).float()

    def narrow(self, scores: list[Tensor], width: int) -> None:
        """Keep each layer's best-scored feed-forward neurons."""
        for layer, score in zip(self.layers, scores, strict=True):
            kept = score.topk(width).indices
            layer["up"].weight, layer["up"].bias = (nn.Parameter(part.data[kept]) for part in layer["up"].parameters())
            layer["down"].weight = nn.Parameter(layer["down"].weight.data[:, kept])

    def _step(self, layer: Any, states: Tensor, mask: Tensor) -> Tensor:
        rows, length, size = states.shape
        query, key, value = layer["qkv"](states).view(rows, length, 3, self.attention_heads, -1).permute(2, 0, 3, 1, 4)
        attended = (
            functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).reshape(rows, length, size)
        )
        states = layer["attended"](states + layer["mix"](attended))
        return layer["fed"](states + layer["down"](functional.gelu(layer["up"](states))))

    def _dropped(self, states: Tensor) -> Tensor:
        return functional.dropout(states, DROPOUT, self.training)


def _layer(size: int, hidden: int) -> Any:
    return nn.ModuleDict(
        {
            "qkv": nn.Linear(size, 3 * size),
            "mix": nn.Linear(size, size),
            "attended": nn.LayerNorm(size, _EPSILON),
            "up": nn.Linear(size, hidden),
            "down": nn.Linear(hidden, size),
            "fed": nn.LayerNorm(size, _EPSILON),
        }
    )

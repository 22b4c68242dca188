"""The first layers of a pretrained BERT-shaped model, which give each unit a short vector, and one layer over those."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from streamer.scoring.encoder import DISTANCES

Tensor = Any
WIDTH = 96
TOKEN_HEAD_WIDTH = 32
UNIT_HEADS = 4
_DROPOUT = 0.1
_EPSILON = 1e-12
_NEVER = -1e4


class Network:
    def __init__(self, weights: Mapping[str, Tensor], places: int) -> None:
        """`weights` has the names that `self.parts.state_dict()` has, and gives the layers their sizes.

        What it lacks of the projection and the layer over units is drawn anew. `places` is the width of that group.
        """
        size = weights["words.weight"].shape[1]
        self.words = nn.Embedding(*weights["words.weight"].shape, sparse=True)
        self.positions = nn.Embedding(*weights["positions.weight"].shape)
        self.norm = nn.LayerNorm(size, _EPSILON)
        self.layers = nn.ModuleList(
            _layer(size, len(weights[f"layers.{number}.qkv.bias"]) // 3, len(weights[f"layers.{number}.up.bias"]))
            for number in range(sum(name.startswith("layers.") and name.endswith("up.bias") for name in weights))
        )
        self.projection = nn.Linear(2 * size, WIDTH)
        self.context = _layer(WIDTH, WIDTH, 2 * WIDTH)
        self.context.update({"place": nn.Linear(places, WIDTH), "distances": nn.Embedding(DISTANCES, UNIT_HEADS)})
        self.body = nn.ModuleList([self.positions, self.norm, self.layers])
        self.fresh = nn.ModuleList([self.projection, self.context])
        names = "words", "positions", "norm", "layers", "projection", "context"
        self.parts = nn.ModuleDict({name: getattr(self, name) for name in names})
        self.parts.load_state_dict(self.parts.state_dict() | dict(weights))
        self.training = True

    def vectors(self, tokens: Tensor, planes: Tensor, marks: Tensor) -> Tensor:
        """A vector for each unit, from its chunk alone. `marks` has where each unit starts, in the flattened tokens.

        `planes` has each token's unit, chunk and position. Padding is one more unit, and its chunk is -1.
        """
        unit, chunk, position = planes
        # Where the processor has no bfloat16, emulating it is slower than doing without.
        kind = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
        with torch.autocast("cpu", torch.bfloat16, enabled=kind == torch.bfloat16):
            mask = torch.where(chunk[:, None, :, None] == chunk[:, None, None, :], 0, _NEVER).to(kind)
            states = self._dropped(self.norm(self.words(tokens) + self.positions(position)).to(kind))
            for layer in self.layers:
                states = layer["attended"](states + _attention(layer, states, mask, TOKEN_HEAD_WIDTH))
                hidden = functional.gelu(layer["up"](states))
                if layer is not self.layers[-1]:
                    states = layer["fed"](states + layer["down"](hidden))
        # The last layer ends on each unit's mean and not on each token, which spares most of its last product.
        means = layer["fed"](_means(states, unit, len(marks)) + layer["down"](_means(hidden, unit, len(marks))))
        both = torch.cat((means, states.flatten(0, 1)[marks].float()), dim=1)
        return self.projection(functional.dropout(both, _DROPOUT, self.training))

    def in_context(self, vectors: Tensor, places: Tensor, distances: Tensor, posts: Tensor) -> Tensor:
        """Each unit attends to the units of its post."""
        layer = self.context
        bias = layer["distances"](distances).permute(2, 0, 1).masked_fill(posts[:, None] != posts, _NEVER)
        vectors = vectors + layer["place"](places)
        vectors = vectors + _attention(layer, layer["attended"](vectors)[None], bias, WIDTH // UNIT_HEADS)[0]
        return vectors + layer["down"](layer["up"](layer["fed"](vectors)).relu())

    def _dropped(self, states: Tensor) -> Tensor:
        """Whole tokens and whole columns: drawing for every number would cost as much as a layer."""
        if not self.training:
            return states
        rows, length, size = states.shape
        share = _DROPOUT / 2
        return states * (torch.rand(rows, length, 1) > share) * (torch.rand(rows, 1, size) > share) / (1 - share)


def _attention(layer: Any, states: Tensor, bias: Tensor, head_width: int) -> Tensor:
    """Spelled out, as the gradient of torch's own takes several times as long on a processor."""
    rows, length, _ = states.shape
    query, key, value = layer["qkv"](states).view(rows, length, 3, -1, head_width).permute(2, 0, 3, 1, 4)
    shares = ((query * head_width**-0.5) @ key.mT + bias).softmax(-1)
    return layer["mix"]((shares @ value).transpose(1, 2).reshape(rows, length, -1))


def _means(states: Tensor, unit: Tensor, count: int) -> Tensor:
    sums = torch.zeros(count + 1, states.shape[-1]).index_add(0, unit.flatten(), states.flatten(0, 1).float())
    return sums[:count] / torch.bincount(unit.flatten())[:count, None]


def _layer(size: int, attending: int, hidden: int) -> Any:
    return nn.ModuleDict(
        {
            "qkv": nn.Linear(size, 3 * attending),
            "mix": nn.Linear(attending, size),
            "attended": nn.LayerNorm(size, _EPSILON),
            "up": nn.Linear(size, hidden),
            "down": nn.Linear(hidden, size),
            "fed": nn.LayerNorm(size, _EPSILON),
        }
    )

"""Narrows a network, by dropping the parts whose removal would change the loss least (Molchanov et al. 2019)."""

from collections.abc import Sequence

import torch

from streamer.training.encoder.batches import batch, grouped
from streamer.training.encoder.lessons import Lesson
from streamer.training.encoder.network import TOKEN_HEAD_WIDTH, Network
from streamer.training.encoder.tuning import Model


def narrowed(model: Model, lessons: Sequence[Lesson], heads: int, neurons: int) -> Network:
    """With this many attention heads and feed-forward neurons in each layer."""
    weights = model.network.parts.state_dict()
    # What reads each head's columns, and each neuron: its width, how many stay, and what writes it how many times.
    kinds = {"mix": (TOKEN_HEAD_WIDTH, heads, "qkv", 3), "down": (1, neurons, "up", 1)}
    readers = {(at, kind): layer[kind].weight for at, layer in enumerate(model.network.layers) for kind in kinds}
    scores = dict.fromkeys(readers, torch.zeros(1))
    for group in grouped(lessons):
        gradients = torch.autograd.grad(model.loss(batch(group)), list(readers.values()))
        for (key, weight), gradient in zip(readers.items(), gradients, strict=True):
            scores[key] = scores[key] + (weight.detach() * gradient).sum(0).view(-1, kinds[key[1]][0]).sum(1) ** 2
    for (at, kind), score in scores.items():
        width, count, writer, times = kinds[kind]
        columns = (score.topk(count).indices[:, None] * width + torch.arange(width)).flatten()
        rows = torch.cat([columns + time * len(score) * width for time in range(times)])
        weights[f"layers.{at}.{kind}.weight"] = weights[f"layers.{at}.{kind}.weight"][:, columns]
        for part in ("weight", "bias"):
            weights[f"layers.{at}.{writer}.{part}"] = weights[f"layers.{at}.{writer}.{part}"][rows]
    return Network(weights, model.network.context["place"].in_features)

"""A head: a linear model, or a network with one hidden layer, over named feature groups."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from streamer.scoring.examples import Floats, Matrix


@dataclass
class Head:
    weights: dict[str, Floats]
    """By feature group: a row for each of the group's columns."""
    bias: Floats
    output: Floats | None = None
    """With a hidden layer: from its rectified units, and then a constant 1, to the logits."""

    def logits(self, features: Callable[[str], Matrix]) -> Floats:
        total: Floats = self.bias
        for group, weights in self.weights.items():
            total = total + features(group) @ weights
        if self.output is not None:
            total = np.maximum(total, 0) @ self.output[:-1] + self.output[-1]
        return total


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances


def softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds

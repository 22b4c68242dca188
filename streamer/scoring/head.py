"""A head: a linear model, or a network with one hidden layer, over named feature groups."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from streamer.scoring.examples import Floats, Matrix

Doubles = NDArray[np.float64]

# Adding this to a float64 leaves it 20 binary places.
_ROUNDER = np.float64(1.5 * 2**32)


@dataclass
class Head:
    weights: dict[str, Floats]
    """By feature group: a row for each of the group's columns."""
    bias: Floats
    output: Floats | None = None
    """With a hidden layer: from its rectified units, and then a constant 1, to the logits."""

    def logits(self, term: Callable[[str, Doubles], Doubles]) -> Floats:
        """`term` gives the `product` of a group and its weights."""
        terms = (term(group, weights) for group, weights in self._rounded.items())
        total = next(terms) + self.bias
        for part in terms:
            total += part
        if self.output is not None:
            total = product(np.maximum(total, 0, out=total), _rounded(self.output[:-1])) + self.output[-1]
        return total.astype(np.float32)

    @cached_property
    def _rounded(self) -> dict[str, Doubles]:
        return {group: _rounded(weights) for group, weights in self.weights.items()}


def product(matrix: Matrix, weights: Doubles) -> Doubles:
    """The same for a row whatever other rows there are.

    BLAS orders its sums by the shape of the whole matrix. Factors with 20 binary places give products with 40, and
    float64 adds those exactly, in any order, up to 8,192. A sparse matrix is summed row by row as it is.
    """
    exact: Doubles = (_rounded(matrix) if isinstance(matrix, np.ndarray) else matrix) @ weights
    return exact


def _rounded(values: Floats | Doubles) -> Doubles:
    shifted: Doubles = values + _ROUNDER
    shifted -= _ROUNDER
    return shifted


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances


def softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds

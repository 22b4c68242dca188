"""What a feature group may ask of the pack that calls it."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from streamer.scoring.examples import Example, Floats, Matrix


class Models(Protocol):
    def features(self, group: str, example: Example) -> Matrix: ...

    def logits(self, head: str, example: Example) -> Floats: ...

    def resource(self, name: str, build: Callable[[Any], Any] = ...) -> Any: ...


Groups = dict[str, Callable[[Models, Any, str], Matrix]]


def columns(rows: int, *values: Any) -> Floats:
    """A matrix from its columns, each an array or one number for all rows."""
    matrix = np.empty((len(values), rows), np.float32)
    for number, value in enumerate(values):
        matrix[number] = value
    return matrix.T

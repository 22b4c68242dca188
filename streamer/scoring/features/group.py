"""What a feature group may ask of the pack that calls it, and what groups build their matrices with."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from streamer.scoring.examples import Floats, Matrix
from streamer.scoring.tables import Table, Units


class Models(Protocol):
    def features(self, group: str, rows: Table[Any]) -> Matrix: ...

    def logits(self, head: str, rows: Table[Any]) -> Floats: ...

    def resource(self, name: str, build: Callable[[Any], Any] = ...) -> Any: ...


Groups = dict[str, Callable[[Models, Any, str], Matrix]]


def columns(rows: int, *values: Any) -> Floats:
    """A matrix from its columns, each an array or one number for all rows."""
    matrix = np.empty((len(values), rows), np.float32)
    for number, value in enumerate(values):
        matrix[number] = value
    return matrix.T


def shifted(units: Units, rows: Matrix, step: int) -> Matrix:
    """For each unit, the row of the one before it (-1) or after it (1). Zeros where its post has none."""
    present = np.ones((len(units), 1), np.float32)
    present[units.firsts - (step > 0)] = 0
    moved = rows[(np.arange(len(units)) + step) % len(units)] * present
    return moved if isinstance(moved, np.ndarray) else moved.tocsr()

"""Sentence vectors, whose dot product says how close two texts are in meaning."""

from pathlib import Path

import numpy as np

from streamer.entailment.installation import EMBEDDER, Network
from streamer.scoring.examples import Floats

_MAX_TOKENS = 48
_OPEN, _CLOSE = 101, 102


class Embedder:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder / EMBEDDER)

    def tokens(self, text: str) -> list[int]:
        return self._network.tokens(text)[:_MAX_TOKENS]

    def vector(self, tokens: list[int]) -> Floats:
        return normalised(self._network.run([_OPEN, *tokens, _CLOSE]).mean(axis=0))

    def embed(self, text: str) -> Floats:
        return self.vector(self.tokens(text))


def normalised(rows: Floats) -> Floats:
    unit: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-6)
    return unit

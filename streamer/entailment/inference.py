"""Natural language inference: does a premise entail a hypothesis?"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from streamer.entailment.installation import Network
from streamer.threads.records import digest

_MAX_TOKENS = 384
_HYPOTHESIS_TOKENS = 128
_OPEN, _CLOSE = 1, 2
_HEAD_WIDTH, _BUCKETS, _REACH = 64, 256, 512
_REMEMBERED = 4_096


class Odds(NamedTuple):
    """The log odds of entailment against each other outcome."""

    neutral: float
    contradiction: float


class Inference:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder)
        self._rows = _position_rows()
        # Keyed by a hash, so that an erased post's words do not stay in memory.
        self.odds = cached(LRUCache(_REMEMBERED), lambda *texts: digest(texts))(self._odds)

    def _odds(self, premise: str, hypothesis: str) -> Odds:
        asked = self._tokens(hypothesis)[:_HYPOTHESIS_TOKENS]
        tokens = [_OPEN, *self._tokens(premise)[: _MAX_TOKENS - len(asked) - 3], _CLOSE, *asked, _CLOSE]
        rows = self._rows[: len(tokens), : len(tokens)]
        start, end = rows[0, -1:], rows[-1, :1] + 1
        offsets = np.tile((rows - start).astype(np.int32), (self._network.width // _HEAD_WIDTH, 1, 1))
        contradiction, entailment, neutral = self._network.run(tokens, start=start, end=end, offsets=offsets)[
            0
        ].tolist()
        return Odds(entailment - neutral, entailment - contradiction)

    def _tokens(self, text: str) -> list[int]:
        """A post that spells out a separator must not end the premise."""
        return [token for token in self._network.tokens(text) if token > _CLOSE]


def _position_rows() -> NDArray[np.int64]:
    """DeBERTa's row for each pair of places: one for each near distance, and logarithmic buckets beyond."""
    apart = np.subtract.outer(np.arange(_MAX_TOKENS), np.arange(_MAX_TOKENS))
    near = _BUCKETS // 2
    far = np.ceil(np.log(np.maximum(abs(apart), near) / near) / np.log((_REACH - 1) / near) * (near - 1)) + near
    return np.where(abs(apart) <= near, apart, far * np.sign(apart)).astype(np.int64) + _BUCKETS

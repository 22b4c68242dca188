"""Mines the pairs of words that stand around each indicator in Wikipedia (section 5.2)."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from streamer.scoring.features.papers.phrases import Phrases

_LONGEST_SENTENCE = 50
_PAPER_SIDES_KEPT = 334_925

Numbers = NDArray[np.int64]


class PairList(NamedTuple):
    resource: bytes
    mined: int
    cut_off: int
    kept: int


class Contexts:
    """The words to the left and to the right of every use of every indicator."""

    def __init__(self, sentences: Iterable[list[str]], indicators: list[str]) -> None:
        phrases = Phrases(indicators)
        numbers: dict[str, int] = {}
        self._uses: list[list[tuple[Numbers, Numbers]]] = [[] for _ in indicators]
        for words in sentences:
            if len(words) <= _LONGEST_SENTENCE and (found := list(phrases.find(words))):
                coded = np.array([numbers.setdefault(word, len(numbers)) for word in words])
                for indicator, start, end in found:
                    self._uses[indicator].append((coded[:start], coded[end:]))
        self._words = list(numbers)

    def cut_off(self, stop_words: Collection[str], most: int = _PAPER_SIDES_KEPT) -> int:
        """The paper's 20, scaled to the sample: the least that leaves a `sides` list no longer than the paper's."""
        counts = np.sort(np.concatenate([counts for _, counts in self._counted(False, stop_words)]))
        return int(counts[-most - 1]) + 1 if len(counts) > most else 1

    def pairs(self, anywhere: bool, stop_words: Collection[str], least: int) -> PairList:
        """The `sides` list or the `anywhere` list, of the pairs seen at least `least` times with one indicator."""
        counted = self._counted(anywhere, stop_words)
        mined = sum(int(counts.sum()) for _, counts in counted)
        kept = [np.stack(divmod(codes[counts >= least], len(self._words))) for codes, counts in counted]
        used = np.unique(np.concatenate(kept, axis=1))
        gaps = [np.diff(first * len(used) + second, prepend=0) for first, second in map(used.searchsorted, kept)]
        content = {"words": [self._words[number] for number in used], "gaps": [each.tolist() for each in gaps]}
        return PairList(msgspec.json.encode(content), mined, least, sum(map(len, gaps)))

    def _counted(self, anywhere: bool, stop_words: Collection[str]) -> list[tuple[Numbers, Numbers]]:
        allowed = np.array([word not in stop_words for word in self._words], bool)
        codes = (np.concatenate([np.zeros(0, np.int64), *self._codes(uses, anywhere, allowed)]) for uses in self._uses)
        return [np.unique(each, return_counts=True) for each in codes]

    def _codes(
        self, uses: list[tuple[Numbers, Numbers]], anywhere: bool, allowed: NDArray[np.bool_]
    ) -> Iterator[Numbers]:
        earlier = ~np.tri(_LONGEST_SENTENCE, dtype=bool)
        for left, right in uses:
            left, right = left[allowed[left]], right[allowed[right]]
            if anywhere:
                both = np.concatenate((left, right))
                yield (both[:, None] * len(self._words) + both)[earlier[: len(both), : len(both)]]
            else:
                yield (left[:, None] * len(self._words) + right).ravel()

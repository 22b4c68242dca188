"""One of the paper's four systems, with its settings chosen on the development pairs."""

from collections.abc import Callable, Sequence
from itertools import pairwise, product
from math import prod
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupKFold

from streamer.training.papers.zhang_chai.alignment import Aligner, NounAligner, Problem
from streamer.training.papers.zhang_chai.inference import Evidence, Inference, evidence
from streamer.training.papers.zhang_chai.similarity import Similarity

Combination = Callable[[Sequence[float]], float]
"""From the chances of a hypothesis's clauses to its own. The paper's Equation 1 is `prod`."""

_ALIGNED = (0.03, 0.1, 0.3)
_NEIGHBOURS = (15, 45)
_BOUNDS = (2, 3, 6, 10)
_FOLDS = 3


def geometric_mean(chances: Sequence[float]) -> float:
    """The product, less its bias against long hypotheses."""
    return float(prod(chances) ** (1 / max(len(chances), 1)))


class Choice(NamedTuple):
    accuracy: float
    """Cross-validated by conversation, and the best of all that were tried."""
    aligned: float
    size: int
    threshold: float


class System:
    def __init__(
        self,
        problems: Sequence[Problem],
        entailed: Sequence[bool],
        conversations: Sequence[str],
        nouns: NounAligner,
        similarity: Similarity,
        explicit: bool,
    ) -> None:
        self._similarity, self._explicit, self._labels = similarity, explicit, np.array(entailed)
        positives = [problem for problem, label in zip(problems, entailed, strict=True) if label]
        self._aligner = Aligner(positives, nouns, similarity, explicit)
        self._cases = {aligned: self._evidence(problems, aligned) for aligned in _ALIGNED}
        self._held_out = {
            (aligned, size): self._cross_validated(self._cases[aligned], size, conversations)
            for aligned, size in product(_ALIGNED, _NEIGHBOURS if explicit else _BOUNDS)
        }

    def choose(self, combine: Combination) -> Choice:
        return max(
            Choice(float(((np.array(scores) >= cut) == self._labels).mean()), *setting, float(cut))
            for setting, chances in self._held_out.items()
            for scores in [[combine(clauses) for clauses in chances]]
            for cut in _between(scores)
        )

    def entails(self, problems: Sequence[Problem], combine: Combination) -> list[bool]:
        _, aligned, size, threshold = self.choose(combine)
        inference = Inference(self._cases[aligned], self._labels.tolist(), self._explicit, size)
        return [combine(inference.chances(case)) >= threshold for case in self._evidence(problems, aligned)]

    def _evidence(self, problems: Sequence[Problem], aligned: float) -> list[Evidence]:
        return [evidence(problem, self._aligner.align(problem, aligned), self._similarity) for problem in problems]

    def _cross_validated(self, cases: list[Evidence], size: int, conversations: Sequence[str]) -> list[list[float]]:
        chances: dict[int, list[float]] = {}
        for fit, held in GroupKFold(_FOLDS).split(cases, groups=conversations):
            inference = Inference([cases[at] for at in fit], self._labels[fit].tolist(), self._explicit, size)
            chances |= {at: inference.chances(cases[at]) for at in held}
        return [chances[at] for at in range(len(cases))]


def _between(scores: Sequence[float]) -> list[float]:
    return [0.0, *((low + high) / 2 for low, high in pairwise(sorted(set(scores))))]

"""Nearest neighbours over numbers and paths, which are compared by edit distance (section 6.1.2)."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from nltk import edit_distance
from numpy.typing import NDArray

from streamer.training.papers.zhang_chai.paths import FAR

Numbers = NDArray[np.float64]


class Instance(NamedTuple):
    numbers: tuple[float, ...] = ()
    paths: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()


class Neighbours:
    """Each feature differs by 0 to 1, and the differences combine as a Euclidean distance."""

    def __init__(self, instances: Sequence[Instance], labels: Sequence[bool], k: int) -> None:
        self._numbers = np.array([instance.numbers for instance in instances])
        self._categories = np.array([instance.categories for instance in instances], str)
        columns = zip(*(instance.paths for instance in instances), strict=True)
        self._paths = [np.unique(column, return_inverse=True) for column in columns]
        self._labels, self._k = np.array(labels), min(k, len(labels))
        self._path_gaps, self.chance = cache(self._gaps), cache(self._chance)

    def _chance(self, instance: Instance) -> float:
        """The smoothed share of positives among the k nearest, and all that tie with them."""
        squares = ((self._numbers - np.array(instance.numbers)) ** 2).sum(axis=1)
        squares += (self._categories != np.array(instance.categories, str)).sum(axis=1)
        for column, path in enumerate(instance.paths):
            squares += self._path_gaps(column, path)[self._paths[column][1]] ** 2
        nearest = self._labels[squares <= np.partition(squares, self._k - 1)[self._k - 1] + 1e-9]
        return float((nearest.sum() + 0.5) / (len(nearest) + 1))

    def _gaps(self, column: int, path: str) -> Numbers:
        return np.array([path_gap(path, str(known)) for known in self._paths[column][0]])


def path_gap(one: str, other: str) -> float:
    return float(edit_distance(_steps(one), _steps(other)) / max(len(_steps(one)), len(_steps(other)), 1))


def _steps(path: str) -> list[str]:
    """An arrow and the vertex that it leads to are one symbol."""
    return [path[max(at - 1, 0) : at + 1] for at in range(0, min(len(path), 2 * FAR), 2)]

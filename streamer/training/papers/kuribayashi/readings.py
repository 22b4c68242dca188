"""Sums over every way to read a text as one tree.

A reading of a text is its central claim, a role for every other segment, and a tree. A link between segments of one
role is support, and between roles an attack. Claims and roles are enumerated, and the trees of each are summed by
the matrix-tree theorem.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

Doubles = NDArray[np.float64]
CENTRAL, OPPONENT, TURN = range(3)
"""A segment's scores: for being the central claim, for opposing it, for differing in role from the one before."""
LINKS = 6
"""A link's scores: from a proponent or an opponent, to a proponent, an opponent or the central claim."""
ATTACKS = (1, 3, 5)
OPPONENTS = 4
"""A text's scores: for having no opponent segment, one, two, or more."""


class Parts(NamedTuple):
    """A score, a count or a probability for each part of a reading, for several texts of one length n."""

    units: Doubles
    """Texts by n by 3."""
    links: Doubles
    """Texts by n(n - 1) by LINKS, in the order of the rows of Pairs."""
    opponents: Doubles
    """Texts by OPPONENTS."""


class Readings:
    """Every choice of central claim and roles for texts of one length."""

    def __init__(self, n: int) -> None:
        states = [(*roles[:root], 2, *roles[root:]) for root in range(n) for roles in product((0, 1), repeat=n - 1)]
        self._number = {state: at for at, state in enumerate(states)}
        kinds = np.array(states)
        opposing = kinds == 1
        turns = np.diff(opposing, axis=1, prepend=opposing[:, :1])
        self._units = np.stack((kinds == 2, opposing, turns), axis=2).reshape(len(states), -1).astype(float)
        self._opponents = np.eye(OPPONENTS)[np.minimum(opposing.sum(axis=1), OPPONENTS - 1)]
        # The Laplacian of each state, less the central claim's row and column, is linear in the links' weights.
        cells, links, signs = [], [], []
        for at, state in enumerate(states):
            place = {unit: number for number, unit in enumerate(unit for unit in range(n) if state[unit] != 2)}
            for source, target in product(place, range(n)):
                if source != target:
                    for column, sign in [(source, 1)] + [(target, -1)] * (target in place):
                        cells.append((at * (n - 1) + place[source]) * (n - 1) + place[column])
                        links.append(_link(state, source, target))
                        signs.append(sign)
        self._n = n
        shape = len(states) * (n - 1) ** 2, n * (n - 1) * LINKS
        self._laplacians = sparse.csr_array((signs, (cells, links)), shape, float)

    def counts(self, opponent: list[bool], targets: dict[int, int]) -> Parts:
        """The parts of one reading."""
        state = tuple(int(opponent[unit]) if unit in targets else 2 for unit in range(self._n))
        links = np.zeros(self._laplacians.shape[1])
        links[[_link(state, source, target) for source, target in targets.items()]] = 1
        at = self._number[state]
        return Parts(self._units[at].reshape(1, -1, 3), links.reshape(1, -1, LINKS), self._opponents[None, at])

    def expected(self, scores: Parts) -> tuple[float, Parts]:
        """The texts' total log partition function, and the probability of each part."""
        texts, side = len(scores.units), self._n - 1
        weights = np.exp(scores.links).reshape(texts, -1)
        laplacians = (self._laplacians @ weights.T).T.reshape(texts, -1, side, side)
        totals = np.linalg.slogdet(laplacians)[1] + scores.units.reshape(texts, -1) @ self._units.T
        totals += scores.opponents @ self._opponents.T
        chances = softmax(totals, axis=1)
        slopes = np.linalg.inv(laplacians).swapaxes(2, 3) * chances[:, :, None, None]
        links = weights * (slopes.reshape(texts, -1) @ self._laplacians)
        parts = Parts(
            (chances @ self._units).reshape(texts, -1, 3), links.reshape(texts, -1, LINKS), chances @ self._opponents
        )
        return float(np.logaddexp.reduce(totals, axis=1).sum()), parts


def _link(state: tuple[int, ...], source: int, target: int) -> int:
    row = source * (len(state) - 1) + target - (target > source)
    return row * LINKS + (
        4 + state[source] if state[target] == 2 else 2 * state[source] + (state[source] != state[target])
    )

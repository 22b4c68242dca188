"""Long-distance relations between terms: implicitly a distance, explicitly the path (section 5)."""

from collections import defaultdict, deque
from collections.abc import Iterable

from streamer.training.papers.zhang_chai.clauses import Clauses

FAR = 10
"""The distance of terms that nothing connects, and the most that any distance counts."""


def distance(path: str) -> int:
    return min(len(path) // 2, FAR) if path else FAR


class Paths:
    """A path reads like V→V←N: each vertex's type, and arrows from dependent to head. It is empty if there is none."""

    def __init__(self, clauses: Clauses) -> None:
        self._kinds = [term.kind for term in clauses.terms]
        self._edges: dict[int, list[tuple[str, int]]] = defaultdict(list)
        for _, head, dependent in clauses.relations:
            self._edges[dependent].append(("→", head))
            self._edges[head].append(("←", dependent))
        self._from = [self._shortest(start) for start in range(len(self._kinds))]

    def between(self, start: int, end: int) -> str:
        return self._from[start].get(end, "")

    def closest(self, starts: Iterable[int], ends: Iterable[int]) -> tuple[str, int, int] | None:
        """The shortest path from one set to another term of the other, with its two ends."""
        found = [(self.between(start, end), start, end) for end in ends for start in starts if start != end]
        return min(found, key=lambda candidate: (not candidate[0], len(candidate[0])), default=None)

    def _shortest(self, start: int) -> dict[int, str]:
        paths: dict[int, str] = {start: self._kinds[start]}
        waiting = deque([start])
        while waiting:
            here = waiting.popleft()
            for arrow, there in self._edges[here]:
                if there not in paths:
                    paths[there] = paths[here] + arrow + self._kinds[there]
                    waiting.append(there)
        return paths

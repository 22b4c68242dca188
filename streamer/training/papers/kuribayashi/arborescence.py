"""The maximum spanning tree of a directed graph."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray


def best_tree(gains: NDArray[np.float64], root: int) -> dict[int, int]:
    """Each other node's target in the tree with the most gain from source to target (Chu and Liu; Edmonds)."""
    nodes = range(len(gains))
    edges = {(i, j): float(gains[i, j]) for i in nodes for j in nodes if i not in (j, root)}
    return _arborescence(edges, len(gains))


def _arborescence(edges: dict[tuple[int, int], float], unused: int) -> dict[int, int]:
    best = dict(sorted(edges, key=edges.__getitem__))
    for start in best:
        circle = [start]
        while (node := best.get(circle[-1])) is not None and node not in circle:
            circle.append(node)
        if node == start:
            break
    else:
        return best
    # Merge the circle into one new node. A link that leaves it gives up its source's link inside.
    merged: dict[tuple[int, int], list[tuple[float, int, int]]] = defaultdict(list)
    for (source, target), gain in edges.items():
        ends = unused if source in circle else source, unused if target in circle else target
        if ends[0] != ends[1]:
            merged[ends].append((gain - (source in circle) * edges[source, best[source]], source, target))
    chosen = _arborescence({ends: max(each)[0] for ends, each in merged.items()}, unused + 1)
    return {node: best[node] for node in circle} | dict(max(merged[ends])[1:] for ends in chosen.items())

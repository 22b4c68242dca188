"""Turns a pair head's scores into links."""

from collections.abc import Iterable, Sequence

from streamer.scoring.examples import Link, Pairs
from streamer.scoring.head import sigmoid
from streamer.scoring.pack import Pack
from streamer.scoring.tables import tables


def best(
    pack: Pack, heads: Sequence[str], examples: Iterable[Pairs | None]
) -> dict[tuple[Pairs | None, str], list[Link]]:
    """By example and head: each source's best target, where that is good enough. A unit bears on one at most."""
    found: dict[tuple[Pairs | None, str], dict[int, Link]] = {}
    for pairs in tables([example for example in examples if example]):
        for head in heads:
            scores = sigmoid(pack.logits(head, pairs))[:, 0]
            (rows,) = (scores >= pack.thresholds[head]).nonzero()
            owners = pairs.owners[rows]
            sources, targets = pairs.i[rows] - pairs.source.firsts[owners], pairs.j[rows] - pairs.target.firsts[owners]
            links = map(Link, sources.tolist(), targets.tolist(), scores[rows].tolist())
            for owner, link in zip(owners.tolist(), links, strict=True):
                held = found.setdefault((pairs.examples[owner], head), {})
                if link.source not in held or link.score > held[link.source].score:
                    held[link.source] = link
    return {key: list(links.values()) for key, links in found.items()}


def acyclic(links: list[Link]) -> list[Link]:
    """A claim cannot rest on itself: of links that close a circle, the weakest goes."""
    kept: dict[int, Link] = {}
    for link in sorted(links, key=lambda link: -link.score):
        reached = link.target
        while reached in kept:
            reached = kept[reached].target
        if reached != link.source:
            kept[link.source] = link
    return sorted(kept.values())

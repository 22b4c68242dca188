"""Labelled threads as the paper has its data: claims given, and each unit of their author a candidate (section 5.5)."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from streamer.scoring.examples import Pairs, Passage
from streamer.scoring.scorer import Scorer
from streamer.signals import Span
from streamer.text.markup import parse
from streamer.training.labels import LabelledThread
from streamer.training.measures import overlap

Pair = tuple[int, int]
"""The units of a justification and of its claim."""


@dataclass
class Entry:
    group: str
    passage: Passage
    marked: set[int] = field(default_factory=set)
    """Units labelled as claims, with a justification or without."""
    links: set[Pair] = field(default_factory=set)
    justifying: set[int] = field(default_factory=set)
    """Units that justify any claim, here or in an earlier entry."""
    out_of_reach: int = 0
    """Justifications that every system misses: of another entry's claim, or inside the claim's own unit."""

    @property
    def claims(self) -> list[int]:
        """As in the paper's corpora, each given claim has a justification."""
        return sorted({claim for _, claim in self.links})

    def candidates(self, reach: int) -> Pairs:
        """What passes the heuristic: the same entry, and no more than `reach` units away (section 4.2)."""
        claims = np.array(self.claims, np.intp)
        distance = np.abs(np.arange(len(self.passage))[:, None] - claims)
        i, j = np.nonzero((distance > 0) & (distance <= reach))
        return Pairs(self.passage, self.passage, i, claims[j])


def entries(threads: Iterable[LabelledThread], scorer: Scorer) -> list[Entry]:
    """An opening post that several excerpts repeat is taken once."""
    found: dict[tuple[str, str], Entry] = {}
    for thread in threads:
        for event, passage in zip(thread.events, scorer.passages(list(map(parse, thread.events))), strict=True):
            if passage.units and (thread.group, event.text) not in found:
                found[thread.group, event.text] = _labelled(thread, event.post_id, passage)
    return list(found.values())


def _labelled(thread: LabelledThread, post_id: str, passage: Passage) -> Entry:
    spans = [
        Span(post_id, None, block.field, block.start + unit.start, block.start + unit.end)
        for unit in passage.units
        for block in [passage.body.blocks[unit.block]]
    ]

    def matching(span: Span) -> list[int]:
        """Best first."""
        shared = {at: size for at, unit in enumerate(spans) if (size := overlap(unit, span))}
        return sorted(shared, key=lambda at: -shared[at])

    entry = Entry(thread.group, passage)
    for label in thread.labels:
        if label.task == "claim":
            entry.marked.update(matching(label.span)[:1])
        elif label.task == "justification" and label.target and label.span.post_id == post_id:
            reasons = matching(label.span)
            links = {(reason, claim) for reason in reasons for claim in matching(label.target)[:1] if reason != claim}
            entry.justifying.update(reasons)
            entry.links |= links
            entry.out_of_reach += not links
    return entry

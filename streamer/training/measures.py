"""When a predicted item counts as found, and the F1 that follows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from streamer.signals import Span
from streamer.training.labels import Label


class Tally(NamedTuple):
    found: int
    predicted: int
    labelled: int

    @property
    def precision(self) -> float:
        return self.found / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.found / max(self.labelled, 1)

    @property
    def f1(self) -> float:
        return 2 * self.found / max(self.predicted + self.labelled, 1)


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(Tally(0, 0, 0), *tallies, strict=True)))


def overlap(one: Span, other: Span) -> int:
    """Characters shared by two spans that match, else 0. They must share half the shorter and a fifth of the longer."""
    if (one.post_id, one.field) != (other.post_id, other.field):
        return 0
    if one.start is None or one.end is None or other.start is None or other.end is None:
        return 1
    shared = min(one.end, other.end) - max(one.start, other.start)
    shorter, longer = sorted((one.end - one.start, other.end - other.start))
    return shared if 2 * shared >= shorter and 5 * shared >= longer else 0


def matches(predicted: Label, label: Label) -> bool:
    if (predicted.task, predicted.value) != (label.task, label.value) or not overlap(predicted.span, label.span):
        return False
    return label.target is None or (predicted.target is not None and overlap(predicted.target, label.target) > 0)


def hits(predicted: Sequence[Label], labels: Iterable[Label]) -> list[bool]:
    """Whether each prediction about one thread is right. Each label is matched once, by the first that fits it."""
    unmatched = defaultdict(list)
    for label in labels:
        unmatched[label.task, label.span.post_id].append(label)
    found = []
    for item in predicted:
        near = unmatched[item.task, item.span.post_id]
        match = next((label for label in near if matches(item, label)), None)
        if match:
            near.remove(match)
        found.append(match is not None)
    return found


def tally(predicted: Sequence[Label], labels: Sequence[Label]) -> Tally:
    return Tally(sum(hits(predicted, labels)), len(predicted), len(labels))

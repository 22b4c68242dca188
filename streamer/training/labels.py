"""Labelled threads: input events plus the signals that are right about them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from streamer.events import Event
from streamer.signals import Signal, Span

Task = Literal["claim", "justification", "later_justification", "attack", "support", "stance", "concession"]
ARGUMENT_TASKS: tuple[Task, ...] = ("claim", "justification", "attack", "support")


class Label(NamedTuple):
    """One item to find. A claim has no target; a stance has whole posts at both ends, and a `value`."""

    task: Task
    span: Span
    target: Span | None = None
    value: str | None = None


@dataclass
class LabelledThread:
    """Posts in thread order. For each of `tasks`, whatever is not among the labels is wrong."""

    group: str
    """What folds are drawn by. Excerpts of one forum thread share it."""
    events: list[Event]
    labels: list[Label] = field(default_factory=list)
    tasks: tuple[Task, ...] = ARGUMENT_TASKS
    weight: float = 1.0
    """How much each of its items counts in fitting."""
    by_model: bool = False
    """A model labelled it, and not people."""


def labels_of(signals: Iterable[Signal]) -> list[tuple[Label, float]]:
    """What these signals assert, each with its score."""
    found: list[tuple[Label, float]] = []
    for signal in signals:
        span = signal.span or Span(signal.post_id or "", signal.author)
        score = 1.0 if signal.score is None else signal.score
        match signal.type:
            case "claim" | "justification" | "concession":
                found.append((Label(signal.type, span, signal.target), score))
            case "relation":
                found.append((Label("attack" if signal.label == "attack" else "support", span, signal.target), score))
            case "stance":
                found.append((Label("stance", span, signal.target, signal.label), score))
    return found

"""The right answers for the papers' subtasks, read off a forum thread's links."""

from collections.abc import Iterable, Iterator

import numpy as np

from streamer.scoring.examples import Example, Floats
from streamer.scoring.features.papers.context import FUNCTIONS
from streamer.signals import Span
from streamer.training import rows
from streamer.training.labels import Label, Task
from streamer.training.preparation import Prepared

Answers = Iterator[tuple[Example, Floats]]
_SUPPORTING = ("justification", "support")


def justifying(post: Prepared) -> Answers:
    return _marked(post, (label.span for label in post.labels if label.task == "justification"))


def attacked(post: Prepared) -> Answers:
    return _marked(post, (label.target for label in post.thread.labels if label.task == "attack"))


def supported(post: Prepared) -> Answers:
    return _marked(post, (label.target for label in post.thread.labels if label.task in _SUPPORTING))


def function(post: Prepared) -> Answers:
    if "attack" in post.thread.tasks:
        right = np.zeros(len(post.entry.passage), np.float32)
        for tasks, name in ((_SUPPORTING, "support"), (("attack",), "attack")):
            right[_units(post, (label.span for label in post.labels if label.task in tasks))] = FUNCTIONS.index(name)
        yield post.entry.passage, right


def role(post: Prepared) -> Answers:
    """A statement is an opponent's if there is an odd number of attacks on the path of links that starts at it."""
    links = {label.span: label for label in post.thread.labels if label.task in ("attack", *_SUPPORTING)}
    return _marked(post, (label.span for label in post.labels if _attacks_on_path(label.span, links) % 2))


def attachment(post: Prepared) -> Answers:
    for pairs, attacks, supports in _relations(post):
        yield pairs, np.maximum(attacks, supports)


def relation(task: Task, post: Prepared) -> Answers:
    for pairs, attacks, supports in _relations(post):
        yield pairs, attacks if task == "attack" else supports


def _relations(post: Prepared) -> list[tuple[Example, Floats, Floats]]:
    """The same Pairs for all three heads, so that the last two read the first's out-of-fold logits.

    Fitting forgets, before each fold, every memo whose name ends in a head's.
    """
    memo = post.entry.passage.memo
    if "pairs:attachment" not in memo:
        both = zip(rows.attacks(post), rows.supports(post), strict=True)
        memo["pairs:attachment"] = [(pairs, attacks, supports) for (pairs, attacks), (_, supports) in both]
    found: list[tuple[Example, Floats, Floats]] = memo["pairs:attachment"]
    return found


def _attacks_on_path(span: Span | None, links: dict[Span, Label]) -> int:
    path: dict[Span, bool] = {}
    while span in links and span not in path:
        path[span] = links[span].task == "attack"
        span = links[span].target
    return sum(path.values())


def _marked(post: Prepared, spans: Iterable[Span | None]) -> Answers:
    if "attack" in post.thread.tasks:
        right = np.zeros(len(post.entry.passage), np.float32)
        right[_units(post, spans)] = 1
        yield post.entry.passage, right


def _units(post: Prepared, spans: Iterable[Span | None]) -> list[int]:
    return [unit for span in spans if span for unit in rows.units_of(post.entry, span)[:1]]

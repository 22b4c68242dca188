"""For each head, the examples that a labelled post gives and the right answer for each row."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from streamer.scoring import candidates
from streamer.scoring.bearings import STANCES
from streamer.scoring.examples import Example, Floats, Pairs
from streamer.signals import Span
from streamer.threads.entries import Entry
from streamer.training.labels import Task
from streamer.training.measures import overlap
from streamer.training.preparation import Prepared

Rows = Callable[[Prepared], Iterator[tuple[Example, Floats]]]
"""Yields examples, each with a class number for every row: 1 or 0 for yes or no."""


def units_of(entry: Entry, span: Span) -> list[int]:
    """The units that match a labelled span, best first."""
    if span.post_id != entry.post_id or span.field is None:
        return []
    shared = [(-overlap(entry.span(unit), span), unit) for unit in range(len(entry.passage))]
    return [unit for size, unit in sorted(shared) if size]


def starting(task: Task, post: Prepared) -> Iterator[tuple[Example, Floats]]:
    """Which units start an item of this task. Only the best match does: an item is found once."""
    if task in post.thread.tasks:
        right = np.zeros(len(post.entry.passage), np.float32)
        found = [units_of(post.entry, label.span)[:1] for label in post.labels if label.task == task]
        right[[unit for units in found for unit in units]] = 1
        # A label on a whole post does not say which unit.
        if all(label.span.field for label in post.labels if label.task == task):
            yield post.entry.passage, right


def linked(task: Task, post: Prepared, target: Entry, pairs: Pairs) -> Floats:
    right = np.zeros((len(pairs.source), len(pairs.target)), np.float32)
    for label in post.labels:
        if label.task == task and label.target and label.target.post_id == target.post_id:
            for source in units_of(post.entry, label.span)[:1]:
                right[source, units_of(target, label.target)] = 1
    return right[pairs.i, pairs.j]


def justifications(post: Prepared) -> Iterator[tuple[Example, Floats]]:
    passage = post.entry.passage
    if "justification" in post.thread.tasks and (pairs := candidates.within(passage, passage.contenders)):
        yield pairs, linked("justification", post, post.entry, pairs)


def later_justifications(post: Prepared) -> Iterator[tuple[Example, Floats]]:
    if {"justification", "later_justification"} & set(post.thread.tasks):
        for earlier, pairs in zip(post.context.window, post.context.wanted().later_pairs(), strict=True):
            if pairs:
                yield pairs, linked("justification", post, earlier, pairs)


def relations(task: Task, post: Prepared) -> Iterator[tuple[Example, Floats]]:
    if task in post.thread.tasks:
        for answered, pairs in zip(post.context.answered, post.context.wanted().answering_pairs(), strict=True):
            if pairs:
                yield pairs, linked(task, post, answered, pairs)


def stances(post: Prepared) -> Iterator[tuple[Example, Floats]]:
    for number, answered in enumerate(post.context.answered):
        for label in post.labels:
            if label.task == "stance" and label.value and label.target and label.target.post_id == answered.post_id:
                yield post.context.reply(number), np.array([STANCES.index(label.value)], np.float32)


def concessions(post: Prepared) -> Iterator[tuple[Example, Floats]]:
    if "concession" in post.thread.tasks and post.context.answered:
        yield post.context.reply(0), np.array([any(label.task == "concession" for label in post.labels)], np.float32)


claims: Rows = partial(starting, "claim")
conceding: Rows = partial(starting, "concession")
attacks: Rows = partial(relations, "attack")
supports: Rows = partial(relations, "support")

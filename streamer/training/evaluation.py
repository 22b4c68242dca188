"""Scores a pack on labelled threads, end to end: raw posts go through the engine that serves."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace
from tqdm import tqdm

from streamer.pipeline import Engine
from streamer.replay import replay
from streamer.scoring.bearings import STANCES
from streamer.scoring.scorer import Scorer
from streamer.signals import Signal, Span, fold
from streamer.training import baselines
from streamer.training.labels import Label, LabelledThread, labels_of
from streamer.training.measures import Tally, hits, tally, total
from streamer.training.preparation import prepare

ACROSS = "justification, across entries"
BY_PARAGRAPH = "justification, beside the paragraph baseline"


class Guess(NamedTuple):
    score: float
    right: bool


@dataclass
class Results:
    """By task, then by thread group. Each stance is a task of its own."""

    tallies: dict[str, dict[str, Tally]] = field(default_factory=lambda: defaultdict(dict))
    baselines: dict[str, dict[str, Tally]] = field(default_factory=lambda: defaultdict(dict))
    guesses: dict[str, list[Guess]] = field(default_factory=lambda: defaultdict(list))

    def add(
        self, task: str, group: str, scored: list[tuple[Label, float]], plain: list[Label], labels: list[Label]
    ) -> None:
        scored = sorted(scored, key=lambda item: -item[1])
        found = hits([label for label, _ in scored], labels)
        self.guesses[task] += map(Guess, (score for _, score in scored), found)
        for table, new in (
            (self.tallies, Tally(sum(found), len(found), len(labels))),
            (self.baselines, tally(plain, labels)),
        ):
            table[task][group] = total([new, table[task].get(group, Tally(0, 0, 0))])


def signals_of(threads: Sequence[LabelledThread], scorer: Scorer) -> list[list[Signal]]:
    """Each thread's end state."""
    shown = tqdm(threads, "Replaying", unit=" threads", leave=False, disable=None)
    events = (replace(event, thread_id=str(number)) for number, thread in enumerate(shown) for event in thread.events)
    found: list[list[Signal]] = [[] for _ in threads]
    for signal in fold(replay(events, Engine(scorer))).values():
        found[int(signal.thread_id or 0)].append(signal)
    return found


def evaluate(threads: Sequence[LabelledThread], scorer: Scorer, results: Results | None = None) -> Results:
    results = results or Results()
    posts = defaultdict(list)
    for post in prepare(threads, scorer):
        posts[id(post.thread)].append(post)
    for thread, signals in zip(threads, signals_of(threads, scorer), strict=True):
        scored = [(_comparable(label), score) for label, score in labels_of(signals)]
        plain = [label for post in posts[id(thread)] for label in baselines.by_position(post)]
        labels = [_comparable(label) for label in thread.labels]
        judged = {label.span.post_id for label in labels if label.task == "stance"}
        scored = [item for item in scored if item[0].task != "stance" or item[0].span.post_id in judged]
        plain = [label for label in plain if label.task != "stance" or label.span.post_id in judged]
        for task in _reported(thread.tasks):
            results.add(
                task,
                thread.group,
                [item for item in scored if _counts(item[0], task)],
                [label for label in plain if _counts(label, task)],
                [label for label in labels if _counts(label, task)],
            )
        if "justification" in thread.tasks:
            results.add(
                BY_PARAGRAPH,
                thread.group,
                [item for item in scored if item[0].task == "justification"],
                [label for post in posts[id(thread)] for label in baselines.by_paragraph(post)],
                [label for label in labels if label.task == "justification"],
            )
    return results


def _reported(tasks: Iterable[str]) -> list[str]:
    extra = {"justification": ["justification", ACROSS], "stance": list(STANCES)}
    return [name for task in tasks for name in extra.get(task, [task])]


def _counts(label: Label, task: str) -> bool:
    if task == ACROSS:
        return label.task == "justification" and label.target is not None and label.target.post_id != label.span.post_id
    return task in (label.task, label.value)


def _comparable(label: Label) -> Label:
    """A concession is found when its reply is."""
    return Label("concession", Span(label.span.post_id, None)) if label.task == "concession" else label

"""A thread as arrays: its tokens, and for each of the encoder's heads the fixed features and the right answers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from streamer.scoring import candidates
from streamer.scoring.bearings import RELATIONS, STANCES
from streamer.scoring.encoder import Chunk, Chunker
from streamer.scoring.examples import Example, Floats, Indices, Pairs, Passage, Reply
from streamer.scoring.pack import Pack
from streamer.scoring.tables import Units, table
from streamer.text.body import Block, Body
from streamer.text.units import Unit
from streamer.training import rows
from streamer.training.labels import Task
from streamer.training.preparation import Prepared

UNIT_TASKS: tuple[Task, ...] = ("claim", "justification", "attack", "support")
_ENDS = ("source:place", "target:place", "shared_words")
_PAIRED = ("source:vector", "target:vector", "product")

# For each head: the groups made of vectors, the groups that fine-tuning leaves alone, and the number of outputs.
HEADS = {
    "encoder.unit": (("vector", "neighbours"), ("place",), len(UNIT_TASKS)),
    "encoder.conceding": (("vector", "neighbours"), ("place",), 1),
    "encoder.within": (_PAIRED, (*_ENDS, "offset"), 1),
    "encoder.later": (_PAIRED, (*_ENDS, "quoting"), 1),
    "encoder.answer": (_PAIRED, (*_ENDS, "quoting"), len(RELATIONS)),
    "encoder.stance": (("gist",), ("exchange",), len(STANCES)),
}
UNKNOWN = -1


@dataclass
class Part:
    """One example. `source` and `target` number units within the lesson; for a reply, they are all of each post's."""

    source: Indices
    target: Indices
    fixed: Floats
    right: Floats


@dataclass
class Lesson:
    weight: float
    places: Floats
    blocks: Indices
    chunks: list[Chunk] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    """The number of units in each post."""
    parts: dict[str, list[Part]] = field(default_factory=lambda: defaultdict(list))
    vectors: Floats | None = None
    """A teacher's."""


def fixed_widths(pack: Pack) -> dict[str, int]:
    """The number of columns in each group that fine-tuning leaves alone."""
    passage = Passage(
        Body([Block("text", 0, "One. Two.")], [], []),
        [Unit(0, 0, 0, 4), Unit(0, 1, 5, 9)],
        np.zeros((2, 0), np.float32),
    )
    pairs = Pairs(passage, passage, np.array([1]), np.array([0]))
    examples: dict[str, Example] = {"place": passage, "exchange": Reply(passage, passage)}
    return {
        group: pack.features(group, table([examples.get(group, pairs)])).shape[1]
        for _, fixed, _ in HEADS.values()
        for group in fixed
    }


def lessons(posts: Sequence[Prepared], pack: Pack, chunker: Chunker) -> list[Lesson]:
    return [_lesson(list(thread), pack, chunker) for _, thread in groupby(posts, lambda post: id(post.thread))]


def _lesson(posts: list[Prepared], pack: Pack, chunker: Chunker) -> Lesson:
    units = Units([post.entry.passage for post in posts])
    lesson, first = Lesson(posts[0].thread.weight, pack.features("place", units), units.blocks), {}
    for post in posts:
        first[post.entry.passage] = sum(lesson.sizes)
        lesson.sizes.append(len(post.entry.passage))
        lesson.chunks += chunker.chunks(post.entry.passage)

    def add(head: str, example: Example, right: Floats) -> None:
        ends = (example, example) if isinstance(example, Passage) else (example.source, example.target)
        source, target = (example.i, example.j) if isinstance(example, Pairs) else (np.arange(len(end)) for end in ends)
        own = table([example])
        fixed = np.hstack([pack.features(group, own) for group in HEADS[head][1]])
        lesson.parts[head].append(Part(source + first[ends[0]], target + first[ends[1]], fixed, right))

    for post in posts:
        passage = post.entry.passage
        unit = np.full((len(passage), len(UNIT_TASKS)), UNKNOWN, np.float32)
        for column, task in enumerate(UNIT_TASKS):
            for _, right in rows.starting(task, post):
                unit[:, column] = right
        add("encoder.unit", passage, unit)
        if "concession" in post.thread.tasks:
            concedes = any(label.task == "concession" for label in post.labels)
            add("encoder.conceding", passage, np.full((len(passage), 1), concedes, np.float32))
        # Any unit may be a target here; in serving, only those that were found to be claims.
        if "justification" in post.thread.tasks and (pairs := candidates.within(passage, range(len(passage)))):
            add("encoder.within", pairs, rows.linked("justification", post, post.entry, pairs)[:, None])
        passage.claims = dict.fromkeys(np.flatnonzero(unit[:, 0]).tolist(), 1.0)
        for example, right in rows.later_justifications(post):
            add("encoder.later", example, right[:, None])
        for (example, attacks), (_, supports) in zip(rows.attacks(post), rows.supports(post), strict=False):
            add("encoder.answer", example, np.stack((attacks, supports), axis=1))
        for example, right in rows.stances(post):
            add("encoder.stance", example, np.eye(len(STANCES), dtype=np.float32)[right.astype(int)])
    return lesson

"""Joins lessons into the tensors of one step."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from streamer.scoring.encoder import MAX_TOKENS, Chunk, distances
from streamer.scoring.examples import Indices
from streamer.scoring.filling import filled
from streamer.training.encoder.lessons import HEADS, Lesson, Part
from streamer.training.encoder.network import Tensor

_TOKENS = 2_000


class Rows(NamedTuple):
    """One head's rows. `parts` has each example with its units numbered within the batch."""

    parts: list[Part]
    fixed: Tensor
    right: Tensor
    weight: Tensor


class Batch(NamedTuple):
    tokens: Tensor
    planes: Tensor
    marks: Tensor
    """These three are as `Network.vectors` takes them."""
    places: Tensor
    distances: Tensor
    posts: Tensor
    """Each unit's post."""
    rows: dict[str, Rows]
    vectors: Tensor | None
    """A teacher's."""


def grouped(lessons: Sequence[Lesson]) -> Iterator[list[Lesson]]:
    return filled(lessons, lambda lesson: sum(len(chunk.tokens) for chunk in lesson.chunks), _TOKENS)


def batch(lessons: list[Lesson]) -> Batch:
    sizes = [size for lesson in lessons for size in lesson.sizes]
    firsts = np.cumsum([0, *(sum(lesson.sizes) for lesson in lessons)])
    rows = {}
    for head in HEADS:
        found = [
            (Part(part.source + first, part.target + first, part.fixed, part.right), lesson.weight)
            for lesson, first in zip(lessons, firsts, strict=False)
            for part in lesson.parts.get(head, ())
        ]
        if found:
            columns = zip(
                *((part.fixed, part.right, np.full(len(part.right), weight)) for part, weight in found), strict=True
            )
            rows[head] = Rows(
                [part for part, _ in found], *(torch.from_numpy(np.concatenate(column)).float() for column in columns)
            )
    packed = _packed([chunk for lesson in lessons for chunk in lesson.chunks])
    places, blocks = (np.concatenate(each) for each in zip(*((one.places, one.blocks) for one in lessons), strict=True))
    of_units = places, distances(blocks), np.repeat(np.arange(len(sizes)), sizes)
    taught = [torch.from_numpy(lesson.vectors) for lesson in lessons if lesson.vectors is not None]
    return Batch._make((*map(torch.from_numpy, (*packed, *of_units)), rows, torch.cat(taught) if taught else None))


def _packed(chunks: list[Chunk]) -> tuple[Indices, Indices, Indices]:
    """Short chunks share a row, so that little is spent on padding."""
    firsts = np.cumsum([0, *(len(chunk.starts) for chunk in chunks)])
    planes = np.zeros((4, len(chunks), MAX_TOKENS), np.int64)
    planes[1], planes[2] = firsts[-1], -1
    marks = np.zeros(firsts[-1], np.int64)
    used: list[int] = []
    for number in sorted(range(len(chunks)), key=lambda number: -len(chunks[number].tokens)):
        tokens, starts = chunks[number]
        row = next((row for row, filled in enumerate(used) if filled + len(tokens) <= MAX_TOKENS), len(used))
        used += [0] * (row == len(used))
        positions = np.arange(len(tokens))
        units = firsts[number] + np.searchsorted(starts, positions, "right") - 1
        planes[:, row, used[row] : used[row] + len(tokens)] = tokens, units, np.full(len(tokens), number), positions
        marks[firsts[number] : firsts[number + 1]] = row * MAX_TOKENS + used[row] + np.array(starts)
        used[row] += len(tokens)
    packed = planes[:, : len(used)].copy()
    return packed[0], packed[1:], marks

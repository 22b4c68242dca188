"""Cuts a batch into groups: large enough to share the models' fixed costs, and small enough for the CPU's caches."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from streamer.scoring.filling import filled

MOST_POSTS = 64
MOST_UNITS = 1_500
MOST_CHARACTERS = 100_000
"""About as much as MOST_UNITS, for posts that have not been cut into units yet."""

T = TypeVar("T")


def groups(posts: Iterable[T], size: Callable[[T], int], full: int) -> Iterator[list[T]]:
    return filled(posts, size, full, MOST_POSTS)

"""Cuts a batch into groups: large enough to share the models' fixed costs, and small enough for the CPU's caches."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

MOST_POSTS = 64
MOST_UNITS = 1_500
MOST_CHARACTERS = 100_000
"""About as much as MOST_UNITS, for posts that have not been cut into units yet."""

T = TypeVar("T")


def groups(posts: Iterable[T], size: Callable[[T], int], full: int) -> Iterator[list[T]]:
    """A group ends with the post that brings its size to `full`. No post is drawn before its group is asked for."""
    group, total = [], 0
    for post in posts:
        group.append(post)
        total += size(post)
        if total >= full or len(group) == MOST_POSTS:
            yield group
            group, total = [], 0
    if group:
        yield group

"""Cuts a sequence into runs of about one size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def filled(items: Iterable[T], size: Callable[[T], int], full: int, most: int | None = None) -> Iterator[list[T]]:
    """A run ends with the item that brings its size to `full`, or its length to `most`.

    No item is drawn before its run is asked for.
    """
    run, total = [], 0
    for item in items:
        run.append(item)
        total += size(item)
        if total >= full or len(run) == most:
            yield run
            run, total = [], 0
    if run:
        yield run

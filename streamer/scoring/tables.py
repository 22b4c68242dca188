"""The rows of many examples, one under another, so that a feature group costs a batch little more than one post.

A row's values must not depend on what else is in its table.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from streamer.scoring.examples import Example, Floats, Indices, Matrix, Pairs, Passage, Reply
from streamer.scoring.filling import filled

E = TypeVar("E", bound=Example)

# More rows than this no longer fit the processor's cache.
_ROWS = 1500


class Table(Generic[E]):
    """Every example has at least one row."""

    def __init__(self, examples: Sequence[E]) -> None:
        self.examples = examples
        self.memo: dict[str, Matrix] = {}
        self.sizes = [len(example) for example in examples]
        self.bounds = [0, *accumulate(self.sizes)]

    def __len__(self) -> int:
        return self.bounds[-1]

    @cached_property
    def firsts(self) -> Indices:
        """The first row of each example."""
        return np.array(self.bounds[:-1], np.intp)

    @cached_property
    def owners(self) -> Indices:
        """The example of each row."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    def split(self, rows: NDArray[Any]) -> list[NDArray[Any]]:
        return [rows[start:end] for start, end in zip(self.bounds, self.bounds[1:], strict=False)]


class Units(Table[Passage]):
    @cached_property
    def vectors(self) -> Floats:
        return np.concatenate([passage.vectors for passage in self.examples])

    @cached_property
    def texts(self) -> list[str]:
        return list(chain.from_iterable(passage.texts for passage in self.examples))

    @cached_property
    def words(self) -> list[list[str]]:
        return list(chain.from_iterable(passage.words for passage in self.examples))

    @cached_property
    def blocks(self) -> Indices:
        """Numbered within each post, as are sentences."""
        return np.array([unit.block for passage in self.examples for unit in passage.units], np.intp)

    @cached_property
    def sentences(self) -> Indices:
        return np.array([unit.sentence for passage in self.examples for unit in passage.units], np.intp)


class UnitPairs(Table[Pairs]):
    """Row k joins row i[k] of `source` to row j[k] of `target`. Those have a post for each example."""

    def __init__(self, examples: Sequence[Pairs]) -> None:
        super().__init__(examples)
        self.source = self.target = Units([pairs.source for pairs in examples])
        if any(pairs.source is not pairs.target for pairs in examples):
            self.target = Units([pairs.target for pairs in examples])
        self.i: Indices = np.concatenate([pairs.i for pairs in examples]) + self.source.firsts[self.owners]
        self.j: Indices = np.concatenate([pairs.j for pairs in examples]) + self.target.firsts[self.owners]

    @cached_property
    def by_source(self) -> "Runs":
        return Runs(self.i)


class Replies(Table[Reply]):
    def __init__(self, examples: Sequence[Reply]) -> None:
        super().__init__(examples)
        self.source = Units([reply.source for reply in examples])
        self.target = Units([reply.target for reply in examples])


class Runs:
    """Neighbouring rows that have the same key."""

    def __init__(self, keys: Indices) -> None:
        opens = np.empty(len(keys), bool)
        opens[0], opens[1:] = True, keys[1:] != keys[:-1]
        self.starts: Indices = opens.nonzero()[0]
        self.numbers: Indices = opens.cumsum() - 1

    def each(self, reduction: np.ufunc, values: Floats) -> Floats:
        """For each row, the reduction over its run."""
        reduced: Floats = reduction.reduceat(values, self.starts)[self.numbers]
        return reduced


def table(examples: Sequence[Any]) -> Any:
    """Of examples that are all of one kind."""
    kinds: dict[type, type] = {Passage: Units, Pairs: UnitPairs, Reply: Replies}
    return kinds[type(examples[0])](examples)


def tables(examples: Sequence[Example]) -> Iterator[Any]:
    """The examples in order, in tables of a good size."""
    return map(table, filled(examples, len, _ROWS))

"""What feature groups and heads look at: a post's units, pairs of units, and a reply with the post that it answers."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamer.text.body import Body, shingles, words
from streamer.text.markup import readable
from streamer.text.units import Unit

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]
Matrix = Any
"""One row for each unit, pair or reply: a float32 array, or a scipy CSR array."""


class Link(NamedTuple):
    """From one unit to another, by their numbers in their posts."""

    source: int
    target: int
    score: float


@dataclass(eq=False)
class Passage:
    """One post by itself. Rows are its units."""

    body: Body
    units: list[Unit]
    vectors: Floats
    """Exactly as they are stored, so a restored post scores as a fresh one does. No columns without an encoder."""
    claims: dict[int, float] = field(default_factory=dict)
    contenders: dict[int, float] = field(default_factory=dict)
    """The claims, and the units that are claims if something justifies them. Set only while the post is first read."""
    reasons: list[Link] = field(default_factory=list)
    """Justifications of this post's own claims."""
    memo: dict[str, Matrix] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.units)

    @cached_property
    def texts(self) -> list[str]:
        return [readable(self.body.blocks[unit.block].text[unit.start : unit.end]) for unit in self.units]

    @cached_property
    def words(self) -> list[list[str]]:
        return [words(text) for text in self.texts]

    @cached_property
    def blocks(self) -> Indices:
        return np.array([unit.block for unit in self.units], np.intp)

    @cached_property
    def shingles(self) -> list[frozenset[int]]:
        return [frozenset(shingles(tokens)) for tokens in self.words]

    @property
    def title(self) -> str | None:
        blocks = self.body.blocks
        return blocks[0].text if blocks and blocks[0].field == "title" else None


@dataclass(eq=False)
class Pairs:
    """Row k asks whether unit i[k] of `source` bears on unit j[k] of `target`, which may be the same post.

    There is at least one row, and the rows of one source unit are adjacent.
    """

    source: Passage
    target: Passage
    i: Indices
    j: Indices
    apart: int = 0
    """How far back the target is: among the author's entries for a justification, and among the posts just before
    for a relation. 0 for the post itself, and for a post that is known to be answered."""
    memo: dict[str, Matrix] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.i)


@dataclass(eq=False)
class Reply:
    """A post and another author's post that it answers, both with units. One row."""

    source: Passage
    target: Passage
    returning: bool = False
    """The target is itself an answer to this author."""
    memo: dict[str, Matrix] = field(default_factory=dict)

    def __len__(self) -> int:
        return 1


Example = Passage | Pairs | Reply

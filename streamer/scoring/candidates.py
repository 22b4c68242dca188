"""Which pairs of units are worth scoring. Each rule bounds the pairs of a post by a multiple of its units."""

from collections.abc import Collection

import numpy as np

from streamer.scoring.examples import Indices, Pairs, Passage

REACH_BACK = 12
REACH_ON = 6
_MOST_CLAIMS = 48
_MOST_TARGETS = 80
_MOST_LATER_REASONS = 12


def within(passage: Passage, claims: Collection[int]) -> Pairs | None:
    """Units that might justify a claim of the same entry: those near it, and any unit for the title."""
    if len(passage) < 2 or not claims:
        return None
    targets = np.fromiter(claims, np.intp)
    offset = np.arange(len(passage))[:, None] - targets
    near = (offset <= REACH_BACK) & (offset >= -REACH_ON)
    if passage.title is not None:
        in_title = passage.blocks == 0
        near = (near | in_title[targets]) & ~in_title[:, None]
    i, j = np.nonzero(near & (offset != 0))
    return Pairs(passage, passage, i, targets[j]) if len(i) else None


def later(passage: Passage, entry: Passage, apart: int) -> Pairs | None:
    """Units that justify nothing in their own post, and might justify a claim of an earlier entry.

    Only its author can (Biran and Rambow 2011, section 3).
    """
    taken = {link.source for link in passage.reasons}
    titled = passage.title is not None
    free = (at for at, unit in enumerate(passage.units) if at not in taken and not (titled and unit.block == 0))
    repeated_title = titled and passage.title == entry.title
    claims = {at: score for at, score in entry.claims.items() if not (repeated_title and entry.units[at].block == 0)}
    return _product(passage, entry, np.fromiter(free, np.intp)[:_MOST_LATER_REASONS], _strongest(claims), apart)


def answering(passage: Passage, target: Passage, apart: int) -> Pairs | None:
    """Units that might support or attack a unit of another author's post. Of a very long post, only the claims."""
    sources = np.arange(len(passage)) if len(passage) <= _MOST_TARGETS else _strongest(passage.claims)
    targets = np.arange(len(target)) if len(target) <= _MOST_TARGETS else _strongest(target.claims)
    # A feed that repeats the thread's title on each post does not make it anyone's statement.
    if passage.title is not None:
        sources = sources[passage.blocks[sources] > 0]
        if passage.title == target.title:
            targets = targets[target.blocks[targets] > 0]
    return _product(passage, target, sources, targets, apart)


def _strongest(claims: dict[int, float]) -> Indices:
    return np.array(sorted(sorted(claims, key=claims.__getitem__, reverse=True)[:_MOST_CLAIMS]), np.intp)


def _product(source: Passage, target: Passage, i: Indices, j: Indices, apart: int) -> Pairs | None:
    if not len(i) or not len(j):
        return None
    return Pairs(source, target, i.repeat(len(j)), j[None].repeat(len(i), axis=0).ravel(), apart)

"""Where a unit stands in its post, and where two units stand towards each other."""

from math import log1p

import numpy as np

from streamer.scoring.candidates import REACH_BACK, REACH_ON
from streamer.scoring.examples import Floats, Pairs, Passage
from streamer.scoring.features.group import Groups, Models, columns
from streamer.scoring.quotations import quoted_units
from streamer.scoring.tables import UnitPairs, Units

_OFFSET_EDGES = [-3, -2, -1, 0, 2, 3, 4, 6, 9]
_OFFSETS = np.eye(len(_OFFSET_EDGES) + 1, dtype=np.float32)[
    np.digitize(np.arange(-REACH_ON, REACH_BACK + 1), _OFFSET_EDGES)
]


def place(_: Models, units: Units, __: str) -> Floats:
    return np.array([row for passage in units.examples for row in _places(passage)], np.float32)


def _places(passage: Passage) -> list[tuple[float, ...]]:
    units, count = passage.units, len(passage)
    titled = passage.title is not None
    quoting = {quotation.before for quotation in passage.body.quotations}
    size = log1p(count) / 3
    rows: list[tuple[float, ...]] = []
    opened = 0
    for at, (unit, text) in enumerate(zip(units, passage.texts, strict=True)):
        before, after = units[at - 1], units[(at + 1) % count]
        opens, closes = at == 0 or before.block != unit.block, at == count - 1 or after.block != unit.block
        opened = at if opens else opened
        rows.append(
            (
                titled and unit.block == 0,
                titled,
                at == titled,
                at == count - 1,
                at / count,
                size,
                opens,
                closes,
                opens and closes,
                log1p(at - opened),
                opens and unit.block in quoting,
                unit.block in quoting,
                at > 0 and before.sentence == unit.sentence,
                at < count - 1 and after.sentence == unit.sentence,
                log1p(len(text)) - 4,
                len(text) < 20,
                "?" in text[-3:],
                text[-1:] == ":",
            )
        )
    return rows


def offset(_: Models, pairs: UnitPairs, __: str) -> Floats:
    """Of two units in one post."""
    units, i, j = pairs.source, pairs.i, pairs.j
    steps = i - j
    paragraphs = units.blocks[i] - units.blocks[j]
    others = columns(
        len(pairs),
        units.sentences[i] == units.sentences[j],
        paragraphs == 0,
        paragraphs == 1,
        paragraphs == -1,
        np.log1p(np.abs(paragraphs)),
        np.log1p(np.abs(steps)),
    )
    return np.concatenate((_OFFSETS[np.minimum(np.maximum(steps, -REACH_ON), REACH_BACK) + REACH_ON], others), axis=1)


def claims_between(_: Models, pairs: UnitPairs, __: str) -> Floats:
    """Of two units in one post: whether other claims stand between them."""
    is_claim = np.array([at in passage.claims for passage in pairs.source.examples for at in range(len(passage))])
    passed = is_claim.cumsum()
    low, high = np.minimum(pairs.i, pairs.j), np.maximum(pairs.i, pairs.j)
    between = passed[high - 1] - passed[low]
    adjacent = between == 0
    return columns(len(pairs), adjacent & (pairs.i > pairs.j), adjacent, np.log1p(between), is_claim[pairs.i])


def quoting(_: Models, pairs: UnitPairs, __: str) -> Floats:
    """Of units in two posts: whether the source is under a quotation of the target, and how far back that is."""
    matrix = np.zeros((len(pairs), 8), np.float32)
    for example, own in zip(pairs.examples, pairs.split(matrix), strict=True):
        if example.apart:
            own[:, 4 + (example.apart > 1)] = 1
        if example.source.body.quotations:
            own[:, 7] = 1
            if quoted := quoted_units(example.source, example.target):
                own[:, :4], own[:, 6] = _under(example, quoted), 1
    return matrix


def _under(pairs: Pairs, quoted: dict[int, list[int]]) -> Floats:
    """Each block answers the last quotation above it."""
    befores = sorted(quoted)
    shares = np.zeros((len(befores) + 1, len(pairs.target)), np.float32)
    for number, block in enumerate(befores, 1):
        shares[number, quoted[block]] = len(quoted[block]) ** -0.5
    blocks = pairs.source.blocks[pairs.i]
    section = np.searchsorted(befores, blocks, "right")
    directly = np.array([-1, *befores])[section] == blocks
    share = shares[section, pairs.j]
    return columns(len(pairs), share, share * directly, section > 0, directly)


GROUPS: Groups = {"place": place, "offset": offset, "claims_between": claims_between, "quoting": quoting}

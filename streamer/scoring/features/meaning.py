"""The encoder's vectors."""

import numpy as np

from streamer.scoring.examples import Floats
from streamer.scoring.features.group import Groups, Models, shifted
from streamer.scoring.tables import Replies, UnitPairs, Units


def vector(_: Models, units: Units, __: str) -> Floats:
    return units.vectors


def neighbours(_: Models, units: Units, __: str) -> Floats:
    """The vectors of the units before and after, which may lie in another chunk."""
    return np.concatenate((shifted(units, units.vectors, -1), shifted(units, units.vectors, 1)), axis=1)


def product(_: Models, pairs: UnitPairs, __: str) -> Floats:
    products = pairs.source.vectors.take(pairs.i, axis=0)
    products *= pairs.target.vectors.take(pairs.j, axis=0)
    return products


def gist(_: Models, replies: Replies, __: str) -> Floats:
    """How the reply opens, its mean, the mean of the post that it answers, and the product of the means."""
    mean, answered = _means(replies.source), _means(replies.target)
    return np.concatenate((replies.source.vectors[replies.source.firsts], mean, answered, mean * answered), axis=1)


def _means(units: Units) -> Floats:
    sums: Floats = np.add.reduceat(units.vectors, units.firsts)
    sums /= np.array(units.sizes, np.float32)[:, None]
    return sums


GROUPS: Groups = {"vector": vector, "neighbours": neighbours, "product": product, "gist": gist}

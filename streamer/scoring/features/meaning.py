"""The encoder's vectors."""

import numpy as np

from streamer.scoring.examples import Floats, Pairs, Passage, Reply
from streamer.scoring.features.group import Groups, Models


def vector(_: Models, passage: Passage, __: str) -> Floats:
    return passage.vectors


def neighbours(_: Models, passage: Passage, __: str) -> Floats:
    """The vectors of the units before and after, which may lie in another chunk."""
    vectors = passage.vectors
    width = vectors.shape[1]
    around = np.zeros((len(vectors), 2 * width), np.float32)
    around[1:, :width], around[:-1, width:] = vectors[:-1], vectors[1:]
    return around


def product(_: Models, pairs: Pairs, __: str) -> Floats:
    return pairs.source.vectors[pairs.i] * pairs.target.vectors[pairs.j]


def gist(_: Models, reply: Reply, __: str) -> Floats:
    """How the reply opens, its mean, the mean of the post that it answers, and the product of the means."""
    source, target = reply.source.vectors, reply.target.vectors
    mean, answered = source.sum(axis=0) / len(source), target.sum(axis=0) / len(target)
    return np.concatenate((source[0], mean, answered, mean * answered))[None]


GROUPS: Groups = {"vector": vector, "neighbours": neighbours, "product": product, "gist": gist}

"""A reply as a whole, beside the post that it answers."""

from math import log1p

import numpy as np

from streamer.scoring.examples import Floats, Reply
from streamer.scoring.features.group import Groups, Models


def exchange(_: Models, reply: Reply, __: str) -> Floats:
    source, target = reply.source, reply.target
    questions = sum("?" in text[-3:] for text in source.texts) / len(source)
    return np.array([[log1p(len(source)), log1p(len(target)), questions, bool(source.body.quotations)]], np.float32)


def turn(_: Models, reply: Reply, __: str) -> Floats:
    return np.array([[reply.returning, reply.target.title is not None]], np.float32)


GROUPS: Groups = {"exchange": exchange, "turn": turn}

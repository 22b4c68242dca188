"""A reply as a whole, beside the post that it answers."""

from math import log1p

import numpy as np

from streamer.scoring.examples import Floats, Reply
from streamer.scoring.features.group import Groups, Models
from streamer.scoring.tables import Replies


def exchange(_: Models, replies: Replies, __: str) -> Floats:
    return np.array(list(map(_exchange, replies.examples)), np.float32)


def _exchange(reply: Reply) -> tuple[float, ...]:
    source, target = reply.source, reply.target
    questions = sum("?" in text[-3:] for text in source.texts) / len(source)
    return log1p(len(source)), log1p(len(target)), questions, bool(source.body.quotations)


def turn(_: Models, replies: Replies, __: str) -> Floats:
    return np.array([(reply.returning, reply.target.title is not None) for reply in replies.examples], np.float32)


GROUPS: Groups = {"exchange": exchange, "turn": turn}

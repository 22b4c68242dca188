"""A reply as a whole, beside the post that it answers."""

from math import log1p

import numpy as np

from streamer.scoring.examples import Floats, Reply
from streamer.scoring.features.group import Groups, Models
from streamer.scoring.features.lexical import stems


def exchange(_: Models, reply: Reply, __: str) -> Floats:
    source, target = reply.source, reply.target
    questions = sum("?" in text[-3:] for text in source.texts) / len(source)
    return np.array([[log1p(len(source)), log1p(len(target)), questions, bool(source.body.quotations)]], np.float32)


def turn(_: Models, reply: Reply, __: str) -> Floats:
    return np.array([[reply.returning, reply.target.title is not None]], np.float32)


def interplay(models: Models, reply: Reply, _: str) -> Floats:
    """How the reply's content words meet those of the post that it answers (Tan et al. 2016, section 4)."""
    own, theirs = (set().union(*stems(models, passage)) for passage in (reply.source, reply.target))
    shared = len(own & theirs)
    return np.array([[log1p(len(own) - shared), log1p(shared), shared / (len(own) + 1)]], np.float32)


GROUPS: Groups = {"exchange": exchange, "turn": turn, "interplay": interplay}

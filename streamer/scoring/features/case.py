"""The case that a reply makes, with its padding left out."""

import re
from itertools import groupby
from math import log1p

import numpy as np

from streamer.scoring.examples import Floats, Passage, Reply
from streamer.scoring.features.group import Groups, Models
from streamer.scoring.features.lexical import stems
from streamer.scoring.head import sigmoid
from streamer.scoring.tables import Replies

COMMON_STEMS = "common_stems.json"
_LEAST_ARGUED = 0.25
_LINK = re.compile(r"https?://[^\s)]+")


def case(models: Models, replies: Replies, head: str) -> Floats:
    """How many content words, paragraphs and sources the reply brings, and how many of those words the post that it
    answers has already (Tan et al. 2016, section 4). Last, the shares of its text that repeat, and that are idle.

    `head` gives each unit's logits of being a claim and a reason.
    """
    units, argued = replies.source, np.ones(len(replies.source), bool)
    if head:
        argued = sigmoid(models.features(f"head:{head}", units)[:, :2]).sum(axis=1) >= _LEAST_ARGUED
    each = zip(replies.examples, units.split(argued), strict=True)
    return np.array([_case(models, reply, own.tolist()) for reply, own in each], np.float32)


def _case(models: Models, reply: Reply, argued: list[bool]) -> list[float]:
    passage, own = reply.source, stems(models, reply.source)
    theirs = set().union(*stems(models, reply.target))
    fresh = list({tuple(tokens): at for at, tokens in reversed(list(enumerate(passage.words)))}.values())
    arguing = [at for at in sorted(fresh) if argued[at]]
    kept = _tied(passage, arguing, own, theirs, models.resource(COMMON_STEMS, frozenset))
    said = set().union(*(own[at] for at in kept))
    blocks = {passage.units[at].block for at in kept}
    links = {link for block in passage.body.blocks for link in _LINK.findall(block.text)}
    whole, once, counted = (sum(len(passage.words[at]) for at in units) + 1 for units in (range(len(own)), fresh, kept))
    counts = len(said), len(blocks), len(links), len(said & theirs)
    return [*map(log1p, counts), 1 - once / whole, 1 - counted / once]


def _tied(
    passage: Passage, units: list[int], own: list[set[str]], theirs: set[str], common: frozenset[str]
) -> list[int]:
    """Those in paragraphs that share uncommon words with the answered post, or with a paragraph before that does."""
    kept: list[int] = []
    known = theirs - common
    for _, group in groupby(units, lambda at: passage.units[at].block):
        paragraph = list(group)
        uncommon = set().union(*(own[at] for at in paragraph)) - common
        if not kept or uncommon & known:
            kept += paragraph
            known |= uncommon
    return kept


GROUPS: Groups = {"case": case}

"""Fits and measures the strength of a reply, on pairs of replies of which one won a delta."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from msgspec import structs
from sklearn.linear_model import LogisticRegression

from streamer.scoring.examples import Floats
from streamer.scoring.head import Head
from streamer.scoring.scorer import Scorer
from streamer.training.corpora.cmv_pairs import LOSER, WINNER
from streamer.training.evaluation import signals_of
from streamer.training.labels import LabelledThread
from streamer.training.linear import stacked
from streamer.training.preparation import prepare

# The last two columns of `case`, repeated and idle text. Real pairs hold no padding to learn their cost from.
_PADDING = np.array([-3.0, -0.5], np.float32)
# A logistic curve of this slope is close to the normal distribution function.
_SLOPE = 1.702


def sides(pairs: Sequence[LabelledThread], scorer: Scorer, group: str) -> dict[int, Floats]:
    """By the pair's place: the winner's and the loser's features, where both replies have words of their own."""
    found: dict[int, list[Floats]] = defaultdict(list)
    places = {id(thread): number for number, thread in enumerate(pairs)}
    posts = [post for post in prepare(pairs, scorer) if post.context.answered]
    features = stacked(scorer.pack, [group], [post.context.reply(0) for post in posts])[group]
    for post, own in zip(posts, features, strict=True):
        found[places[id(post.thread)]].append(own)
    return {number: np.array(both) for number, both in found.items() if len(both) == 2}


def fitted(features: Sequence[Floats], group: str) -> Head:
    """Ranks each pair's winner higher. Scaled so that a score is about the share of replies that are weaker."""
    both = np.array(features)
    leads = (both[:, 0] - both[:, 1])[:, : -len(_PADDING)]
    ranker = LogisticRegression(C=0.1, fit_intercept=False).fit(
        np.vstack((leads, -leads)), np.repeat([1, 0], len(leads))
    )
    weights = np.concatenate((ranker.coef_[0], _PADDING))
    strengths = both.reshape(-1, len(weights)) @ weights
    scale = _SLOPE / strengths.std()
    return Head(
        {group: (weights * scale)[:, None].astype(np.float32)}, np.array([-strengths.mean() * scale], np.float32)
    )


def published(pairs: Sequence[LabelledThread], scorer: Scorer) -> Floats:
    """The winner's and the loser's scores, end to end. A reply with no signal has 0."""
    scores = [
        {signal.post_id: signal.score for signal in signals if signal.type == "persuasion"}
        for signals in signals_of(pairs, scorer)
    ]
    return np.array([[found.get(WINNER, 0), found.get(LOSER, 0)] for found in scores], np.float32)


def padded(pairs: Sequence[LabelledThread], padding: Callable[[int], str]) -> list[LabelledThread]:
    """Each pair's winner again, as the loser the same reply with the padding for its place."""
    return [
        replace(
            pair, events=[*pair.events[:2], structs.replace(pair.events[2], text=pair.events[1].text + padding(number))]
        )
        for number, pair in enumerate(pairs)
    ]

"""Fits the weights of influence's parts to who won a delta, and measures how well they rank a thread's winners."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from streamer.scoring.scorer import Scorer
from streamer.text.body import words
from streamer.threads.influence import PARTS
from streamer.training.evaluation import signals_of
from streamer.training.labels import LabelledThread

Scores = Mapping[str | None, float]

# Every part counts for something, so that authors whom the outcomes cannot tell apart are still ranked by conduct.
_LEAST_WEIGHT = 0.05


class Excerpt(NamedTuple):
    thread: LabelledThread
    won: Mapping[str, bool]
    """For the authors of whom it is known."""
    sample: int
    """Samples hold winners at different rates, which no part should be credited with."""


def fitted(excerpts: Sequence[Excerpt], scorer: Scorer) -> dict[str, float]:
    """The weights under which these authors' outcomes are most likely."""
    known = [
        ([signal.parts[part] for part in PARTS], excerpt.won[signal.author], excerpt.sample)
        for signals, excerpt in zip(signals_of([excerpt.thread for excerpt in excerpts], scorer), excerpts, strict=True)
        for signal in signals
        if signal.parts and signal.author and signal.author in excerpt.won
    ]
    parts, winners, samples = (np.array(column) for column in zip(*known, strict=True))
    evidence = np.hstack((np.log1p(parts), np.eye(samples.max() + 1)[samples]))

    def surprise(weights: np.ndarray) -> float:
        rate = evidence @ weights
        return float(np.where(winners, -np.log(-np.expm1(-rate)), rate).mean())

    count = evidence.shape[1]
    best = minimize(surprise, np.full(count, 0.2), bounds=[(_LEAST_WEIGHT, None)] * count)
    return {part: round(float(weight), 3) for part, weight in zip(PARTS, best.x, strict=False)}


def before_any_concession(thread: LabelledThread) -> LabelledThread:
    givers = {label.span.post_id for label in thread.labels}
    first = next(number for number, event in enumerate(thread.events) if event.post_id in givers)
    return replace(thread, events=thread.events[:first])


def rankings(threads: Sequence[LabelledThread], scorer: Scorer) -> dict[str, list[float]]:
    """For influence and for each plain ranking: the reciprocal rank of each thread's best-placed winner."""
    found: dict[str, list[float]] = {"influence": [], "most posts": [], "most words": [], "latest poster": []}
    for thread, signals in zip(threads, signals_of(threads, scorer), strict=True):
        written: Counter[str | None] = Counter()
        for event in thread.events:
            written[event.author] += len(words(event.text))
        scores: list[Scores] = [
            {signal.author: signal.score or 0 for signal in signals if signal.type == "influence"},
            Counter(event.author for event in thread.events),
            written,
            {event.author: number for number, event in enumerate(thread.events)},
        ]
        for ranks, score in zip(found.values(), scores, strict=True):
            ranks.append(reciprocal_rank(thread, score))
    return found


def reciprocal_rank(thread: LabelledThread, scores: Scores) -> float:
    """Its mean over all the orders of tied authors. The opener and deleted accounts are not ranked."""
    ranked = {event.author: scores.get(event.author, 0) for event in thread.events}
    ranked = {author: score for author, score in ranked.items() if author not in (None, thread.events[0].author)}
    winners = [
        ranked[author] for author in {label.target.author for label in thread.labels if label.target} & ranked.keys()
    ]
    if not winners:
        return 0.0
    ahead, tied = sum(score > max(winners) for score in ranked.values()), list(ranked.values()).count(max(winners))
    mean, none_yet = 0.0, 1.0
    for place in range(tied):
        chance = min(winners.count(max(winners)) / (tied - place), 1)
        mean, none_yet = mean + none_yet * chance / (ahead + place + 1), none_yet * (1 - chance)
    return mean

"""The feature's figures, through the code that serves it."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from streamer.config.entailment import Entailment, Hypothesis
from streamer.entailment import loading, reading
from streamer.entailment.asking import Inquiry
from streamer.entailment.judge import Judge
from streamer.entailment.watching import Watcher
from streamer.events import Event
from streamer.pipeline import Engine
from streamer.replay import replay
from streamer.signals import Signal, fold
from streamer.training.corpora import cmv_whole, conversation_entailment
from streamer.training.entailment import examples, forums
from streamer.training.tables import table, with_interval

_TIMED_POSTS = 400
_SETTINGS = Entailment()


def pairs(corpora: Path, judge: Judge, engine: Engine) -> str:
    """Accuracy of `streamer ask` on the test pairs, which are given with their speakers' names and no type."""
    test = conversation_entailment.read(corpora, "test")
    large = loading.large_judge(_SETTINGS)
    answers = [
        Inquiry(judge, large, reading.read(pair.events, engine), pair.hypothesis).answer(_SETTINGS.threshold)
        for pair in tqdm(test, desc="pairs")
    ]
    rows = []
    for kind in ("all", *conversation_entailment.TYPES):
        chosen = [(pair, answer) for pair, answer in zip(test, answers, strict=True) if kind in ("all", pair.type)]
        counts = Counter(pair.conversation for pair, _ in chosen)
        right = Counter(pair.conversation for pair, answer in chosen if answer.entailed == pair.entailed)
        tallies = np.array([(right[name], count) for name, count in counts.items()], float)
        always = np.mean([pair.entailed for pair, _ in chosen])
        typed = np.mean([answer.label == pair.type for pair, answer in chosen])
        accuracy = with_interval(tallies, lambda sums: float(sums[0] / sums[1]))
        rows.append((kind, len(chosen), accuracy, f"{always:.3f}", f"{typed:.3f}"))
    return table(("type", "pairs", "accuracy", "always yes", "`label` right"), rows)


def precision(corpora: Path, judge: Judge, engine: Engine) -> str:
    """Of the signals on the test threads. One that has no label counts as wrong."""
    labelled, rows = forums.verdicts(), []
    for site, events, hypotheses in forums.samples(corpora, "test"):
        signals = found(events, replace(engine, entailer=Watcher(judge, hypotheses, _SETTINGS)))
        for hypothesis in hypotheses:
            places = [
                forums.Place(signal.thread_id or "", signal.post_id or "", hypothesis.name)
                for signal in signals
                if signal.hypothesis == hypothesis.name
            ]
            verdicts = [labelled[place][1] for place in places if place in labelled]
            rows.append((site, len(events), hypothesis.text, len(places), sum(verdicts), len(places) - len(verdicts)))
    return table(("site", "posts", "hypothesis", "signals", "right", "not labelled"), rows)


def found(events: Sequence[Event], engine: Engine) -> list[Signal]:
    signals = fold(replay(tqdm(events, desc="posts", leave=False), engine))
    return [signal for signal in signals.values() if signal.type == "entailment"]


def cost(corpora: Path, judge: Judge, engine: Engine) -> str:
    """Posts a second of processor time, with no hypotheses and with five."""
    general = tuple(Hypothesis(group.text, group.text) for group in examples.read().statements[:5])
    reddit = [event for thread in cmv_whole.read(corpora) for event in thread.events]
    runs = [("Change My View", "general", reddit, general)]
    for site, events, hypotheses in forums.samples(corpora, "test"):
        runs += [(site, "general", events, general), (site, "on the threads' subjects", events, hypotheses)]
    rows = []
    for site, kind, events, hypotheses in runs:
        # A judge remembers its answers, so each run takes a new one.
        watching = replace(engine, entailer=Watcher(loading.judge(_SETTINGS), hypotheses, _SETTINGS))
        without, watched = (_rate(events[:_TIMED_POSTS], timed) for timed in (engine, watching))
        rows.append((site, kind, f"{without:.0f}", f"{watched:.0f}", f"{watched / without:.0%}"))
    return table(("posts", "five hypotheses", "posts a second without", "with", "kept"), rows)


def _rate(events: Sequence[Event], engine: Engine) -> float:
    started = time.process_time()
    found(events, engine)
    return len(events) / (time.process_time() - started)

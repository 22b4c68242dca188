"""Every quality figure of a shipped pack, from the raw corpora."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from streamer.scoring.scorer import Scorer
from streamer.text.body import words
from streamer.training import building, datasets, influence, persuasion, tables
from streamer.training.corpora import cmv_whole
from streamer.training.crossvalidation import FOLDS, crossvalidate, fitted
from streamer.training.evaluation import evaluate, signals_of
from streamer.training.labels import LabelledThread
from streamer.training.recipe import Recipe

_LIKE_LENGTH = 1.25
_PADDED = 200
_FILLER = (
    "Sorry if this rambles a bit. I have been meaning to write it down for a while now. "
    "Anyhow, make of it what you will, and thanks for hearing me out. Have a good evening, everyone."
)
_LATIN = "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut labore."


def sections(recipe: Recipe, corpora: Path, plot: Path | None) -> Iterator[str]:
    """Markdown, a section at a time."""
    forums, whole = datasets.crossvalidated(corpora), cmv_whole.read(corpora)
    results = crossvalidate(recipe, forums)
    if plot:
        from streamer.training.plot import draw_reliability

        draw_reliability(results["cmv-modes"], plot)
    for name, threads in forums.items():
        yield f"## {name}, {FOLDS} folds by thread\n\n{tables.quality(results[name])}"
        unseen = evaluate(threads, fitted(recipe, chain(*(forums[other] for other in forums if other != name))))
        yield f"## {name}, left out of the fitting altogether\n\n{tables.quality(unseen)}"
    scorer = building.build(recipe, datasets.without(list(chain(*forums.values())), whole), corpora)
    for name, threads in (datasets.held_out(corpora) | {"cmv-whole-threads": whole}).items():
        yield f"## {name}, held out\n\n{tables.quality(evaluate(threads, scorer))}"
    yield _addressees(whole, scorer)
    yield _influence(whole, scorer)
    yield _persuasion(datasets.pairs(corpora), scorer, building.case_group(recipe))


def _mean(values: Sequence[float], groups: Sequence[str] | None = None) -> str:
    """With an interval over groups, where values share them."""
    numbers = np.arange(len(values)) if groups is None else np.unique(groups, return_inverse=True)[1]
    return tables.with_interval(
        np.stack((np.bincount(numbers, values), np.bincount(numbers)), 1), lambda sums: sums[0] / sums[1]
    )


def _addressees(threads: list[LabelledThread], scorer: Scorer) -> str:
    right = [
        signal.target is not None and label.target is not None and signal.target.post_id == label.target.post_id
        for thread, signals in zip(threads, signals_of(threads, scorer), strict=True)
        for signal in signals
        for label in thread.labels
        if signal.type == "concession" and signal.post_id == label.span.post_id
    ]
    return (
        f"The target is the winning comment in {sum(right)} of the {len(right)} delta-giving replies that were found.\n"
    )


def _influence(threads: list[LabelledThread], scorer: Scorer) -> str:
    detected = influence.rankings(threads, scorer)
    predicted = influence.rankings([influence.before_any_concession(thread) for thread in threads], scorer)
    rows = [(name, _mean(detected[name]), _mean(predicted[name])) for name in detected]
    header = ("ranking", "whole thread", "cut before the first concession")
    return f"## Influence: mean reciprocal rank of the best-placed delta winner\n\n{tables.table(header, rows)}"


def _persuasion(pairs: list[LabelledThread], scorer: Scorer, group: str) -> str:
    features = persuasion.sides(pairs, scorer, group)
    folds = np.array([datasets.bucket(pair.group, FOLDS) for pair in pairs])
    scores = np.zeros((len(pairs), 2), np.float32)
    for fold in range(FOLDS):
        scorer.pack.heads["persuasion"] = persuasion.fitted(
            [both for at, both in features.items() if folds[at] != fold], group
        )
        scores[folds == fold] = persuasion.published([pairs[at] for at in np.flatnonzero(folds == fold)], scorer)
    lengths = np.array([[len(words(event.text)) + 1 for event in pair.events[1:]] for pair in pairs])
    groups, alike = np.array([pair.group for pair in pairs]), lengths.max(1) < _LIKE_LENGTH * lengths.min(1)
    wins = [(np.sign(both[:, 0] - both[:, 1]) + 1) / 2 for both in (lengths, scores)]
    rows = [
        (name, chosen.sum(), *(_mean(won[chosen], list(groups[chosen])) for won in wins))
        for name, chosen in (("all", np.ones(len(pairs), bool)), ("of like length", alike))
    ]
    paddings = {
        "the reply again": lambda at: "\n\n" + pairs[at].events[1].text,
        "four sentences of small talk": lambda _: "\n\n" + _FILLER,
        "the same, in the last paragraph": lambda _: " " + _FILLER,
        "lorem ipsum": lambda _: "\n\n" + _LATIN,
        "80 words of another thread's argument": lambda at: (
            "\n\n" + " ".join(pairs[-1 - at].events[0].text.split()[:80])
        ),
    }
    changes = {
        name: np.diff(persuasion.published(persuasion.padded(pairs[:_PADDED], padding), scorer))
        for name, padding in paddings.items()
    }
    padded = [(name, f"{(change > 0.01).mean():.0%}", f"{change.mean():+.3f}") for name, change in changes.items()]
    return (
        f"## Persuasion: share of pairs in which the winner scores higher, {FOLDS} folds by opening post\n\n"
        f"{tables.table(('pairs', 'count', 'longer reply', 'persuasion'), rows)}\n"
        f"{tables.table((f'added to {_PADDED} replies', 'scores that rose by over 0.01', 'mean change'), padded)}"
    )

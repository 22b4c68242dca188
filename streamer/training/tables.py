"""Results as Markdown tables, each figure with its spread and beside its baseline."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from streamer.scoring.bearings import STANCES
from streamer.training.evaluation import Guess, Results
from streamer.training.measures import Tally, total

_RESAMPLES = 2000
_BINS = 10


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join("| " + " | ".join(map(str, row)) + " |\n" for row in (header, ["---"] * len(header), *rows))


def with_interval(by_thread: NDArray[np.float64], figure: Callable[[NDArray[np.float64]], float]) -> str:
    """A figure of the rows' sum, with its 95% bootstrap interval over rows."""
    draws = np.random.default_rng(0).multinomial(len(by_thread), [1 / len(by_thread)] * len(by_thread), _RESAMPLES)
    low, high = np.percentile([figure(sums) for sums in draws @ by_thread], [2.5, 97.5])
    return f"{figure(by_thread.sum(axis=0)):.3f} ({low:.2f} to {high:.2f})"


def mean_f1(sums: NDArray[np.float64]) -> float:
    """Of one tally, or of several side by side."""
    return float(np.mean([Tally(*counts).f1 for counts in sums.reshape(-1, 3)]))


def reliability(guesses: Sequence[Guess]) -> list[tuple[float, float, int]]:
    """For each tenth of the score range that has any: the mean score, the share that is right, and the count."""
    scores, right = np.array(guesses, float).reshape(-1, 2).T
    bins = np.minimum(scores * _BINS, _BINS - 1).astype(int)
    return [(scores[bins == at].mean(), right[bins == at].mean(), int((bins == at).sum())) for at in np.unique(bins)]


def calibration_error(guesses: Sequence[Guess]) -> float:
    return sum(abs(score - right) * count for score, right, count in reliability(guesses)) / max(len(guesses), 1)


def quality(results: Results) -> str:
    rows = []
    reported = {task: [task] for task in results.tallies if task not in STANCES}
    reported |= {"stance (macro-F1)": list(STANCES)} if STANCES[0] in results.tallies else {}
    for name, tasks in reported.items():
        ours, plain = (
            np.hstack([np.array(list(tallies[task].values()), float) for task in tasks])
            for tallies in (results.tallies, results.baselines)
        )
        whole = total(tally for task in tasks for tally in results.tallies[task].values())
        guesses = [guess for task in tasks for guess in results.guesses[task]]
        baseline = mean_f1(plain.sum(axis=0))
        rows.append(
            (
                name,
                whole.labelled,
                f"{baseline:.3f}" if plain[:, 1::3].any() else "",
                with_interval(ours, mean_f1),
                f"{whole.recall:.2f}",
                *(_precision(guesses, least) for least in (0, 0.5, 0.8)),
                f"{calibration_error(guesses):.3f}",
            )
        )
    header = (
        "task",
        "labelled",
        "baseline F1",
        "F1 (95% interval)",
        "recall",
        "precision (signals)",
        "at 0.5",
        "at 0.8",
        "calibration error",
    )
    return table(header, rows)


def _precision(guesses: Sequence[Guess], least: float) -> str:
    right = [guess.right for guess in guesses if guess.score >= least]
    return f"{np.mean(right):.2f} ({len(right)})" if right else "none"

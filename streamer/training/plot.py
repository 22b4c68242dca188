"""Draws how often signals of each score are right."""

from pathlib import Path

from matplotlib.figure import Figure

from streamer.training.evaluation import Results
from streamer.training.labels import ARGUMENT_TASKS
from streamer.training.tables import reliability

_LEAST_SIGNALS = 15


def draw_reliability(results: Results, path: Path) -> None:
    figure = Figure(figsize=(5, 4.6), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="grey", linewidth=0.8)
    for task in ARGUMENT_TASKS:
        bins = [found for found in reliability(results.guesses[task]) if found[2] >= _LEAST_SIGNALS]
        axes.plot([score for score, _, _ in bins], [right for _, right, _ in bins], marker="o", label=task)
    axes.set(
        xlabel=f"mean score, by tenths with {_LEAST_SIGNALS} signals or more",
        ylabel="share that is right",
        xlim=(0, 1),
        ylim=(0, 1),
    )
    axes.legend()
    figure.savefig(path, dpi=90)

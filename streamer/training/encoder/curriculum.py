"""What the shipped encoder is fine-tuned on. cmv-modes is not among it, so one encoder serves every fold."""

from dataclasses import replace
from pathlib import Path

from streamer.training import datasets
from streamer.training.corpora import cdcp, written
from streamer.training.labels import LabelledThread


def arguments(corpora: Path) -> list[LabelledThread]:
    labelled = datasets.for_encoder(datasets.model_labelled_threads(corpora))
    # cdcp marks fewer reasons than the forum labels do, and no claims as such.
    comments = [replace(thread, tasks=("justification",), weight=0.3) for thread in cdcp.read(corpora, "train")]
    return labelled + comments + datasets.cut_in_two(labelled, 0.25)


def replies(corpora: Path) -> list[LabelledThread]:
    """Stances, and single posts by people who go on to give a delta: the one that does, and those that do not yet."""
    givers = [
        replace(thread, events=[event for event in thread.events[1:] if event.author == thread.events[-1].author][-2:])
        for thread in datasets.for_encoder(datasets.chains(corpora))
    ]
    return datasets.for_encoder(datasets.stances(corpora)) + givers + written.read() * 4

"""What the shipped encoder is fine-tuned on. Neither cross-validated corpus is in it, so one serves every fold."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from msgspec import structs

from streamer.events import Event
from streamer.signals import Span
from streamer.training import datasets
from streamer.training.corpora import cdcp, cmv_branches, cmv_chains, iac, written
from streamer.training.labels import ARGUMENT_TASKS, Label, LabelledThread

_WINDOW = 5
_MOST_CHARACTERS = 5000


def threads(corpora: Path) -> list[LabelledThread]:
    labelled = datasets.for_encoder(datasets.model_labelled_threads(corpora))
    # Those mark fewer reasons than the forum labels do, and no claims as such.
    comments = [replace(thread, tasks=("justification",), weight=0.3) for thread in cdcp.read(corpora, "train")]
    spoken = [replace(thread, weight=0.5) for thread in datasets.for_encoder(datasets.spoken(corpora))]
    return [
        *_with_stances(labelled, datasets.for_encoder(datasets.stances(corpora))),
        *comments,
        *spoken,
        *datasets.cut_in_two(labelled, 0.1),
        *_givers(corpora),
        *written.read() * 4,
    ]


def unlabelled(corpora: Path) -> list[LabelledThread]:
    """Excerpts with no post in common, for a teacher to label. Those of 4forums are flat."""
    said = {event.text for thread in datasets.model_labelled_threads(corpora) for event in thread.events}
    found = []
    for thread in datasets.for_encoder(
        datasets.untested(cmv_chains.read(corpora) + cmv_branches.read(corpora), corpora)
    ):
        if events := [event for event in thread.events if event.text not in said]:
            said.update(event.text for event in events)
            found.append(_to_label(thread.group, events))
    for thread in datasets.for_encoder(iac.read(corpora)):
        for first in range(0, len(thread.events), 2 * _WINDOW):
            events = [structs.replace(event, parent_id=None) for event in thread.events[first : first + _WINDOW]]
            if sum(len(event.text) for event in events) < _MOST_CHARACTERS:
                found.append(_to_label(thread.group, events))
    return found


def _to_label(group: str, events: list[Event]) -> LabelledThread:
    """A reply has a row for its stance only if it has a label. The teacher replaces these."""
    stances = [
        Label("stance", Span(reply.post_id, None), Span(answered.post_id, None), "neutral")
        for answered, reply in pairwise(events)
    ]
    return LabelledThread(group, events, stances, (*ARGUMENT_TASKS, "stance", "concession"))


def _with_stances(labelled: list[LabelledThread], stances: list[LabelledThread]) -> list[LabelledThread]:
    """A pair that has both kinds of label is read once."""
    left = {thread.events[0].thread_id: thread for thread in stances}
    joined = []
    for thread in labelled:
        same = left.pop(thread.events[0].thread_id.partition("#")[0], None)
        joined.append(replace(thread, labels=thread.labels + same.labels) if same else thread)
    return [*joined, *left.values()]


def _givers(corpora: Path) -> list[LabelledThread]:
    """Single posts by people who go on to give a delta: the one that does, and one that does not yet."""
    return [
        replace(thread, events=[event for event in thread.events[1:] if event.author == thread.events[-1].author][-2:])
        for thread in datasets.for_encoder(datasets.chains(corpora))
    ]

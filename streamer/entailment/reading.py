"""Threads as they finally stand, for questions about all of them at once."""

import time
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from sys import maxsize
from tempfile import TemporaryDirectory

from streamer.entailment.statements import Statement, statements
from streamer.events import Event
from streamer.pipeline import Engine, Pipeline
from streamer.threads.context import Contexts
from streamer.threads.entries import Entries, Entry
from streamer.threads.store import Store

_BATCH = 100


@dataclass(eq=False)
class Turn:
    entry: Entry
    said: list[Statement]
    answered: "Turn | None" = None


def read(events: Iterable[Event], engine: Engine) -> list[Turn]:
    """Posts in thread order. The pipeline settles edits, deletions and opt-outs, as it does for signals."""
    with TemporaryDirectory(prefix="streamer-") as folder, closing(Store(Path(folder) / "state.db")) as store:
        pipeline, waiting = Pipeline(engine, store), iter(events)
        thread_ids: dict[str, None] = {}
        while batch := list(islice(waiting, _BATCH)):
            outcomes = pipeline.apply_all(batch, time.time())
            thread_ids |= dict.fromkeys(event.thread_id for event in batch)
            while "forgotten" in outcomes and pipeline.busy:
                pipeline.settle()
        entries = Entries(store, engine.scorer)
        contexts = Contexts(store, entries, window=0)
        found = [
            contexts.of(entry)
            for thread_id in thread_ids
            for entry in entries.many(thread_id, store.after(thread_id, b"", maxsize))
        ]
    turns = {
        (context.entry.thread_id, context.entry.post_id): Turn(
            context.entry, statements(context.entry.passage, titled=not context.repeats_title)
        )
        for context in found
    }
    for context, turn in zip(found, turns.values(), strict=True):
        if context.answered:
            turn.answered = turns[context.entry.thread_id, context.answered[0].post_id]
    return list(turns.values())

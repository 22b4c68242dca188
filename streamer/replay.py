"""The engine with no broker: events in, signals out, with the state in a temporary file."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from streamer.events import Event
from streamer.pipeline import Engine, Outcome, Pipeline
from streamer.signals import Signal
from streamer.threads.store import Store


def replay(
    events: Iterable[Event], engine: Engine, batch: int = 25, outcomes: Counter[Outcome] | None = None
) -> Iterator[Signal]:
    """The signals that the daemon would publish. `batch` changes only which passing states are seen."""
    outcomes = Counter() if outcomes is None else outcomes
    waiting = iter(events)
    with TemporaryDirectory(prefix="streamer-") as folder, closing(Store(Path(folder) / "state.db")) as store:
        pipeline = Pipeline(engine, store)
        while True:
            applied = [pipeline.apply(event, time.time()) for event in islice(waiting, batch)]
            if not applied and not pipeline.busy:
                return
            outcomes.update(applied)
            yield from pipeline.settle()
            store.drain()
            store.commit(0)

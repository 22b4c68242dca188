"""One pipeline with its temporary store: what a partition is to the daemon."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from streamer.events import Event
from streamer.pipeline import Engine, Outcome, Pipeline
from streamer.signals import Signal
from streamer.threads.entries import Recent
from streamer.threads.store import Store

SMALL_BATCH = 25


class Lane:
    def __init__(self, engine: Engine, path: Path, recent: Recent | None = None) -> None:
        self._store = Store(path)
        self._pipeline = Pipeline(engine, self._store, recent)

    @property
    def busy(self) -> bool:
        """Chores remain: call `step` again, with or without events."""
        return self._pipeline.busy

    def step(self, events: Sequence[Event], now: float) -> tuple[list[Outcome], list[Signal]]:
        outcomes, signals = self._pipeline.apply_all(events, now), self._pipeline.settle()
        self._store.drain()
        self._store.commit(0)
        return outcomes, signals

    def close(self) -> None:
        self._store.close()


def replay(
    events: Iterable[Event], engine: Engine, batch: int = SMALL_BATCH, outcomes: Counter[Outcome] | None = None
) -> Iterator[Signal]:
    """What the daemon would publish, made in this process. `batch` changes only which passing states are seen."""
    outcomes = Counter() if outcomes is None else outcomes
    waiting = iter(events)
    with TemporaryDirectory(prefix="streamer-") as folder, closing(Lane(engine, Path(folder, "state.db"))) as lane:
        while (taken := list(islice(waiting, batch))) or lane.busy:
            applied, signals = lane.step(taken, time.time())
            outcomes.update(applied)
            yield from signals

"""Replays on as many cores as pay."""

import sys
from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from streamer.events import Event
from streamer.pipeline import Engine
from streamer.replay.lane import SMALL_BATCH
from streamer.replay.lanes import Lanes, Scored
from streamer.replay.shares import dealt, in_one_lane, weight

_SMALL = 300
"""Input of less weight is done in about the time that lanes and workers take to set up."""


def spread(events: Iterable[Event], engine: Engine, jobs: int | None, live: bool) -> Generator[Scored, None, None]:
    """The same batches of signals whatever `jobs` is; None is one for each core. Close it, to end its workers.

    A `live` feed has each event answered before the next is read, and so gets one process.
    """
    with TemporaryDirectory(prefix="streamer-") as folder, Lanes(engine, Path(folder)) as lanes:
        if live:
            yield from (lanes.score(share) for event in events for share in in_one_lane([event], 1))
            return
        waiting = iter(events)
        first, more = _peek(waiting)
        if not more:
            yield from map(lanes.score, in_one_lane(first, SMALL_BATCH))
            return
        shares, jobs = dealt(chain(first, waiting)), jobs or _cores()
        # Elsewhere the system's libraries do not survive a fork.
        if jobs == 1 or sys.platform != "linux":
            yield from map(lanes.score, shares)
            return
        from streamer.replay.pool import Pool

        with Pool(engine, Path(folder), jobs) as pool:
            yield from pool.score(shares)


def _peek(events: Iterator[Event]) -> tuple[list[Event], bool]:
    """The first events, and whether they are too many to be small."""
    first, taken = [], 0.0
    for event in events:
        first.append(event)
        if (taken := taken + weight(event)) > _SMALL:
            return first, True
    return first, False


def _cores() -> int:
    """The least of the processor affinity and the container's CPU quota."""
    from joblib import cpu_count

    return int(cpu_count())

"""Scores the partitions that have little waiting in one step.

A call to the models costs about as much as three short posts, and below capacity most partitions have only one or two.
"""

import logging
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack

from streamer.kafka.batch import Batch
from streamer.kafka.partition import Partition
from streamer.observe.logs import trace
from streamer.observe.metrics import Metrics
from streamer.pipeline import Pipeline

_log = logging.getLogger(__name__)


def pools(partitions: Iterable[Partition]) -> list[list[Partition]]:
    """Each is one step's worth at most. They are in the order of their first partitions."""
    found: list[list[Partition]] = []
    pool: list[Partition] = []
    room = 0.0
    for partition in partitions:
        if (load := partition.load) >= 1:
            found.append([partition])
        elif pool and load <= room:
            pool.append(partition)
            room -= load
        else:
            found.append(pool := [partition])
            room = 1 - load
    return found


def step(pool: Sequence[Partition], batch: Batch, metrics: Metrics) -> list[Partition]:
    """Returns the partitions that have not taken their step. Each must take it alone, which finds what is to blame."""
    if len(pool) == 1:
        return list(pool)
    left, stage, began = list(pool), metrics.stage_seconds, time.monotonic()
    waiting = [list(partition.inbox.waiting) for partition in pool]
    try:
        with ExitStack() as marks:
            for partition, records in zip(pool, waiting, strict=True):
                marks.enter_context(partition.inbox.working(records))
            with stage.labels("apply").time():
                taken = [partition.take(records) for partition, records in zip(pool, waiting, strict=True)]
                Pipeline.read([partition.pipeline for partition in pool])
            with stage.labels("settle").time():
                Pipeline.relate([partition.pipeline for partition in pool])
                for partition, events in zip(pool, taken, strict=True):
                    partition.finish(events, batch, among=len(pool))
                    left.remove(partition)
    except MemoryError:
        raise
    except Exception as error:
        _log.info("Scoring %d partitions one by one, because together they raised %s", len(left), trace(error))
        for partition in left:
            partition.undo()
        return left
    for partition in pool:
        partition.paced(sum(map(len, taken)), time.monotonic() - began)
    return []

"""Two daemons on two cores against one on one."""

import os
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from streamer.events import Event
from tools.bench import posts
from tools.bench.bench import Bench
from tools.bench.clocks import cpu_seconds, pin
from tools.bench.cluster import Cluster
from tools.bench.figures import Row, against_targets

_SHARE = 0.75


class Run(NamedTuple):
    wall: float
    aside: float
    """Of the wall time, what the broker took on each core."""


def section(bench: Bench) -> Iterator[str]:
    if len(bench.cores) < 2:
        yield "Not measured: it needs two cores."
        return
    yield (
        "Each time is by the clock, for the same backlog. The broker is held to the same cores as the daemons: one, "
        "and then two. Setting it aside takes its CPU time, divided by the number of cores, off each of the two times. "
        "Any time in which a core stands idle stays in. In the last rows the lone daemon and its broker have two cores."
    )
    one, two, rows = bench.cores[:1], bench.cores[:2], []
    with Cluster(bench.broker.address, bench.path()) as cluster:
        try:
            _grow(bench, cluster)
            alone = [[_run(bench, cluster, each.part(_SHARE), cores) for cores in (two, one)] for each in bench.samples]
            _grow(bench, cluster)
            together = [_run(bench, cluster, each.part(_SHARE), two) for each in bench.samples]
        finally:
            for pid in os.getpid(), bench.broker.process.pid:
                pin(pid, bench.cores)
    for sample, (roomy, lone), pair in zip(bench.samples, alone, together, strict=True):
        aside = f"({lone.wall:.1f} - {lone.aside:.1f}) s and ({pair.wall:.1f} - {pair.aside:.1f}) s"
        ratio = (lone.wall - lone.aside) / (pair.wall - pair.aside)
        rows += [
            Row("broker's CPU aside", sample.name, ratio, least=1.8, detail=aside),
            Row("by the clock alone", sample.name, lone.wall / pair.wall),
            Row("by the clock, on two cores both times", sample.name, roomy.wall / pair.wall),
        ]
    yield against_targets(rows[0::3] + rows[1::3] + rows[2::3])


def _grow(bench: Bench, cluster: Cluster) -> None:
    cluster.add()
    cluster.drain(posts.renamed(event for sample in bench.samples for event in sample.warming))


def _run(bench: Bench, cluster: Cluster, events: Sequence[Event], cores: list[int]) -> Run:
    broker = bench.broker.process.pid
    for pid in os.getpid(), broker, *(daemon.process.pid for daemon in cluster.daemons):
        pin(pid, cores)
    expected = cluster.stage(events)
    began, used = time.monotonic(), cpu_seconds(broker)
    ended = cluster.release(expected).wall
    return Run(ended - began, (cpu_seconds(broker) - used) / len(cores))

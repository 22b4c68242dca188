"""From a post's sending to its first signal's reaching a subscriber: under load, and when idle."""

import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial

import numpy as np

from streamer.events import Event
from streamer.kafka import topics
from streamer.replay.lane import Lane
from tools.bench import posts
from tools.bench.bench import Bench
from tools.bench.clocks import timed
from tools.bench.cluster import Cluster, record
from tools.bench.figures import Row, against_targets
from tools.bench.steady import steady
from tools.bench.subscriber import Subscriber

_IDLE_POSTS = 40
_PAUSE = 0.1
_SILENCE = 2


def section(bench: Bench) -> Iterator[str]:
    yield (
        "Until a `read_committed` subscriber has the post's first signal. Capacity is the rate with a backlog, and "
        "posts come at random at half of it. The sender, the subscriber and the broker share the daemon's machine. "
        "When idle, each post is set against its own work in `replay`'s pipeline and twice a bare transaction: one "
        "record and a commit, with no offsets."
    )
    rows = []
    for sample in bench.samples:
        run = bench.once(steady, bench, sample)
        median, high = 1000 * np.percentile(run.delays, [50, 99])
        detail = (
            f"{len(run.delays):,} of {run.sent:,} posts, at {run.capacity / 2:.0f} a second; median {median:.0f} ms"
        )
        rows.append(Row("half of capacity, 99th percentile", sample.name, high, " ms", most=500, detail=detail))
    for sample in bench.samples:
        delay, work, transaction = times = 1000 * np.array(list(_idle(bench, sample))).T
        beyond = delay - work - 2 * transaction
        detail = "medians: delay {:.0f}, work {:.0f}, a transaction {:.1f} ms".format(*np.median(times, axis=1))
        detail += f"; the worst of {len(beyond)} is {beyond.max():.0f} ms beyond"
        rows.append(Row("idle, beyond those, median", sample.name, np.median(beyond), " ms", most=20, detail=detail))
    yield against_targets(rows)


def _idle(bench: Bench, sample: posts.Sample) -> Iterator[tuple[float, float, float]]:
    with Cluster(bench.broker.address, bench.path()) as cluster, closing(Lane(bench.engine(), bench.path())) as lane:
        cluster.add()
        cluster.drain(sample.warming)
        lane.step(sample.warming[:10], time.time())
        bare = f"{cluster.names.posts}.bare"
        topics.create(cluster.admin, cluster.settings, [topics.Plan(bare, 1, {})])
        _transact(cluster, bare, sample.warming[0])
        cluster.send(posts.renamed(sample.warming[:1]))
        with Subscriber(cluster) as subscriber:
            for event in sample.part()[: max(bench.scaled(_IDLE_POSTS), 6)]:
                subscriber.listen(_PAUSE)
                work = timed(partial(lane.step, [event], time.time())).wall
                transaction = timed(partial(_transact, cluster, bare, event)).wall
                subscriber.listen(_PAUSE)
                sent = time.monotonic()
                cluster.producer.send(cluster.names.posts, *record(event))
                subscriber.listen(_SILENCE, partial(subscriber.arrival, event))
                if came := subscriber.arrival(event):
                    yield came - sent, work, transaction


def _transact(cluster: Cluster, topic: str, event: Event) -> None:
    cluster.transactor.begin_transaction()
    cluster.transactor.send(topic, *record(event))
    cluster.transactor.commit_transaction()

"""One daemon at half of its capacity: how long posts wait, and what they leave on the broker and the disk."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count, islice

import numpy as np

from streamer.events import Event
from tools.bench import posts
from tools.bench.bench import Bench
from tools.bench.cluster import Cluster, record
from tools.bench.subscriber import Subscriber

TOPICS = "posts", "routed", "changelog", "signals"
_SECONDS, _WARMING_SECONDS = 15, 2
_BACKLOG = 0.3


@dataclass(frozen=True)
class Steady:
    capacity: float
    """Posts a second by the clock, with a backlog."""
    sent: int
    delays: list[float]
    """Of the posts that have a signal."""
    stored: dict[str, float]
    """Bytes a post on each of TOPICS."""
    local: float
    """Bytes a post in `state.dir`."""


def steady(bench: Bench, sample: posts.Sample) -> Steady:
    with Cluster(bench.broker.address, bench.path()) as cluster:
        daemon = cluster.add()
        cluster.drain(sample.warming)
        backlog = sample.part(_BACKLOG)
        capacity = len(backlog) / cluster.drain(backlog).wall
        supply = (event for _ in count() for event in sample.part())
        events = list(islice(supply, bench.scaled(int(_SECONDS * capacity / 2))))
        with Subscriber(cluster) as subscriber:
            # The sender's and the subscriber's first requests are slow, and are not the daemon's.
            _delays(cluster, subscriber, list(islice(supply, int(_WARMING_SECONDS * capacity / 2))), capacity / 2)
            before = _stored(bench, cluster)
            delays = _delays(cluster, subscriber, events, capacity / 2)
        stored = {topic: (size - before[topic]) / len(events) for topic, size in _stored(bench, cluster).items()}
        handled = cluster.handled()
        # Stopping folds SQLite's logs, whose size does not follow the posts, into its files.
        daemon.stop()
        local = sum(path.stat().st_size for path in daemon.state.rglob("*") if path.is_file())
    return Steady(capacity, len(events), delays, stored, local / handled)


def _delays(cluster: Cluster, subscriber: Subscriber, events: Sequence[Event], rate: float) -> list[float]:
    """From when each was due, so that a sender that falls behind hides nothing."""
    expected = cluster.handled() + len(events)
    with ThreadPoolExecutor(1) as sender:
        due = time.monotonic() + np.random.default_rng(0).exponential(1 / rate, len(events)).cumsum()

        def send() -> None:
            for event, moment in zip(events, due, strict=True):
                time.sleep(max(moment - time.monotonic(), 0))
                cluster.producer.send(cluster.names.posts, *record(event))
            # Asking at once would delay the last posts.
            time.sleep(0.5)
            cluster.wait(expected)

        sending = sender.submit(send)
        subscriber.listen(float("inf"), sending.done)
        sending.result()
        subscriber.listen(0.5)
    return [came - moment for event, moment in zip(events, due, strict=True) if (came := subscriber.arrival(event))]


def _stored(bench: Bench, cluster: Cluster) -> dict[str, int]:
    return {
        topic: sum(path.stat().st_size for path in bench.broker.data.glob(f"{getattr(cluster.names, topic)}-*/*.log"))
        for topic in TOPICS
    }

"""The poll loop, over one set of clients. Any failure ends the session; the next starts from what Kafka committed."""

import time
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from kafka import KafkaAdminClient, TopicPartition

from streamer.config.settings import Settings
from streamer.ingest.records import Decoder
from streamer.kafka import clients, group, layout, pooling, transaction
from streamer.kafka.batch import Batch
from streamer.kafka.cache import Cache
from streamer.kafka.holdings import Holdings
from streamer.kafka.lag import Lag
from streamer.kafka.restoring import Restorer
from streamer.kafka.router import Router
from streamer.kafka.tally import Tally
from streamer.kafka.upkeep import Upkeep
from streamer.observe.health import Health
from streamer.observe.metrics import Metrics
from streamer.pipeline import Engine

_IDLE_SECONDS = 0.5
_ECHO_SECONDS = 0.04
_SLICE_SECONDS = 0.5
"""In one turn, each of restoring, upkeep and routing starts no new step after this long."""
_SCORING_SECONDS = 1
_UPKEEP_SECONDS = 5


@dataclass(frozen=True)
class Parts:
    """What outlives a session."""

    settings: Settings
    engine: Engine
    decode: Decoder
    folder: Path
    metrics: Metrics
    health: Health


class Session:
    """`stack` closes what it opens."""

    def __init__(self, parts: Parts, admin: KafkaAdminClient, stack: ExitStack) -> None:
        settings, kafka, metrics = parts.settings, parts.settings.kafka, parts.metrics
        self._metrics, self._health = metrics, parts.health
        found = layout.prepare(admin, settings)
        # This also aborts what the last holder of the id left open. Records linger until the transaction flushes them.
        name, batch_size = f"{kafka.group_id}.{kafka.instance_id}", min(found.room, clients.BATCH_BYTES)
        producer = clients.producer(kafka, name, linger_ms=1000, batch_size=batch_size)
        self._producer = stack.enter_context(producer)
        cache = Cache(parts.folder, found.changelog)
        restorer = Restorer(stack.enter_context(clients.consumer(kafka, fetch_max_wait_ms=20)), cache, metrics)
        self.group = stack.enter_context(group.joined(admin, kafka, found.names))
        self._held = Holdings(self.group, admin, restorer, cache, found, parts.engine, metrics)
        stack.enter_context(closing(self._held))
        self._router = Router(found, parts.decode)
        self._lag = Lag(admin, self.group, self._held, found, settings, metrics)
        self._upkeep = Upkeep(admin, self.group, self._held, found, settings.state, metrics)
        self._tally = Tally(metrics, settings.input.format)
        self._upkept = float("-inf")
        self._written: dict[TopicPartition, int] = {}

    def turn(self) -> None:
        held = self._held
        if not self._fetch():
            self._health.report("joining the group")
            return
        if held.restorer:
            with self._metrics.stage_seconds.labels("restore").time():
                held.restorer.advance(_slice())
        self._metrics.partitions.labels("restoring").set(len(held.restorer))
        self._metrics.partitions.labels("scoring").set(len(held.partitions) - len(held.restorer))
        self._health.report("restoring" if held.restorer else "ready")
        batch = Batch()
        waits = self._lag.holds_input or not self.group.has_input
        if time.monotonic() - self._upkept >= (1 if waits else _UPKEEP_SECONDS):
            with self._metrics.stage_seconds.labels("upkeep").time():
                self._lag.measure()
                self._upkeep.plan(batch, _slice())
                self.group.audit()
            self._upkept = time.monotonic()
        self._route(batch)
        self._score(batch)
        if batch.offsets:
            self._commit(batch)

    @property
    def _busy(self) -> bool:
        held = self._held
        routable = not self._lag.holds_input and any(inbox.waiting for inbox in held.inputs)
        return routable or bool(held.restorer) or any(partition.busy for partition in held.restored)

    def _fetch(self) -> bool:
        """False while the group is not stable.

        The client fetches ahead, so a first poll brings what was there a turn ago. Unless work is waiting anyway, go on
        until what the last transaction routed has come back. Otherwise a post would wait five turns, and not three.
        """
        held, ends, busy = self._held, self._written, self._busy
        self._written = {}
        seconds, deadline = 0 if busy else _IDLE_SECONDS, time.monotonic() + _ECHO_SECONDS
        while True:
            if self.group.stable:
                held.throttle()
            fetched = self.group.poll(seconds)
            if not self.group.stable:
                return False
            held.receive(fetched)
            seconds = deadline - time.monotonic()
            if busy or seconds <= 0 or not held.awaits(ends):
                return True

    def _route(self, batch: Batch) -> None:
        deadline = _slice()
        for inbox in [] if self._lag.holds_input else self._held.inputs:
            if inbox.waiting and time.monotonic() < deadline:
                with self._metrics.stage_seconds.labels("route").time():
                    self._router.step(inbox, batch, deadline)
                self._held.to_back(inbox.source)

    def _score(self, batch: Batch) -> None:
        deadline = time.monotonic() + _SCORING_SECONDS
        for pool in pooling.pools(partition for partition in self._held.restored if partition.busy):
            if time.monotonic() < deadline:
                for partition in pooling.step(pool, batch, self._metrics):
                    partition.step(batch)
                for partition in pool:
                    self._held.to_back(partition.inbox.source)

    def _commit(self, batch: Batch) -> None:
        try:
            with self._metrics.stage_seconds.labels("commit").time():
                ends = transaction.commit(self._producer, batch, self.group.member, self._held.note)
        except Exception:
            self._metrics.transactions.labels("failed").inc()
            raise
        self._metrics.transactions.labels("committed").inc()
        self._written = ends
        self._tally.count(batch)
        self._lag.count(batch)
        with self._metrics.stage_seconds.labels("store").time():
            for partition in self._held.restored:
                if partition.inbox.source in batch.offsets:
                    partition.commit(ends.get(partition.changelog))


def _slice() -> float:
    return time.monotonic() + _SLICE_SECONDS

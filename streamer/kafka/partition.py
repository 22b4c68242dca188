"""The second stage: one partition of the routing topic, with its store and its pipeline."""

import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
from kafka.consumer.fetcher import ConsumerRecord

from streamer.errors import BadRecord, StateError
from streamer.kafka import routed
from streamer.kafka.batch import Batch, Outgoing
from streamer.kafka.cache import Cache, is_storage_failure
from streamer.kafka.dead_letters import bury
from streamer.kafka.inbox import CRASHES, Inbox
from streamer.kafka.layout import Layout
from streamer.kafka.publishing import NATIVE
from streamer.observe.logs import trace
from streamer.observe.metrics import Metrics
from streamer.pipeline import Outcome, Pipeline
from streamer.signals import Signal
from streamer.threads.grouping import MOST_CHARACTERS, groups
from streamer.threads.store import Store

Pipelines = Callable[[Store], Pipeline]
Taken = list[tuple[Outcome, float]]
"""What became of each event, and when it was sent."""

_FIRST_STEP = 25
_LARGEST_STEP = 500
_STEP_SECONDS = 1


class Partition:
    """Takes one step in a transaction at most, so that a step which raises can be rolled back by itself."""

    def __init__(
        self, inbox: Inbox, store: Store, cache: Cache, layout: Layout, pipelines: Pipelines, metrics: Metrics
    ) -> None:
        self.inbox, self.store, self.number = inbox, store, inbox.source.partition
        self._cache, self._layout, self._pipelines, self._metrics = cache, layout, pipelines, metrics
        self.changelog = layout.changelog.partitions[self.number]
        self.signals = layout.signals.partitions[self.number]
        self.pipeline = pipelines(store)
        self._pace = _FIRST_STEP
        """As many events as take about a second, whatever the models and the machine."""
        self.quiet_since: float | None = None
        """While this is set, steps with nothing else to do expire the threads that have been quiet since then."""

    @property
    def busy(self) -> bool:
        return bool(self.inbox.waiting) or self.pipeline.busy or self.quiet_since is not None

    @property
    def load(self) -> float:
        """The share of a step that its waiting events need. 1 or more if it must take its step alone."""
        waiting = self.inbox.waiting
        if self.inbox.suspicious or self.pipeline.busy or not 0 < len(waiting) < self._pace:
            return 1
        return max(len(waiting) / self._pace, sum(map(_size, waiting)) / MOST_CHARACTERS)

    def step(self, batch: Batch) -> None:
        inbox = self.inbox
        # Chores go alone while a culprit is sought, so that no event takes the blame for one.
        records = [] if inbox.suspicious and self.pipeline.busy else inbox.peek(self._pace)
        with self._cache.guarding(self.number), inbox.working(records):
            try:
                if inbox.deadly:
                    raise BadRecord(f"The daemon died {CRASHES} times while scoring it.")
                self._score(records, batch)
            except Exception as error:
                if isinstance(error, StateError | MemoryError) or is_storage_failure(error):
                    raise
                self.undo()
                if len(records) > 1 or (records and self.pipeline.busy):
                    inbox.suspect(records)
                    return
                reason = str(error) if isinstance(error, BadRecord) else f"Scoring it raised {trace(error)}"
                if records:
                    self._bury_event(records[0], reason, batch)
                elif self.pipeline.busy:
                    self._bury_chore(reason, batch)
                elif not inbox.deadly:
                    raise
                inbox.acquit()
        batch.offsets[inbox.source] = inbox.offset

    def take(self, records: list[ConsumerRecord]) -> Taken:
        items = [routed.decode(record.value) for record in records]
        outcomes = self.pipeline.take([item.event for item in items], time.time())
        return [(outcome, item.sent) for outcome, item in zip(outcomes, items, strict=True)]

    def finish(self, taken: Taken, batch: Batch, among: int = 1) -> None:
        """Settle what was taken and read. Nothing reaches the batch unless all of it works."""
        signals = [signal for signal in self.pipeline.settle(among) if self._is_ours(signal)]
        published = [Outgoing(self.signals, signal.id.encode(), msgspec.json.encode(signal)) for signal in signals]
        changes = self._changes()
        for topic, made in (self._layout.signals, published), (self._layout.changelog, changes):
            if max((record.size for record in made), default=0) > topic.room:
                raise BadRecord(f"It makes a record over the limit of {topic.room} bytes for {topic.name}.")
        batch.records += published + changes
        batch.signals += signals
        batch.events += (outcome for outcome, _ in taken)
        batch.sent += (sent for _, sent in taken)
        self.inbox.done(len(taken))
        batch.offsets[self.inbox.source] = self.inbox.offset

    def undo(self) -> None:
        with self._cache.guarding(self.number):
            self.pipeline.close()
            self.store.rollback()
            self.pipeline = self._pipelines(self.store)

    def paced(self, events: int, seconds: float) -> None:
        self._pace = max(int(min(events * _STEP_SECONDS / seconds, 2 * self._pace, _LARGEST_STEP)), 1)

    def commit(self, changelog_offset: int | None) -> None:
        """After Kafka's commit. None if the transaction wrote no state for this partition."""
        with self._cache.guarding(self.number):
            self.store.commit(changelog_offset or self.store.changelog_offset or 0)

    def oldest(self) -> float | None:
        """When the first waiting event was sent."""
        with suppress(IndexError, msgspec.DecodeError):
            return routed.decode(self.inbox.waiting[0].value).sent
        return None

    def _score(self, records: list[ConsumerRecord], batch: Batch) -> None:
        stage, began = self._metrics.stage_seconds, time.monotonic()
        if not records and not self.pipeline.busy and self.quiet_since is not None:
            with stage.labels("expire").time():
                self.pipeline.expire(self.quiet_since)
                changes = self._changes()
            batch.records += changes
            self.quiet_since = self.quiet_since if changes else None
            return
        taken: Taken = []
        with stage.labels("apply").time():
            for group in groups(records, _size, MOST_CHARACTERS):
                taken += self.take(group)
                Pipeline.read([self.pipeline])
                if time.monotonic() - began > _STEP_SECONDS:
                    break
        with stage.labels("settle").time():
            self.finish(taken, batch)
        if taken:
            self.paced(len(taken), time.monotonic() - began)

    def _changes(self) -> list[Outgoing]:
        return [Outgoing(self.changelog, key, value) for key, value in self.store.drain()]

    def _is_ours(self, signal: Signal) -> bool:
        """Every partition forgets an author, and one of them says so."""
        return signal.thread_id is not None or routed.partition_of(signal.id, self._layout.partitions) == self.number

    def _bury_event(self, record: ConsumerRecord, reason: str, batch: Batch) -> None:
        origin, key, value, headers = (record.topic, record.partition, record.offset), record.key, record.value, []
        with suppress(msgspec.DecodeError):
            item = routed.decode(record.value)
            origin, value, headers = item.origin or origin, msgspec.json.encode(item.event), [NATIVE]
        bury(batch, self._layout, "score", reason, origin, key, value, headers)
        batch.events.append("dead_letter")
        self.inbox.done(1)

    def _bury_chore(self, reason: str, batch: Batch) -> None:
        """Which chore failed is unknown. An erasure is the last to be given up."""
        key, chore = min(self.store.chores.items(), key=lambda held: held[1].job == "forget")
        self.store.put(key, None)
        batch.records += self._changes()
        origin = self.inbox.source.topic, self.number, self.inbox.offset
        reason = f"A `{chore.job}` job was left unfinished. {reason}"
        bury(batch, self._layout, "score", reason, origin, None, msgspec.json.encode(chore))


def _size(record: ConsumerRecord) -> int:
    return len(record.value or b"")

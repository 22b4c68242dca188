"""The partitions that this daemon holds: takes them up, and lets them go."""

import logging
from collections.abc import Collection, Iterable, Mapping
from functools import partial

import msgspec
from kafka import KafkaAdminClient, TopicPartition
from kafka.admin import OffsetSpec
from kafka.consumer.fetcher import ConsumerRecord

from streamer.errors import StateError
from streamer.kafka import routed
from streamer.kafka.cache import Cache
from streamer.kafka.clients import TIMEOUT_SECONDS
from streamer.kafka.errors import ClusterError, Restart
from streamer.kafka.group import Group, continues
from streamer.kafka.inbox import Inbox
from streamer.kafka.layout import Layout, resized
from streamer.kafka.partition import Partition
from streamer.kafka.restoring import Restorer
from streamer.observe.metrics import Metrics
from streamer.pipeline import Engine, Pipeline
from streamer.threads import records
from streamer.threads.entries import Recent

_log = logging.getLogger(__name__)
_FULL = 200
"""With this many records waiting, a partition is not fetched."""


class Note(msgspec.Struct):
    """Goes with every committed offset, so that a daemon knows what it is taking up before it writes anything."""

    state: int
    routed: int
    partitions: int


def offsets(admin: KafkaAdminClient, partitions: Iterable[TopicPartition], which: int) -> dict[TopicPartition, int]:
    """`which` is an OffsetSpec, or a time in Unix milliseconds. The latest offset is the high watermark."""
    found = admin.list_partition_offsets(dict.fromkeys(partitions, which))
    return {partition: place.offset for partition, place in found.items()}


class Holdings:
    def __init__(
        self,
        group: Group,
        admin: KafkaAdminClient,
        restorer: Restorer,
        cache: Cache,
        layout: Layout,
        engine: Engine,
        metrics: Metrics,
    ) -> None:
        self._group, self._admin, self.restorer, self.cache = group, admin, restorer, cache
        self._layout, self._metrics = layout, metrics
        self._pipelines = partial(Pipeline, engine, recent=Recent())
        self._member = group.member
        self.inboxes: dict[TopicPartition, Inbox] = {}
        self.partitions: dict[TopicPartition, Partition] = {}
        self.note = msgspec.json.encode(Note(records.FORMAT, routed.FORMAT, layout.partitions)).decode()

    @property
    def inputs(self) -> list[Inbox]:
        return [inbox for source, inbox in self.inboxes.items() if source not in self.partitions]

    @property
    def restored(self) -> list[Partition]:
        return [partition for partition in self.partitions.values() if partition not in self.restorer]

    def receive(self, fetched: Mapping[TopicPartition, list[ConsumerRecord]]) -> None:
        """Follow the assignment after a poll of a stable group, and queue the records of partitions that stayed."""
        consumer, member = self._group.consumer, self._group.member
        assigned = consumer.assignment()
        kept = assigned.intersection(self.inboxes) if continues(self._member, member) else set()
        kept -= self._group.adrift
        self._group.adrift.clear()
        self._member = member
        changed = kept != assigned or kept != self.inboxes.keys()
        self.release(self.inboxes.keys() - kept)
        self._take(sorted(assigned - kept))
        if changed:
            numbers = sorted(source.partition for source in self.partitions)
            _log.info("Scoring partitions %s, and reading %d of the input's", numbers, len(self.inputs))
        for source in kept.intersection(fetched):
            self.inboxes[source].add(fetched[source])

    def throttle(self) -> None:
        """Just before a poll, which would otherwise sleep on a partition that was full and has since been emptied."""
        consumer = self._group.consumer
        full = {source for source, inbox in self.inboxes.items() if len(inbox.waiting) >= _FULL}
        paused = consumer.paused()
        consumer.pause(*(full - paused) & consumer.assignment())
        consumer.resume(*paused - full)

    def awaits(self, ends: Mapping[TopicPartition, int]) -> bool:
        """Records up to these offsets have been written, and some that are for this daemon have yet to come."""
        return any(inbox.unseen < ends.get(source, 0) for source, inbox in self.inboxes.items())

    def to_back(self, source: TopicPartition) -> None:
        """It has had its turn."""
        self.inboxes[source] = self.inboxes.pop(source)
        if source in self.partitions:
            self.partitions[source] = self.partitions.pop(source)

    def release(self, sources: Collection[TopicPartition]) -> None:
        for source in sources:
            self.inboxes.pop(source).close()
            if partition := self.partitions.pop(source, None):
                partition.pipeline.close()
                partition.store.close()
                self.restorer.remove(partition)

    def close(self) -> None:
        self.release(list(self.inboxes))

    def _take(self, sources: list[TopicPartition]) -> None:
        scored = [source for source in sources if source.topic == self._layout.routed.name]
        if any(source.partition >= self._layout.partitions for source in scored):
            raise Restart(f"{self._layout.routed.name} has grown")
        # First the committed offsets: asking waits for the last owner's transaction, whose state must be restored too.
        committed = {source: self._committed(source) for source in sources}
        asked = sources + [self._layout.changelog.partitions[source.partition] for source in scored]
        starts, ends = (offsets(self._admin, asked, which) for which in (OffsetSpec.EARLIEST, OffsetSpec.LATEST))
        for source in sources:
            offset = self._resumption(source, committed[source], starts[source], ends[source])
            self._group.consumer.seek(source, offset)
            inbox = self.inboxes[source] = Inbox(source, offset, self.cache.mark(source))
            if source in scored:
                changelog = self._layout.changelog.partitions[source.partition]
                store = self.cache.open(source.partition, ends[changelog])
                partition = Partition(inbox, store, self.cache, self._layout, self._pipelines, self._metrics)
                self.partitions[source] = partition
                self.restorer.add(partition, starts[changelog], ends[changelog])

    def _committed(self, source: TopicPartition) -> int | None:
        committed = self._group.consumer.committed(source, metadata=True, timeout_ms=TIMEOUT_SECONDS * 1000)
        if committed is None:
            return None
        offset: int = committed.offset
        try:
            note = msgspec.json.decode(committed.metadata or "", type=Note)
        except msgspec.DecodeError:
            return offset  # An operator has set it.
        if note.state > records.FORMAT or note.routed > routed.FORMAT:
            raise StateError(
                "This group's state is in a newer format than this release reads. "
                "Run the release that wrote it, or a later one."
            )
        if note.partitions != self._layout.partitions:
            raise ClusterError(resized(f"{self._layout.routed.name} has grown from {note.partitions} partitions"))
        return offset

    def _resumption(self, source: TopicPartition, committed: int | None, start: int, end: int) -> int:
        if committed is None or start <= committed <= end:
            return start if committed is None else committed
        _log.error(
            "%s partition %d holds offsets %d to %d, and the group had reached %d. Posts may have been lost. "
            "Reading it from its start; if retention did this, keep the topic for longer",
            *(*source, start, end, committed),
        )
        role = "routed" if source.topic == self._layout.routed.name else "posts"
        self._metrics.lost_offsets.labels(role).inc(max(start - committed, 0))
        return start

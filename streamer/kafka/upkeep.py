"""What the clock calls for: expiring threads, and getting erased text out of the topics and the local files."""

import logging
import time
from collections.abc import Mapping

from kafka import KafkaAdminClient, TopicPartition
from kafka.admin import OffsetSpec
from kafka.errors import BrokerResponseError

from streamer.config.daemon import State
from streamer.kafka.batch import Batch
from streamer.kafka.group import Group
from streamer.kafka.holdings import Holdings, offsets
from streamer.kafka.layout import Layout
from streamer.kafka.partition import Partition
from streamer.observe.metrics import Metrics

_log = logging.getLogger(__name__)
_GRACE_SECONDS = 600
_SETTLING_SECONDS = 60


class Upkeep:
    def __init__(
        self, admin: KafkaAdminClient, group: Group, held: Holdings, layout: Layout, settings: State, metrics: Metrics
    ) -> None:
        self._admin, self._group, self._held, self._layout = admin, group, held, layout
        self._settings, self._metrics = settings, metrics
        self._period = min(settings.erasure_seconds / 8, settings.expiry_seconds / 20)
        self._due: dict[Partition, float] = {}
        self._purged: dict[TopicPartition, int] = {}
        self._scrubbed: dict[int, int | None] = {}
        self._started = time.monotonic()

    def plan(self, batch: Batch, deadline: float) -> None:
        """Call between transactions, with an empty batch."""
        held, now = self._held, time.monotonic()
        self._purge()
        held.cache.sweep(
            [partition.number for partition in held.partitions.values()], min(self._period, _GRACE_SECONDS)
        )
        self._metrics.state_bytes.set(held.cache.size())
        # A partition's first round comes soon, or a daemon that is often restarted would never have one.
        first = now + min(self._period, _SETTLING_SECONDS)
        self._due = {partition: self._due.get(partition, first) for partition in held.restored}
        for partition in sorted(self._due, key=self._due.__getitem__):
            if self._due[partition] <= now and time.monotonic() < deadline:
                self._due[partition] = now + self._period
                self._round(partition, batch)
        self._pass_gaps(batch)
        self._expire()

    def _round(self, partition: Partition, batch: Batch) -> None:
        """Kafka compacts and deletes only closed segments, and closes one only when something is appended."""
        with self._held.cache.guarding(partition.number), self._metrics.stage_seconds.labels("scrub").time():
            if self._scrubbed.get(partition.number) != (reached := partition.store.changelog_offset):
                partition.store.scrub()
                self._scrubbed[partition.number] = reached
        self._trim(partition.signals)
        batch.rolled += [partition.inbox.source, partition.changelog, partition.signals]
        batch.offsets[partition.inbox.source] = partition.inbox.offset

    def _pass_gaps(self, batch: Batch) -> None:
        """Commit past markers and aborted records. The latter hold text, and only what is committed gets purged."""
        for source, inbox in self._held.inboxes.items():
            position = None if inbox.waiting else self._group.consumer.position(source, timeout_ms=1000)
            if position is not None and position > inbox.offset:
                inbox.offset = batch.offsets[source] = position

    def _purge(self) -> None:
        reached = {source: self._held.inboxes[source].offset for source in self._held.partitions}
        self._delete({source: offset for source, offset in reached.items() if offset > self._purged.get(source, 0)})
        self._purged = reached

    def _trim(self, signals: TopicPartition) -> None:
        """Apply the topic's own retention. Compaction merges old records into young segments, which Kafka keeps."""
        topic = self._layout.signals
        if "delete" in topic.config.get("cleanup.policy", "") and (kept := topic.number("retention.ms", -1)) >= 0:
            # The end is asked first, so that it cannot cover a record that the search by time did not see.
            end = offsets(self._admin, [signals], OffsetSpec.LATEST)[signals]
            young = offsets(self._admin, [signals], max(int(time.time() * 1000) - kept, 0))[signals]
            self._delete({signals: end if young < 0 else young})

    def _delete(self, before: Mapping[TopicPartition, int]) -> None:
        try:
            self._admin.delete_records(before)
        except BrokerResponseError as error:
            _log.error("Old records were not deleted, so erased text may remain. See `streamer check`. %s", error)

    def _expire(self) -> None:
        """Not while posts wait, nor just after a start: they may be for a thread that only seems quiet."""
        held = self._held
        settled = time.monotonic() - self._started >= min(self._period, _SETTLING_SECONDS)
        if settled and not any(inbox.waiting for inbox in held.inputs):
            since = time.time() - self._settings.expiry_seconds
            for partition in held.restored:
                with held.cache.guarding(partition.number):
                    partition.quiet_since = since if partition.store.quiet_threads(since, 1) else None

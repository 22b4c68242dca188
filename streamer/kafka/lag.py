"""Measures what is waiting, and holds the input back while too much is routed and not yet scored."""

import time

from kafka import KafkaAdminClient
from kafka.admin import OffsetSpec

from streamer.config.settings import Settings
from streamer.kafka import router
from streamer.kafka.batch import Batch
from streamer.kafka.group import Group
from streamer.kafka.holdings import Holdings, offsets
from streamer.kafka.layout import Layout
from streamer.observe.metrics import Metrics


class Lag:
    def __init__(
        self,
        admin: KafkaAdminClient,
        group: Group,
        held: Holdings,
        layout: Layout,
        settings: Settings,
        metrics: Metrics,
    ) -> None:
        self._admin, self._group, self._held, self._layout = admin, group, held, layout
        self._settings, self._metrics = settings, metrics
        self._routed = 0
        """Of the whole group: as last measured, with what this daemon has routed and scored since."""

    @property
    def holds_input(self) -> bool:
        # Each partition may end in a marker or two that no one has committed.
        return self._routed >= self._settings.topics.max_routed_lag + 2 * self._layout.partitions

    def count(self, batch: Batch) -> None:
        self._routed += sum(record.to.topic == self._layout.routed.name for record in batch.records) - len(batch.events)
        self._metrics.input_paused.set(self.holds_input)

    def measure(self) -> None:
        held, consumer, routed = self._held, self._group.consumer, self._layout.routed.partitions
        ends = offsets(self._admin, {*routed, *held.inboxes}, OffsetSpec.LATEST)
        group_id = self._settings.kafka.group_id
        committed = self._admin.list_group_offsets(group_id)[group_id]
        starts = offsets(self._admin, [source for source in routed if source not in committed], OffsetSpec.EARLIEST)
        reached = starts | {source: place.offset for source, place in committed.items()}
        self._routed = sum(max(ends[source] - reached[source], 0) for source in routed)
        lags = {"posts": 0, "routed": 0}
        for source, inbox in held.inboxes.items():
            # The position passes commit markers, which take offsets and are no posts.
            at = inbox.waiting[0].offset if inbox.waiting else consumer.position(source, timeout_ms=1000)
            lags["routed" if source in held.partitions else "posts"] += max(ends[source] - (at or inbox.offset), 0)
        for role, lag in lags.items():
            self._metrics.lag.labels(role).set(lag)
        waiting = [router.sent(inbox.waiting[0]) for inbox in held.inputs if inbox.waiting]
        waiting += [sent for partition in held.partitions.values() if (sent := partition.oldest()) is not None]
        self._metrics.oldest_waiting.set(max(time.time() - min(waiting), 0) if waiting else 0)
        self._metrics.input_paused.set(self.holds_input)

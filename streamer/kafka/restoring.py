"""Brings stores up to the changelog's end, a slice at a time, so that the other partitions keep moving."""

import logging
import time
from dataclasses import dataclass, field

from kafka import KafkaConsumer, TopicPartition

from streamer.kafka.cache import Cache
from streamer.kafka.partition import Partition
from streamer.observe.metrics import Metrics

_log = logging.getLogger(__name__)
_CHUNK = 2000


@dataclass
class _Restore:
    partition: Partition
    end: int
    source: str
    records: int = 0
    started: float = field(default_factory=time.monotonic)


class Restorer:
    def __init__(self, consumer: KafkaConsumer, cache: Cache, metrics: Metrics) -> None:
        self._consumer, self._cache, self._metrics = consumer, cache, metrics
        self._restores: dict[TopicPartition, _Restore] = {}

    def __len__(self) -> int:
        return len(self._restores)

    def __contains__(self, partition: Partition) -> bool:
        return partition.changelog in self._restores

    def add(self, partition: Partition, start: int, end: int) -> None:
        """`end` is the high watermark. The last stable offset could hide committed records behind an open one."""
        with self._cache.guarding(partition.number):
            cached = partition.store.changelog_offset
        restore = _Restore(partition, end, "changelog" if cached is None else "cache")
        if max(cached or 0, start) >= end:
            self._finish(restore)
            return
        self._restores[partition.changelog] = restore
        self._consumer.assign(list(self._restores))
        self._consumer.seek(partition.changelog, max(cached or 0, start))

    def remove(self, partition: Partition) -> None:
        if self._restores.pop(partition.changelog, None):
            self._consumer.assign(list(self._restores))
            if not self._restores:
                self._consumer.unsubscribe()

    def advance(self, deadline: float) -> None:
        while self._restores and time.monotonic() < deadline:
            fetched = self._consumer.poll(timeout_ms=20, max_records=_CHUNK)
            for changelog, restore in list(self._restores.items()):
                records, store = fetched.get(changelog, []), restore.partition.store
                # Markers, aborted records and compaction leave gaps: only the position shows the end.
                position = self._consumer.position(changelog, timeout_ms=1000) or 0
                if records or position >= restore.end:
                    with self._cache.guarding(changelog.partition):
                        store.restore((record.key or b"", record.value) for record in records)
                        store.commit(position or records[-1].offset + 1)
                    restore.records += len(records)
                    self._metrics.restored_records.inc(len(records))
                if position >= restore.end:
                    self.remove(restore.partition)
                    self._finish(restore)
            if not fetched:
                return

    def _finish(self, restore: _Restore) -> None:
        self._metrics.restores.labels(restore.source).inc()
        if restore.records:
            number, seconds = restore.partition.number, time.monotonic() - restore.started
            _log.info("Restored partition %d with %d changelog records in %.1f s", number, restore.records, seconds)

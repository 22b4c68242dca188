"""Notes when each post's first signal reaches a reader of committed records."""

import time
from collections.abc import Callable
from contextlib import ExitStack

import msgspec
from kafka.admin import OffsetSpec

from streamer.events import Event
from streamer.kafka import clients, topics
from tools.rig import Rig


class _About(msgspec.Struct, frozen=True):
    thread_id: str | None
    post_id: str | None


class Subscriber(ExitStack):
    """From the topic's present end."""

    def __init__(self, rig: Rig) -> None:
        super().__init__()
        self._consumer = self.enter_context(clients.consumer(rig.settings.kafka))
        self._consumer.assign(partitions := topics.partitions(rig.admin, rig.names.signals))
        for partition, end in rig.admin.list_partition_offsets(dict.fromkeys(partitions, OffsetSpec.LATEST)).items():
            self._consumer.seek(partition, end.offset)
        self._decode = msgspec.json.Decoder(_About).decode
        self._arrivals: dict[_About, float] = {}

    def listen(self, seconds: float, done: Callable[[], object] = lambda: False) -> None:
        deadline = time.monotonic() + seconds
        while not done() and (left := deadline - time.monotonic()) > 0:
            fetched, now = self._consumer.poll(timeout_ms=1000 * min(left, 0.1)), time.monotonic()
            for records in fetched.values():
                for record in records:
                    self._arrivals.setdefault(self._decode(record.value), now)

    def arrival(self, event: Event) -> float | None:
        return self._arrivals.get(_About(event.thread_id, event.post_id))

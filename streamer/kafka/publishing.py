"""Writes events for the daemon to read: to the input topic, or straight to the routing topic."""

import time
from collections import deque
from collections.abc import Callable, Iterable

import msgspec
from kafka.producer.future import FutureRecordMetadata

from streamer.config.settings import Settings
from streamer.events import Event
from streamer.ingest.records import FORMAT_HEADER
from streamer.kafka import clients, topics
from streamer.kafka.errors import ClusterError, explained
from streamer.kafka.routed import Routed, route

NATIVE = FORMAT_HEADER, b"events"
"""With this header a record is read as a native event, whatever `input.format` is."""
_IN_FLIGHT = 2000


def publish(settings: Settings, events: Iterable[Event], complain: Callable[[str], None]) -> int:
    """Creates the input topic if need be. Returns how many events the broker took; `complain` hears of the others."""
    name = settings.topics.posts
    with explained():
        with clients.admin(settings.kafka) as admin:
            if not topics.partitions(admin, name):
                topics.create(admin, settings, [topics.Plan(name, -1, {})])
            topic = topics.describe(admin, [name]).get(name)
        # Checked here, because a batch that the broker finds too large takes its neighbours with it.
        room = topic.room if topic else clients.BATCH_BYTES
        with clients.producer(settings.kafka, linger_ms=10, batch_size=min(room, clients.BATCH_BYTES)) as producer:
            sends: deque[FutureRecordMetadata] = deque()
            taken = 0
            for number, event in enumerate(events, 1):
                # One key keeps a thread in order, which matters for posts with no time.
                key, value = event.thread_id.encode(), msgspec.json.encode(event)
                if len(key) + len(value) > room:
                    complain(f"Event {number} is larger than {name} allows (max.message.bytes), and was left out.")
                    continue
                sends.append(producer.send(name, value, key or None, [NATIVE]))
                taken += 1
                while sends and (len(sends) > _IN_FLIGHT or sends[0].is_done):
                    sends.popleft().get(clients.TIMEOUT_SECONDS)
            for send in sends:
                send.get(clients.TIMEOUT_SECONDS)
            return taken


def forget(settings: Settings, event: Event) -> None:
    """Not a transaction: if it fails part way, it is safe to run again."""
    name = topics.Names.of(settings).routed
    with explained():
        with clients.admin(settings.kafka) as admin:
            count = len(topics.partitions(admin, name))
        if not count:
            raise ClusterError(f"{name} does not exist, so no daemon has run in this group. Check kafka.group_id.")
        with clients.producer(settings.kafka) as producer:
            copies = route(Routed(event, time.time()), count, time.time())
            for send in [producer.send(name, value, partition=partition) for partition, value in copies]:
                send.get(clients.TIMEOUT_SECONDS)

"""Reads the output topic as a subscriber should."""

import logging
import time
from collections.abc import Iterator

import msgspec

from streamer.config.settings import Settings
from streamer.kafka import clients, topics
from streamer.kafka.errors import explained
from streamer.signals import Signal

_log = logging.getLogger(__name__)


def follow(settings: Settings, from_start: bool) -> Iterator[Signal]:
    """Committed signals, without end. Joins no group, and waits for the topic if no daemon has made it yet."""
    name, decode = settings.topics.signals, msgspec.json.Decoder(Signal).decode
    with explained():
        with clients.admin(settings.kafka) as admin:
            if not (partitions := topics.partitions(admin, name)):
                _log.warning("Waiting for the topic %s, which `streamer run` creates.", name)
                from_start = True
            while not partitions:
                time.sleep(0.5)
                partitions = topics.partitions(admin, name)
        with clients.consumer(settings.kafka, auto_offset_reset="earliest") as consumer:
            consumer.assign(partitions)
            if not from_start:
                consumer.seek_to_end()
            while True:
                for records in consumer.poll(timeout_ms=1000).values():
                    for record in records:
                        try:
                            yield decode(record.value or b"")
                        except (msgspec.DecodeError, UnicodeDecodeError):
                            _log.warning(
                                "%s partition %d offset %d is no signal.", name, record.partition, record.offset
                            )

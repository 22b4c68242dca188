"""The routing topic's record, and the partitions that an event goes to."""

from collections.abc import Iterator
from datetime import UTC, datetime

import msgspec
from kafka.partitioner.default import murmur2

from streamer.errors import StateError
from streamer.events import Event

FORMAT = 1


class Routed(msgspec.Struct, frozen=True, array_like=True):
    event: Event
    sent: float
    """The input record's timestamp, in Unix seconds."""
    origin: tuple[str, int, int] | None = None
    """The input record's topic, partition and offset."""


_DECODER = msgspec.msgpack.Decoder(Routed)


def partition_of(name: str, partitions: int) -> int:
    """As Java's producer would place this key."""
    hashed: int = murmur2(name.encode())
    return (hashed & 0x7FFFFFFF) % partitions


def route(routed: Routed, partitions: int, now: float) -> Iterator[tuple[int, bytes]]:
    """A partition and a value for each copy."""
    event = routed.event
    if event.action == "forget" and not (event.created_at or event.edited_at):
        # Every partition must draw the line at the same moment.
        dated = msgspec.structs.replace(event, created_at=datetime.fromtimestamp(now, UTC))
        routed = msgspec.structs.replace(routed, event=dated)
    value = bytes([FORMAT]) + msgspec.msgpack.encode(routed)
    for partition in range(partitions) if event.action == "forget" else [partition_of(event.thread_id, partitions)]:
        yield partition, value


def decode(value: bytes | None) -> Routed:
    """Raises msgspec.DecodeError for what no release wrote."""
    value = value or b""
    # Printable bytes are no format: JSON sent here by mistake is a dead letter, and no reason to stop.
    if value and FORMAT < value[0] < 32:
        raise StateError(
            f"The routing topic holds a record of format {value[0]}, and this release reads format {FORMAT}. "
            "Run the release that wrote it, or a later one."
        )
    return _DECODER.decode(memoryview(value)[1:])

"""All that one transaction will write, and what to count once it has."""

from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from kafka import TopicPartition

from streamer.signals import Signal

Headers = list[tuple[str, bytes]]


class Outgoing(msgspec.Struct, frozen=True, gc=False):
    to: TopicPartition
    key: bytes | None
    value: bytes | None
    headers: Headers | None = None

    @property
    def size(self) -> int:
        size = len(self.key or b"") + len(self.value or b"")
        for name, value in self.headers or ():
            size += len(name.encode()) + len(value) + 10
        return size


class DeadLetter(NamedTuple):
    stage: str
    origin: str
    reason: str


@dataclass
class Batch:
    records: list[Outgoing] = field(default_factory=list)
    offsets: dict[TopicPartition, int] = field(default_factory=dict)
    rolled: list[TopicPartition] = field(default_factory=list)
    """These get the commit marker even with no record, which lets an idle partition start a new segment."""
    inputs: list[str] = field(default_factory=list)
    """The outcome of each input record."""
    events: list[str] = field(default_factory=list)
    """The outcome of each routed event."""
    sent: list[float] = field(default_factory=list)
    signals: list[Signal] = field(default_factory=list)
    dead_letters: list[DeadLetter] = field(default_factory=list)

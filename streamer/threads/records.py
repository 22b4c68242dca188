"""What is stored. These records are the changelog topic's values: a change to them needs a new FORMAT."""

from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from typing import Literal, NamedTuple

import msgspec

from streamer.errors import StateError
from streamer.scoring.scorer import Reading
from streamer.signals import SignalType
from streamer.text.body import Body

FORMAT = 1
FOREVER = 2**63 - 1
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Credit(NamedTuple):
    """What one post adds to one part of an author's influence. Of credits that share a key, the top rank counts."""

    author: str
    part: str
    key: int
    rank: bytes
    value: float
    signal: str | None


class Post(msgspec.Struct, frozen=True, array_like=True, tag="post"):
    """The winning version of a post. Without a body it counts as never seen, and only keeps older versions out."""

    version: int | None
    deleted: bool = False
    content: int = 0
    """A hash of the event, to know a duplicate by."""
    place: bytes = b""
    """Sorts in thread order."""
    parent_id: str | None = None
    author: str | None = None
    created: int | None = None
    community: str | None = None
    url: str | None = None
    body: Body | None = None
    reading: Reading | None = None
    published: dict[str, tuple[SignalType, int]] = {}
    """The type and a hash of each signal of this post that subscribers hold, by id."""
    credits: list[Credit] = []


class Standing(msgspec.Struct, frozen=True, array_like=True, tag="standing"):
    """A hash of the influence signal that subscribers hold for one author."""

    published: int


class Thread(msgspec.Struct, frozen=True, array_like=True, tag="thread"):
    seen: float | None
    """A wall-clock time at or after the last event. None once nothing but this record is left."""
    expired: bool = False


class Forgotten(msgspec.Struct, frozen=True, array_like=True, tag="forgotten"):
    """Kept under a hash of the author's name."""

    until: int


class Chore(msgspec.Struct, frozen=True, array_like=True, tag="chore"):
    """Work too large for one transaction: to rescore a post's replies, or to delete a forgotten author's posts."""

    job: Literal["replies", "forget"]
    thread_id: str
    subject: str
    after: str = ""
    deep: bool = False
    """The replies to those replies need it too."""
    asked: float = 0
    """When the `forget` came, by the wall clock."""


Record = Post | Standing | Thread | Forgotten | Chore


class Key(NamedTuple):
    kind: Literal["post", "standing", "thread", "forgotten", "chore"]
    thread_id: str = ""
    name: str = ""


_RECORDS = msgspec.msgpack.Decoder(Record)


def encode(record: Record) -> bytes:
    return bytes([FORMAT]) + msgspec.msgpack.encode(record)


def decode(value: bytes) -> Record:
    if value[:1] != bytes([FORMAT]):
        raise StateError(
            f"The stored state has format {int.from_bytes(value[:1])}, and this release reads format {FORMAT}. "
            "Run the release that wrote it, or a later one."
        )
    record: Record = _RECORDS.decode(memoryview(value)[1:])
    return record


def digest(content: object) -> int:
    return int.from_bytes(blake2b(msgspec.msgpack.encode(content), digest_size=8).digest(), signed=True)


def hashed(author: str) -> str:
    """Keys outlive their values in a compacted topic, so they hold no names."""
    return blake2b(author.encode(), digest_size=16).hexdigest()


def microseconds(time: datetime | None) -> int | None:
    return None if time is None else (time - _EPOCH) // timedelta(microseconds=1)


def moment(microseconds: int | None) -> datetime | None:
    return None if microseconds is None else _EPOCH + timedelta(microseconds=microseconds)

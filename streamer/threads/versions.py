"""Which of two versions of a post wins, and where a post stands in its thread."""

from streamer.events import Event
from streamer.threads.records import FOREVER, Post, microseconds

_TIME_BYTES = 8
_ARRIVAL_BYTES = 8


def version(event: Event) -> int | None:
    if event.action == "delete":
        return FOREVER if event.edited_at is None else microseconds(event.edited_at)
    return microseconds(event.edited_at or event.created_at)


def created(event: Event, held: Post | None) -> int | None:
    """The best guess at when the post was first made."""
    if event.created_at is not None:
        return microseconds(event.created_at)
    return version(event) if held is None or held.created is None else held.created


def supersedes(new: int | None, held: Post | None) -> bool:
    """On a tie, or with no time to go by, a deletion wins, and else the later arrival."""
    if held is None:
        return True
    if new is None or held.version is None or new == held.version:
        return not held.deleted
    return new > held.version


def dated_place(created: int, post_id: str) -> bytes:
    return (created + 2**62).to_bytes(_TIME_BYTES) + bytes(_ARRIVAL_BYTES) + _ordered(post_id)


def arrival_place(last: bytes | None, post_id: str) -> bytes:
    """For a post with no time: just after the last one so far."""
    width = _TIME_BYTES + _ARRIVAL_BYTES
    return (int.from_bytes((last or b"")[:width]) + 1).to_bytes(width) + _ordered(post_id)


def _ordered(post_id: str) -> bytes:
    """Numbers sort as numbers, and before other ids."""
    if post_id.isascii() and post_id.isdigit():
        digits = post_id.lstrip("0")
        return b"0" + len(digits).to_bytes(2) + digits.encode() + b"\0" + post_id.encode()
    return b"1" + post_id.encode()

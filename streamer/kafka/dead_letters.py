"""A record that cannot be handled, as it came, with the reason and its origin in headers."""

from collections.abc import Iterable

from streamer.kafka.batch import Batch, DeadLetter, Outgoing
from streamer.kafka.layout import Layout

_LONGEST_REASON = 1000


def bury(
    batch: Batch,
    layout: Layout,
    stage: str,
    reason: str,
    origin: tuple[str, int, int],
    key: bytes | None,
    value: bytes | None,
    headers: Iterable[tuple[str, bytes | None]] = (),
) -> None:
    topic, partition, offset = origin
    reason = reason[:_LONGEST_REASON]
    facts = {"reason": reason, "stage": stage, "topic": topic, "partition": partition, "offset": offset}
    ours = [(f"streamer-{name}", str(fact).encode(errors="backslashreplace")) for name, fact in facts.items()]
    # The client cannot send a null header.
    theirs = [(name, content or b"") for name, content in headers]
    letter = Outgoing(layout.dead_letters.partitions[0], key, value or b"", theirs + ours)
    room = layout.dead_letters.room
    if letter.size > room:
        bare = Outgoing(letter.to, None, None, [*ours, ("streamer-truncated", str(len(value or b"")).encode())])
        letter = Outgoing(bare.to, None, (value or b"")[: room - bare.size], bare.headers)
    batch.records.append(letter)
    batch.dead_letters.append(DeadLetter(stage, f"{topic} partition {partition} offset {offset}", reason))

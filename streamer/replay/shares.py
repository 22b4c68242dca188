"""Deals events out to lanes by thread. The deal depends on the events alone, and so does what is printed."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

import msgspec

from streamer.events import Event

LANES = 24
"""The most processes that can share a replay."""
ROUND = 3000
"""The weight of the events that are dealt at once: about a full batch of short posts for each lane."""
_BATCH = 150
_CHARACTERS = 1000


class Share(msgspec.Struct, frozen=True):
    """One batch for one lane."""

    lane: int
    events: Sequence[Event]
    now: float
    announces: bool = True
    """Every lane forgets an author, and one of them says so."""


def weight(event: Event) -> float:
    """Roughly the time and memory that it takes, where an empty post takes 1."""
    return 1 + len(event.text) / _CHARACTERS


def in_one_lane(events: Sequence[Event], batch: int) -> Iterator[Share]:
    return (Share(0, events[at : at + batch], time.time()) for at in range(0, len(events), batch))


def dealt(events: Iterable[Event]) -> Iterator[Share]:
    for forgets, others in _rounds(events):
        lanes: dict[int, list[Event]] = defaultdict(list, {lane: [*forgets] for lane in range(LANES) if forgets})
        for event in others:
            lanes[crc32(event.thread_id.encode()) % LANES].append(event)
        now = time.time()
        for lane, held in lanes.items():
            for at in range(0, len(held), _BATCH):
                yield Share(lane, held[at : at + _BATCH], now, announces=lane == 0)


def _rounds(events: Iterable[Event]) -> Iterator[tuple[list[Event], list[Event]]]:
    """Forgets only open a round: a subscriber purges what came before an erasure, so no signal may change sides."""
    forgets: list[Event] = []
    others: list[Event] = []
    taken = 0.0
    for event in events:
        forgetting = event.action == "forget"
        if taken >= ROUND or (forgetting and others):
            yield forgets, others
            forgets, others, taken = [], [], 0.0
        (forgets if forgetting else others).append(event)
        taken += weight(event)
    yield forgets, others

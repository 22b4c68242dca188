"""The posts that are timed."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from streamer.events import Event
from streamer.training.corpora import cmv_pairs, debagreement
from streamer.training.labels import LabelledThread

_SAYINGS = ("I doubt that {} is enough.", "Yes, {} is right.", "No, {} is far too many.")
_WARMING = 0.05
_LEAST = 30


@dataclass(frozen=True, eq=False)
class Sample:
    name: str
    threads: list[list[Event]]
    warming: list[Event]
    """Other posts of the same kind, so that a cache of words gains nothing by having seen the timed ones."""

    def part(self, share: float = 1, start: float = 0) -> list[Event]:
        """Whole threads, under new ids each time."""
        first = int(start * len(self.threads))
        last = max(int((start + share) * len(self.threads)), first + 1)
        return renamed(event for thread in self.threads[first:last] for event in thread)


def short(corpora: Path, scale: float) -> Sample:
    return _sample("short", [*debagreement.read(corpora, "dev"), *debagreement.read(corpora, "test")], scale)


def long(corpora: Path, scale: float) -> Sample:
    return _sample("long", cmv_pairs.read(corpora), scale)


def _sample(name: str, threads: Sequence[LabelledThread], scale: float) -> Sample:
    threads = threads[: max(int(len(threads) * scale), _LEAST)]
    cut = max(int(len(threads) * _WARMING), 1)
    warming = [event for thread in threads[:cut] for event in thread.events]
    return Sample(name, [list(thread.events) for thread in threads[cut:]], warming)


def renamed(events: Iterable[Event]) -> list[Event]:
    """To a store that has had these events, the copies are no duplicates."""
    mark = uuid.uuid4().hex[:4]
    return [replace(event, thread_id=f"{mark}{event.thread_id}") for event in events]


def texts(events: Iterable[Event]) -> list[str]:
    return [text for event in events for text in (event.title, event.text) if text]


def words(events: Iterable[Event]) -> int:
    return sum(len(text.split()) for text in texts(events))


def saying(number: int) -> str:
    """A made-up post of one sentence."""
    return _SAYINGS[number % len(_SAYINGS)].format(number)


def in_one_thread(bodies: Iterable[str]) -> list[Event]:
    """A tree, in which each post has three replies."""
    return [
        Event(
            thread_id="one", post_id=str(n), parent_id=str((n - 1) // 3) if n else None, author=f"a{n % 97}", text=text
        )
        for n, text in enumerate(bodies)
    ]

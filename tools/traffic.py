"""The posts of a chaos run, and what a subscriber must hold after them."""

import random
from collections.abc import Sequence
from itertools import count, cycle

from msgspec.structs import replace

from streamer.events import Event
from streamer.pipeline import Engine
from streamer.replay import replay
from streamer.signals import Signal, fold
from tools.rig import Rig

_THREADS_A_WAVE = 3
_POSTS_A_THREAD = 5


class Traffic:
    """Waves of new threads, each shuffled, with an edit, a delete and a duplicate. A thread spans two waves."""

    def __init__(self, rig: Rig, engine: Engine, threads: Sequence[Sequence[Event]], chance: random.Random) -> None:
        self._rig, self._engine, self._chance = rig, engine, chance
        self._threads = zip(count(), cycle(threads))
        self._unfinished: list[list[Event]] = []
        self._unreplayed: dict[str, list[Event]] = {}
        self._expected: dict[str, dict[str, Signal]] = {}
        self._unreadable: list[bytes] = []

    def wave(self) -> None:
        wave = []
        for history in self._unfinished:
            wave += history[len(history) // 2 :]
            self._unreplayed[history[0].thread_id] = history
        self._unfinished = [self._history(*next(self._threads)) for _ in range(_THREADS_A_WAVE)]
        for history in self._unfinished:
            self._unreplayed[history[0].thread_id] = history[: len(history) // 2]
            wave += history[: len(history) // 2]
        # A post that is routed twice is only a duplicate. A dead letter that is written twice shows.
        self._unreadable.append(b"unreadable %d" % len(self._unreadable))
        self._rig.send([*wave, self._unreadable[-1]])

    def discrepancy(self) -> str | None:
        while self._unreplayed:
            thread_id, events = self._unreplayed.popitem()
            rows = fold(replay(events, self._engine))
            self._expected[thread_id] = {key: row for key, row in rows.items() if row.type != "erasure"}
        rig, expected = self._rig, {key: row for rows in self._expected.values() for key, row in rows.items()}
        if (table := rig.table) != expected:
            return f"{sum(table.get(key) != expected.get(key) for key in {*table, *expected})} rows differ from replay"
        letters = sorted(record.value for record in rig.read(rig.names.dead_letters))
        if letters != sorted(self._unreadable):
            return f"{len(letters)} dead letters for {len(self._unreadable)} unreadable records"
        return f"{len(repeats)} signals came twice" if (repeats := rig.repeats()) else None

    def _history(self, number: int, thread: Sequence[Event]) -> list[Event]:
        posts = [replace(post, thread_id=f"{post.thread_id}/{number}") for post in thread[:_POSTS_A_THREAD]]
        edited, deleted, doubled = (self._chance.choice(posts) for _ in range(3))
        later = edited.created_at and edited.created_at.replace(year=2100, day=1)
        history = [
            *posts,
            doubled,
            replace(edited, text=deleted.text, edited_at=later),
            Event(action="delete", thread_id=deleted.thread_id, post_id=deleted.post_id),
        ]
        self._chance.shuffle(history)
        return history

"""The lanes that one process holds."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec

from streamer.errors import StateError
from streamer.pipeline import Engine, Outcome
from streamer.replay.lane import Lane
from streamer.replay.shares import Share
from streamer.signals import Signal
from streamer.threads.entries import Recent


class Scored(msgspec.Struct, frozen=True):
    outcomes: list[Outcome]
    signals: list[Signal]


class Lanes(ExitStack):
    """Opens each in `folder` when its first share comes."""

    def __init__(self, engine: Engine, folder: Path) -> None:
        super().__init__()
        self._engine, self._folder = engine, folder
        self._lanes: dict[int, Lane] = {}
        self._recent = Recent()

    def score(self, share: Share) -> Scored:
        """With the chores that it causes, since the lane may never get another."""
        try:
            lane = self._lane(share.lane)
            outcomes, signals = lane.step(share.events, share.now)
            while lane.busy:
                signals += lane.step([], share.now)[1]
        except sqlite3.OperationalError as error:
            raise StateError(
                f"The temporary state in {self._folder.parent} cannot be kept: {error}. Make room there, or set TMPDIR."
            ) from error
        if share.announces:
            return Scored(outcomes, signals)
        return Scored(
            [outcome for outcome, event in zip(outcomes, share.events, strict=True) if event.action != "forget"],
            [signal for signal in signals if signal.thread_id is not None],
        )

    def _lane(self, number: int) -> Lane:
        if number not in self._lanes:
            lane = Lane(self._engine, self._folder / f"{number}.db", self._recent)
            self._lanes[number] = self.enter_context(closing(lane))
        return self._lanes[number]

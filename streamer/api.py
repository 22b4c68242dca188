"""The Python interface, for notebooks and scripts: events in, signals out. No broker is needed.

>>> from streamer.api import Analyser
>>> signals = Analyser().table([{"thread_id": 1, "post_id": 1, "author": "ana", "text": "We should ban cars."}])
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from streamer import assembly
from streamer.config.input import Input
from streamer.config.loading import load
from streamer.errors import BadRecord, StreamerError
from streamer.events import Event
from streamer.ingest.records import decoder
from streamer.replay import replay
from streamer.report.page import page
from streamer.report.table import standing
from streamer.signals import Signal, Span, fold

__all__ = ["Analyser", "BadRecord", "Event", "Signal", "Span", "StreamerError", "as_dicts", "fold", "report"]

Events = Iterable[Event | Mapping[str, Any]]


class Analyser:
    """Loads the models once, with the settings that the command would read. Each call starts with no threads."""

    def __init__(self, config: str | Path | None = None, pack: str | Path | None = None) -> None:
        overrides = {"models.pack": str(pack)} if pack else {}
        self._engine = assembly.engine(load(Path(config) if config else None, os.environ, overrides))

    def stream(self, events: Events) -> Iterator[Signal]:
        """Each change as it happens, with replacements and retractions. Reads an event only when it needs one."""
        return replay(_checked(events), self._engine, batch=1)

    def table(self, events: Events) -> list[Signal]:
        """The signals that stand once every event is in, as `streamer replay --final` prints them."""
        return list(fold(replay(_checked(events), self._engine)).values())


def as_dicts(signals: Iterable[Signal]) -> list[dict[str, Any]]:
    """The signals as their JSON would parse, ready for a data frame."""
    return [msgspec.to_builtins(signal) for signal in signals]


def report(signals: Iterable[Signal]) -> str:
    """The HTML page that `streamer report` would write."""
    return page(standing(signals))


def _checked(events: Events) -> Iterator[Event]:
    """Through JSON, so that an event has the checks and conversions that it would have on the topic."""
    decode = decoder(Input())
    for number, event in enumerate(events):
        try:
            yield from decode(msgspec.json.encode(event, enc_hook=_plain), {})
        except (BadRecord, TypeError, UnicodeEncodeError) as error:
            raise BadRecord(f"events[{number}]: {error}") from error


def _plain(value: object) -> object:
    """The values that data frames hold."""
    if isinstance(value, datetime):
        # pandas' missing time is a datetime that does not equal itself.
        return value.isoformat() if value == value else None
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a value of type {type(value).__name__} has no form in JSON. Convert it or leave it out.")

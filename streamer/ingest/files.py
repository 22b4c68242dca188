"""Files to events."""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from streamer.config.input import Input
from streamer.errors import BadRecord
from streamer.events import Event
from streamer.ingest.records import decoder


class Files:
    """Iterate for the events of each file in turn; `-` is stdin. Each bad record is told to `complain`, and skipped."""

    def __init__(self, paths: Sequence[str], settings: Input, complain: Callable[[str], None]) -> None:
        self._paths, self._decode, self._complain = paths, decoder(settings), complain
        self.bad = 0
        self.skipped = 0

    def __iter__(self) -> Iterator[Event]:
        for path in self._paths:
            with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
                for number, line in enumerate(file, 1):
                    try:
                        yield from self._decode(line, {}) if line.strip() else ()
                    except BadRecord as error:
                        self.bad += 1
                        self._complain(f"{path}:{number}: {error}")

"""Files to events, in constant memory."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from streamer.config.input import Format, Input
from streamer.errors import BadRecord, StreamerError
from streamer.events import MAX_TITLE, Event
from streamer.ingest import delimited, framing, opening, payload
from streamer.ingest.payload import WrongFormat
from streamer.ingest.readers import convokit
from streamer.ingest.records import Reader

_PATIENCE = 1_000
"""A file is given up when this many records, from its start, are all in another format."""
_UNDECODED = re.compile("[\udc80-\udcff]")


class Files:
    """Iterate for the events of each file in turn; `-` is stdin. Each bad record is told to `complain`, and skipped."""

    def __init__(self, paths: Sequence[str], settings: Input, complain: Callable[[str], None]) -> None:
        self._paths, self._settings, self._reader, self._complain = paths, settings, Reader(settings), complain
        self.bad = 0
        self.skipped = 0
        for path in paths:
            if path != "-" and not Path(path).exists():
                raise StreamerError(f"{path}: no such file.")
            if Path(path).is_dir() and settings.format != "convokit":
                raise StreamerError(
                    f"{path} is a folder. Name its files, or for a ConvoKit corpus add --from convokit."
                )

    def __iter__(self) -> Iterator[Event]:
        for path in self._paths:
            if not Path(path).is_dir():
                yield from self._events(path)
                continue
            utterances, titles = convokit.corpus(Path(path))
            for event in self._events(str(utterances)):
                opens = event.action == "post" and event.post_id == event.thread_id and event.post_id in titles
                yield replace(event, title=titles[event.post_id][:MAX_TITLE]) if opens else event

    def _events(self, path: str) -> Iterator[Event]:
        # Until one record fits the format, complaints are held back: they may all have one cause.
        held: list[str] = []
        fits = False
        for number, outcome in self._outcomes(path):
            self.bad += isinstance(outcome, BadRecord)
            if isinstance(outcome, BadRecord):
                held.append(f"{path}:{number}: {outcome}")
            if isinstance(outcome, WrongFormat) and not fits:
                if len(held) == _PATIENCE:
                    break
                continue
            fits = True
            for complaint in held:
                self._complain(complaint)
            held.clear()
            if not isinstance(outcome, BadRecord):
                self.skipped += not outcome
                yield from outcome
        if held:
            self._complain(
                f"{held[0]} The file does not seem to be in the {self._settings.format} format. "
                f"Choose one with --from: {', '.join(get_args(Format))}."
            )

    def _outcomes(self, path: str) -> Iterator[tuple[int, list[Event] | BadRecord]]:
        number = 1
        try:
            for number, record in self._records(opening.pieces(path, self._settings.encoding)):
                yield number, record if isinstance(record, BadRecord) else self._read(record)
        except WrongFormat as error:
            yield number, error
        except UnicodeError:
            yield number, payload.undecodable()
        except opening.DAMAGE as error:
            yield number, BadRecord(f"the file cannot be read past here: {error}.")

    def _records(self, pieces: Iterator[str]) -> Iterator[tuple[int, str | dict[str, str] | BadRecord]]:
        blank = 0
        for first in pieces:
            if first.strip():
                break
            blank += 1
        else:
            return
        pieces = chain(("\n" for _ in range(blank)), [first], pieces)
        if self._settings.format == "table" and not re.match(r"\s*(?:\{|\[\s*(?:[{\[\]]|$))", first):
            yield from delimited.rows(framing.lines(pieces), self._settings.columns)
        elif framing.spans_lines(first):
            yield from framing.documents(pieces)
        else:
            yield from ((number, line) for number, line in framing.lines(pieces) if line.strip())

    def _read(self, record: str | dict[str, str]) -> list[Event] | BadRecord:
        text = record if isinstance(record, str) else "".join(record.values())
        if not text.isascii() and _UNDECODED.search(text):
            return payload.undecodable()
        try:
            return self._reader.events(payload.parse(record) if isinstance(record, str) else record, {})
        except BadRecord as error:
            return error

"""The rows that may still be shown after a stream of signals."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from streamer.signals import Signal, fold

_Subject = tuple[str | None, ...]


def standing(signals: Iterable[Signal]) -> list[Signal]:
    """Fold by id, then drop each row that an erasure after it names: an expired thread gets no retractions."""
    arrived: dict[str, int] = {}
    erased: dict[_Subject, tuple[int, datetime | None]] = {}

    def rows() -> Iterator[Signal]:
        for number, signal in enumerate(signals):
            if signal.type == "erasure":
                erased[(signal.thread_id, signal.post_id) if signal.post_id else (signal.author,)] = number, signal.time
            else:
                arrived[signal.id] = number
                yield signal

    def purged(row: Signal, named: _Subject) -> bool:
        """An author is forgotten up to the erasure's time."""
        number, until = erased.get(named, (-1, None))
        return number > arrived[row.id] and not (until and row.time and row.time > until)

    return [row for row in fold(rows()).values() if not any(purged(row, named) for named in _names(row))]


def _names(signal: Signal) -> Iterator[_Subject]:
    for end in (signal, signal.target):
        if end:
            yield (signal.thread_id, end.post_id)
            if end.author:
                yield (end.author,)

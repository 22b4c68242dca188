"""The output record, and the table that a stream of them folds into."""

from collections.abc import Iterable
from datetime import datetime
from hashlib import blake2b
from typing import Literal

import msgspec

SCHEMA = 1

Field = Literal["text", "title"]
SignalType = Literal[
    "claim", "justification", "relation", "stance", "persuasion", "concession", "entailment", "influence", "erasure"
]


class Span(msgspec.Struct, frozen=True, gc=False):
    """A sentence or clause, in code points of its field; or a whole post, with the last four members null."""

    post_id: str
    author: str | None
    field: Field | None = None
    start: int | None = None
    end: int | None = None
    text: str | None = None


class Signal(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """One row of the output table. A later signal with the same id replaces it; a retracted one removes it."""

    schema: int = SCHEMA
    id: str
    type: SignalType
    thread_id: str | None
    community: str | None = None
    post_id: str | None = None
    url: str | None = None
    author: str | None = None
    time: datetime | None = None
    score: float | None = None
    model: str | None = None
    retracted: bool = False
    span: Span | None = None
    target: Span | None = None
    label: str | None = None
    hypothesis: str | None = None
    evidence: list[str] | None = None
    parts: dict[str, float] | None = None


def signal_id(kind: SignalType, thread_id: str | None, *ends: Span, name: str | None = None) -> str:
    """Hash what a signal is about: its ends and, as `name`, the author or hypothesis. Never its label or score."""
    about = (kind, thread_id, [(end.post_id, end.field, end.start, end.end) for end in ends], name)
    return blake2b(msgspec.json.encode(about), digest_size=16).hexdigest()


def fold(signals: Iterable[Signal]) -> dict[str, Signal]:
    """The table that a subscriber holds after these signals."""
    table: dict[str, Signal] = {}
    for signal in signals:
        if signal.retracted:
            table.pop(signal.id, None)
        else:
            table[signal.id] = signal
    return table

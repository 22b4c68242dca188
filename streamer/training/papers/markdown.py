"""The form in which the papers' tables are printed."""

from collections.abc import Iterable, Sequence

from streamer.training import tables


def table(caption: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return f"### {caption}\n\n{tables.table(header, rows)}"

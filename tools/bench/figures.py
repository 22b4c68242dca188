"""Figures beside their targets."""

from collections.abc import Iterable
from typing import NamedTuple

from streamer.training.tables import table


class Row(NamedTuple):
    measure: str
    posts: str
    figure: float
    unit: str = "x"
    least: float | None = None
    most: float | None = None
    detail: str = ""


def against_targets(rows: Iterable[Row]) -> str:
    return table(("measure", "posts", "figure", "target", "met", "from"), map(_cells, rows))


def _cells(row: Row) -> tuple[str, ...]:
    target = met = ""
    if row.least is not None:
        target, met = f"{row.least:g}{row.unit} or more", "yes" if row.figure >= row.least else "**no**"
    if row.most is not None:
        target, met = f"{row.most:g}{row.unit} or less", "yes" if row.figure <= row.most else "**no**"
    digits = 0 if row.unit == " ms" else 2
    return row.measure, row.posts, f"{row.figure:.{digits}f}{row.unit}", target, met, row.detail

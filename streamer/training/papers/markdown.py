"""The form in which the papers' tables are printed."""

from collections.abc import Iterable, Sequence


def table(caption: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return f"### {caption}\n\n" + "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

"""The rows of CSV and TSV files, as people save them."""

import csv
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from streamer.config.input import Columns
from streamer.errors import BadRecord
from streamer.ingest import columns
from streamer.ingest.framing import Numbered
from streamer.ingest.payload import MAX_RECORD, WrongFormat, undecodable

_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 30
_MOST_REREAD = 1_000
_NEEDED = ("thread_id", "post_id", "text")


def rows(lines: Numbered, mapping: Columns) -> Iterator[tuple[int, dict[str, str] | BadRecord]]:
    # The module has one limit for the whole process, and it is below ours.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD + 1))
    names, delimiter, padded = _header(lines, mapping)
    for number, cells in _cells(lines, delimiter, padded, len(names)):
        if isinstance(cells, BadRecord):
            yield number, cells
        elif any(cell.strip() for cell in cells[len(names) :]):
            advice = f"Put a text that holds {delimiter!r} in double quotes."
            yield number, BadRecord(f"the row has {len(cells)} cells and the header has {len(names)}. {advice}")
        elif any(cell.strip() for cell in cells) and cells != names:
            yield number, dict(zip_longest(names, cells[: len(names)], fillvalue=""))


def _header(lines: Numbered, mapping: Columns) -> tuple[list[str], str, bool]:
    """The first line that names the columns that we need, under whichever delimiter makes it do so."""
    missing = list(_NEEDED)
    for _, line in islice(lines, _MOST_TITLE_LINES):
        if "\0" in line:
            raise undecodable()
        for delimiter in _DELIMITERS:
            names = next(csv.reader([line[:MAX_RECORD]], delimiter=delimiter, skipinitialspace=True), [])
            found = columns.find(dict.fromkeys(names), mapping)
            missing = min(missing, [field for field in _NEEDED if field not in found], key=len)
            if not missing:
                return names, delimiter, f"{delimiter} " in line
    advice = ", ".join(f"input.columns.{field}" for field in missing)
    raise WrongFormat(f"no header row has a column for {' or '.join(missing)}. Name yours in {advice}.")


def _cells(lines: Numbered, delimiter: str, padded: bool, width: int) -> Iterator[tuple[int, list[str] | BadRecord]]:
    taken: list[tuple[int, str]] = []
    again: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        for numbered in chain(iter(lambda: again.pop() if again else None, None), lines):
            taken.append(numbered)
            yield numbered[1]

    reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=padded, strict=True)
    while True:
        taken.clear()
        try:
            cells = next(reader, None)
        except csv.Error:
            (number, line), *rest = taken
            bare = line.rstrip("\r\n").split(delimiter)
            # TSV proper has no quoting, so there a post may simply begin with a quotation mark.
            if delimiter == "\t" and len(bare) == width:
                yield number, bare
            else:
                yield number, BadRecord('a quoted cell does not end properly. Inside one, write each " as "".')
            if len(rest) <= _MOST_REREAD:
                again.extend(reversed(rest))
            else:
                yield number, BadRecord(f"that cell runs on to line {rest[-1][0]}, so the lines between were not read.")
            reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=padded, strict=True)
            continue
        if cells is None:
            return
        yield taken[0][0], cells

"""Cuts a stream of JSON into records: a line each, the items of an array, or documents that span lines."""

import re
from collections.abc import Iterable, Iterator

from streamer.ingest.payload import MAX_RECORD

Numbered = Iterator[tuple[int, str]]
"""Each text with the line that it starts on. One that is over the limit is cut off just past it."""

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+(?:"|(?P<cut>\\?)\Z)|[{}\[\]]|[^\s,"{}\[\]]+', re.DOTALL)


def spans_lines(first: str) -> bool:
    start = first.strip()
    return start.startswith("[") or (start.startswith("{") and start.endswith(("{", "[", ",")))


def lines(pieces: Iterable[str]) -> Numbered:
    held: list[str] = []
    number, size = 1, 0
    for piece in pieces:
        if size <= MAX_RECORD:
            held.append(piece)
            size += len(piece)
        if piece.endswith(("\n", "\r")):
            yield number, "".join(held)
            held, number, size = [], number + 1, 0
    if held:
        yield number, "".join(held)


def documents(pieces: Iterable[str]) -> Numbered:
    """Only brackets and strings are followed here. Whether a record is JSON is for the parser to say."""
    held: list[str] = []
    number, first, size, depth, in_array, reopen = 1, 1, 0, 0, False, ""
    for piece in pieces:
        text, start, reopen = reopen + piece, len(reopen), ""
        for token in _TOKEN.finditer(text):
            mark = token[0][0]
            if token["cut"] is not None and not piece.endswith(("\n", "\r")):
                reopen = '"' + token["cut"]
            if not depth:
                if mark == ("]" if in_array else "["):
                    in_array = not in_array
                    continue
                first, start = number, token.start()
            depth = max(depth + (mark in "{[") - (mark in "}]"), 0)
            if not depth:
                yield first, "".join([*held, text[start : token.end()]])
                held, size = [], 0
        if depth and size <= MAX_RECORD:
            held.append(text[start:])
            size += len(held[-1])
        number += piece.endswith(("\n", "\r"))
    if depth or in_array:
        yield (first, "".join(held)) if depth else (number, "[")

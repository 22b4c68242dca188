"""Signals to and from JSON Lines."""

import re
from collections.abc import Callable, Iterable, Iterator

import msgspec

from streamer.signals import SCHEMA, Signal

# JSON may leave these bare, yet terminals obey them: DEL and C1 controls, line separators, bidirectional overrides.
_OBEYED = re.compile(rb"\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]")


def line(signal: Signal) -> bytes:
    text = msgspec.json.encode(signal) + b"\n"
    if text.isascii() and b"\x7f" not in text:
        return text
    return _OBEYED.sub(lambda found: rb"\u%04x" % ord(found[0].decode()), text)


def read(lines: Iterable[bytes], name: str, complain: Callable[[str], None]) -> Iterator[Signal]:
    """Each line that is no signal is told to `complain`, and skipped."""
    decode = msgspec.json.Decoder(Signal).decode
    for number, text in enumerate(lines, 1):
        if not text.strip():
            continue
        try:
            signal = decode(text)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            complain(f"{name}:{number}: not a signal: {error}")
            continue
        if signal.schema == SCHEMA:
            yield signal
        else:
            complain(f"{name}:{number}: schema {signal.schema} is not {SCHEMA}. Use the release that wrote it.")

"""One record's bytes to its events."""

from collections.abc import Callable, Mapping

import msgspec

from streamer.config.input import Input
from streamer.errors import BadRecord
from streamer.events import Event

Decoder = Callable[[bytes, Mapping[str, bytes]], list[Event]]
"""Given a record's value and its headers, by lower-case name. No events means that the record is of a kind that we
skip. Raises BadRecord and nothing else."""


def decoder(settings: Input) -> Decoder:
    def decode(value: bytes, headers: Mapping[str, bytes]) -> list[Event]:
        try:
            return [msgspec.json.decode(value, type=Event)]
        except msgspec.DecodeError as error:
            raise BadRecord(str(error)) from error

    return decode

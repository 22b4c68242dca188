"""One record to its events."""

from collections.abc import Callable, Mapping
from importlib import import_module

from streamer.config.input import Input
from streamer.errors import BadRecord
from streamer.events import Event
from streamer.ingest import fields, payload
from streamer.ingest.payload import WrongFormat
from streamer.ingest.readers import Fields, Headers, Record

FORMAT_HEADER = "streamer-format"
"""With the value `events`, marks a record as a native event whatever `input.format` is."""

Decoder = Callable[[bytes, Mapping[str, bytes]], list[Event]]
"""Given a record's value and its headers, by lower-case name. No events means that the record is of a kind that we
skip. Raises BadRecord and nothing else."""


def decoder(settings: Input) -> Decoder:
    configured, native = Reader(settings), Reader(Input())

    def decode(value: bytes, headers: Headers) -> list[Event]:
        # A tombstone, such as Debezium sends after each delete.
        if not value:
            return []
        if len(value) > payload.MAX_RECORD:
            raise payload.too_large()
        try:
            text = value.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise WrongFormat(f"the record is not UTF-8 text: see byte {error.start + 1}.") from None
        reader = native if headers.get(FORMAT_HEADER) == b"events" else configured
        return reader.events(payload.parse(text), headers)

    return decode


class Reader:
    """Runs the reader of `settings.format` on parsed records."""

    def __init__(self, settings: Input) -> None:
        self._settings = settings
        module = import_module(f"streamer.ingest.readers.{settings.format}")
        self._read: Callable[[Record, Headers, Input], Fields] = module.read

    def events(self, value: object, headers: Headers) -> list[Event]:
        found: list[Mapping[str, object]] = []
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise WrongFormat("the record is not a JSON object.")
            # So that a reader can index a payload freely.
            try:
                found += self._read(*_unwrapped(record, headers), self._settings)
            except KeyError as error:
                raise BadRecord(f"{error.args[0]} is missing from this {self._settings.format} record.") from None
            except (TypeError, AttributeError, ValueError, IndexError, RecursionError):
                raise BadRecord(f"a field of this {self._settings.format} record has an unexpected type.") from None
        return [fields.event(each, self._settings.date_order) for each in found]


def _unwrapped(record: Record, headers: Headers) -> tuple[Record, Headers]:
    """A file has no headers, so a webhook is saved as {"headers": ..., "body": ...}. `kcat -J` says `payload`."""
    saved, body = record.get("headers"), record.get("payload", record.get("body"))
    if not isinstance(saved, dict | list) or "thread_id" in record:
        return record, headers
    if isinstance(body, str) and body.lstrip().startswith("{"):
        body = payload.parse(body)
    if not isinstance(body, dict):
        return record, headers
    pairs = saved.items() if isinstance(saved, dict) else zip(saved[::2], saved[1::2], strict=True)
    inner = {name.lower(): str(value).encode() for name, value in pairs}
    return body, {**headers, **inner}

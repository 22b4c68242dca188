"""Reads a record or a file as the daemon and the commands do."""

import json

import msgspec

from streamer.config.input import Input
from streamer.ingest.files import Files
from streamer.ingest.records import decoder


def decode(record, headers=None, **settings):
    value = record if isinstance(record, bytes) else json.dumps(record).encode()
    return decoder(msgspec.convert(settings, Input))(value, headers or {})


def read(path, **settings):
    """The events, and the complaints without the file's folder."""
    complaints = []
    events = list(Files([str(path)], msgspec.convert(settings, Input), complaints.append))
    return events, [complaint.replace(f"{path.parent}/", "") for complaint in complaints]


def brief(events):
    return [(event.action, event.thread_id, event.post_id, event.parent_id, event.author) for event in events]

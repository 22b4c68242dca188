import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from schemas import generate
from streamer.api import as_dicts
from streamer.config.input import Input
from streamer.errors import BadRecord
from streamer.events import MAX_NAME, MAX_TEXT
from streamer.ingest.records import decoder
from streamer.replay import replay
from tests.building import at, debate, delete, forget
from tests.report import made

FOLDER = Path(generate.__file__).parent
IDS = {"thread_id": "t", "post_id": "1"}


def validator(name):
    schema = json.loads((FOLDER / f"{name}.schema.json").read_bytes())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def is_read(record):
    try:
        return bool(decoder(Input())(json.dumps(record).encode(), {}))
    except BadRecord:
        return False


def test_the_schemas_are_those_of_the_code():
    written = {path.name: path.read_text("utf-8") for path in FOLDER.glob("*.json")}
    assert written == generate.files(), "Run: python schemas/generate.py"


def test_real_signals_and_every_type_of_made_one_are_valid(engine):
    signals = list(replay([*debate(), delete(2), forget("cy", created_at=at(99))], engine, batch=1))
    assert any(signal.retracted for signal in signals)
    check = validator("signal")
    for record in as_dicts([*signals, *made.hostile()]):
        check.validate(record)


@pytest.mark.parametrize(
    "change", [{"score": 1.5}, {"target": None}, {"label": "agree"}, {"retracted": True}, {"schema": 2}, {"id": "1"}]
)
def test_a_signal_that_breaks_the_format_is_invalid(change):
    [record] = as_dicts([made.quarrel()["attack"]])
    assert validator("signal").is_valid(record)
    assert not validator("signal").is_valid(record | change)


@pytest.mark.parametrize(
    ("valid", "record"),
    [
        (True, {"thread_id": 7, "post_id": 12, "parent_id": 11, "text": "Hi.", "created_at": 1772355600}),
        (True, IDS | {"text": "", "author": None, "edited_at": "2026-03-01T09:00:00+01:00", "likes": 3}),
        (True, IDS | {"text": "<p>Hi.</p>", "markup": "html", "created_at": 1772355600.5}),
        (True, IDS | {"text": "[b]Hi.[/b]", "markup": "bbcode", "author": ""}),
        (True, IDS | {"text": "a" * MAX_TEXT, "markup": "plain"}),
        (True, IDS | {"action": "delete"}),
        (True, {"action": "forget", "author": "ana"}),
        (False, {"action": "forget", "author": ""}),
        (False, {"action": "delete", "thread_id": "t"}),
        (False, {"post_id": "1", "text": "Hi."}),
        (False, IDS | {"post_id": None}),
        (False, IDS | {"post_id": "1" * (MAX_NAME + 1)}),
        (False, IDS | {"text": "a" * (MAX_TEXT + 1)}),
        (False, IDS | {"text": ["Hi."]}),
        (False, IDS | {"markup": "latex"}),
        (False, IDS | {"action": "edit"}),
        (False, IDS | {"created_at": True}),
    ],
)
def test_the_event_schema_and_the_reader_agree(valid, record):
    assert validator("event").is_valid(record) == is_read(record) == valid

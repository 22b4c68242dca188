"""Writes the JSON Schemas beside this file from the record types: python schemas/generate.py"""

import json
from pathlib import Path
from typing import Any, get_args

import msgspec

from streamer import events
from streamer.ingest.fields import MAX_SOURCE
from streamer.signals import SCHEMA, Signal, SignalType

Schema = dict[str, Any]

DIALECT = "https://json-schema.org/draft/2020-12/schema"

# The members that a signal of each type has, unless it is a retraction.
MEMBERS = {
    "claim": ["span"],
    "justification": ["span", "target"],
    "relation": ["span", "target", "label"],
    "stance": ["target", "label"],
    "persuasion": ["target", "evidence"],
    "concession": ["span", "target", "evidence"],
    "entailment": ["span", "hypothesis", "label"],
    "influence": ["author", "parts", "evidence"],
}
LABELS = {
    "relation": ["support", "attack"],
    "stance": ["agree", "disagree", "neutral"],
    "entailment": ["fact", "belief", "desire", "intent"],
}


def event_schema() -> Schema:
    """Wider than Event, which is what a record becomes: ids may be numbers, times Unix seconds, and text HTML."""
    schema = _of(events.Event)
    schema["description"] = "A post, a deletion or a request to forget an author. Unknown fields are ignored."
    fields = schema["properties"]
    for name in ("thread_id", "post_id", "parent_id", "author", "community"):
        fields[name] = {"type": ["string", "number", "null"], "maxLength": events.MAX_NAME}
    for name in ("created_at", "edited_at"):
        fields[name] = {"type": ["string", "number", "null"], "format": "date-time"}
        fields[name]["description"] = "RFC 3339, or Unix seconds."
    for name, limit in (("title", events.MAX_TITLE), ("text", MAX_SOURCE), ("url", events.MAX_URL)):
        fields[name] = {"type": ["string", "null"], "maxLength": limit}
    fields["markup"]["enum"] += ["html", "bbcode", None]
    fields["action"]["enum"] += [None]
    named = {"type": ["string", "number"], "pattern": r"\S"}
    schema["allOf"] = [
        {
            "if": _having(action={"const": "forget"}),
            "then": _having(author=named),
            "else": _having(thread_id=named, post_id=named),
        },
        {
            "if": _having(markup={"enum": ["html", "bbcode"]}),
            "else": {"properties": {"text": {"maxLength": events.MAX_TEXT}}},
        },
    ]
    return schema


def signal_schema() -> Schema:
    """Narrower than Signal: every member is written, and each type has its own."""
    schema = _of(Signal)
    for record in (schema, *schema["$defs"].values()):
        record["required"] = list(record["properties"])
    fields = schema["properties"]
    fields["schema"] = {"type": "integer", "const": SCHEMA}
    fields["id"]["pattern"] = "^[0-9a-f]{32}$"
    fields["score"] |= {"minimum": 0, "maximum": 1}
    fields["time"]["format"] = "date-time"
    empty = {name: {"type": "null"} for name in ("author", "span", "target")}
    schema["allOf"] = [{"if": _having(retracted={"const": True}), "then": _having(**empty)}]
    for kind in get_args(SignalType):
        if kind != "erasure":
            members = {name: {"not": {"type": "null"}} for name in ("thread_id", "score", "model", *MEMBERS[kind])}
            labels = {"label": {"enum": LABELS[kind]}} if kind in LABELS else {}
            standing = _having(type={"const": kind}, retracted={"const": False})
            schema["allOf"].append({"if": standing, "then": _having(**members | labels)})
    return schema


def _of(record: type) -> Schema:
    definitions = msgspec.json.schema(record)["$defs"]
    return {"$schema": DIALECT, **definitions.pop(record.__name__), **({"$defs": definitions} if definitions else {})}


def _having(**members: Any) -> Schema:
    return {"properties": members, "required": list(members)}


def files() -> dict[str, str]:
    schemas = {"event.schema.json": event_schema(), "signal.schema.json": signal_schema()}
    return {name: json.dumps(schema, indent=2) + "\n" for name, schema in schemas.items()}


if __name__ == "__main__":
    for file, text in files().items():
        Path(__file__).with_name(file).write_text(text, "utf-8")

"""Rows of a table of posts, and Debezium's change records of one."""

import re
from typing import Any

from streamer.config.input import Input
from streamer.errors import BadRecord
from streamer.ingest import columns, payload
from streamer.ingest.payload import WrongFormat
from streamer.ingest.readers import Fields, Headers, Record

_NO_ONE = ("", "NULL", "null", "\\N", "[deleted]")
_BLANKS = ("", "null", "\\n", "nan", "nat", "none", "na", "n/a", "#n/a", "-", "0000-00-00 00:00:00")
_WHOLE = re.compile(r"(-?\d+)[.,]0+")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
# 1954 to 2119 as a spreadsheet's count of days, and hours of 1 January 1970 as Unix seconds.
_DAY_COUNT = re.compile(r"[2-7]\d{4}([.,]\d+)?")
_COMPACT_DATE = re.compile(r"(?:19|20)\d{6}(?:\d{6})?")
_DEBEZIUM_NOTICES = frozenset({"ts_ms", "ddl", "data_collections"})
_UNCHANGED = "__debezium_unavailable_value"


def read(record: Record, headers: Headers, settings: Input) -> Fields:
    if "schema" in record and "payload" in record:
        record = record["payload"] or {"ts_ms": None}
    if "op" in record and record.keys() & {"before", "after", "source"}:
        yield from _change(record, settings)
        return
    found = columns.find(record, settings.columns)
    lists = [value for value in record.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
    if "text" not in found and len(lists) == 1:
        # Rows under one key, as in {"posts": [...]}.
        yield from (_row(columns.find(row, settings.columns), settings) for row in lists[0])
    elif "text" in found or record.keys().isdisjoint(_DEBEZIUM_NOTICES):
        yield _row(found, settings)


def _change(change: Record, settings: Input) -> Fields:
    if change["op"] not in ("c", "r", "u", "d"):
        return
    before, after = (
        columns.find(payload.parse(row) if isinstance(row, str) else row or {}, settings.columns)
        for row in (change.get("before"), change.get("after"))
    )
    if change["op"] == "d":
        # Where PostgreSQL logs only the key, the other columns come as null, empty or 0.
        if before.get("thread_id") in (None, "", 0):
            raise BadRecord("this delete does not name its thread. On PostgreSQL, set REPLICA IDENTITY FULL.")
        yield _row({**before, "action": "delete", "edited_at": None}, settings)
        return
    fields = _row(after, settings)
    if fields["action"] == "delete" or fields.get("text") != _UNCHANGED:
        yield fields
    elif before.get("text") not in (None, "", _UNCHANGED):
        yield fields | {"text": before["text"]}


def _row(found: Record, settings: Input) -> Record:
    deleted = _cell(found.get("deleted"))
    action = "delete" if str(deleted).lower() not in ("none", "0", "false", "f", "no", "n") else found.get("action")
    needs = {"forget": ["author"], "delete": ["thread_id", "post_id"]}.get(str(action).strip().lower())
    for field in needs or ["thread_id", "post_id", "text"]:
        if field not in found:
            named = getattr(settings.columns, field)
            advice = f"input.columns.{field} is {named}" if named else f"Name it in input.columns.{field}"
            raise WrongFormat(f"no column holds {field}. {advice}.")
    ids = {field: _id(field, found.get(field)) for field in ("thread_id", "post_id", "parent_id")}
    if str(ids["parent_id"]) in ("0", "-1", str(ids["post_id"])):
        ids["parent_id"] = None
    return {
        **found,
        **ids,
        **{field: _time(field, found.get(field)) for field in ("created_at", "edited_at")},
        **{field: _cell(found.get(field)) for field in ("community", "url")},
        "action": _cell(action),
        "author": _author(found.get("author")),
        "title": _cell(found.get("title")) if ids["parent_id"] is None else None,
        "markup": _cell(found.get("markup")) or settings.markup,
    }


def _cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    value = value.strip()
    return None if value.lower() in _BLANKS else whole[1] if (whole := _WHOLE.fullmatch(value)) else value


def _id(field: str, value: Any) -> Any:
    if isinstance(value, str) and _ROUNDED.fullmatch(value.strip()):
        raise BadRecord(f"{field} {value.strip()[:30]} was rounded by a spreadsheet. Export that column as text.")
    value = _cell(value)
    return int(value) if isinstance(value, float) and value in (0, -1) else value


def _time(field: str, value: Any) -> Any:
    value = _id(field, value)
    if _DAY_COUNT.fullmatch(str(value)):
        raise BadRecord(f"{field} {value} could be a spreadsheet's count of days. Write it as 2026-03-04 09:30.")
    if _COMPACT_DATE.fullmatch(digits := str(value)):
        return f"{digits[:8]}T{digits[8:] or '00'}"
    return None if value in (0, "0") else value


def _author(value: Any) -> Any:
    if isinstance(value, dict):
        return next((value[key] for key in ("username", "login", "name", "id") if value.get(key)), None)
    if isinstance(value, str):
        return None if value.strip() in _NO_ONE else _cell(value) or value
    return value

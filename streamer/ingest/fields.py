"""Checks the fields of one event. Every reader ends here, so the limits hold for all formats."""

import re
from collections.abc import Mapping

from streamer.config.input import DateOrder
from streamer.errors import BadRecord
from streamer.events import MAX_NAME, MAX_TEXT, MAX_TITLE, MAX_URL, Event, Markup
from streamer.ingest.markups import bbcode, html
from streamer.ingest.times import moment

MAX_SOURCE = 4 * MAX_TEXT
"""HTML and BBCode before they become Markdown: tags take room."""

_EXACT_FLOATS = 2**53
# Half of an emoji, left by a feed that cut a text short. It cannot be written as UTF-8.
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def event(fields: Mapping[str, object], order: DateOrder | None = None) -> Event:
    action = _choice(fields, "action", ("post", "delete", "forget")) or "post"
    created_at = moment("created_at", fields.get("created_at"), order)
    edited_at = moment("edited_at", fields.get("edited_at"), order)
    if action == "forget":
        return Event(action="forget", author=_required(fields, "author"), created_at=created_at, edited_at=edited_at)
    thread_id, post_id = _required(fields, "thread_id"), _required(fields, "post_id")
    if action == "delete":
        return Event(action="delete", thread_id=thread_id, post_id=post_id, created_at=created_at, edited_at=edited_at)
    text, markup = _body(fields)
    return Event(
        thread_id=thread_id,
        post_id=post_id,
        parent_id=name("parent_id", fields.get("parent_id")),
        author=name("author", fields.get("author")),
        created_at=created_at,
        edited_at=edited_at,
        title=_string("title", fields.get("title"), MAX_TITLE) or None,
        text=text,
        markup=markup,
        community=name("community", fields.get("community")),
        url=_string("url", fields.get("url"), MAX_URL).strip() or None,
    )


def name(field: str, value: object) -> str | None:
    """An id, an author or a community, or None for a blank."""
    if isinstance(value, float) and abs(value) >= _EXACT_FLOATS:
        raise BadRecord(f"{field} is a number so long that its last digits were lost. Write it as a string.")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return _string(field, value, MAX_NAME).strip() or None


def _required(fields: Mapping[str, object], field: str) -> str:
    if found := name(field, fields.get(field)):
        return found
    raise BadRecord(f"{field} is {'empty' if field in fields else 'missing'}.")


def _string(field: str, value: object, limit: int) -> str:
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        kind = "true or false" if isinstance(value, bool) else "a list" if isinstance(value, list) else "an object"
        raise BadRecord(f"{field} must be a string, not {kind}.")
    text = str(value)
    if len(text) > limit:
        raise BadRecord(f"{field} has {len(text):,} characters. The limit is {limit:,}.")
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)


def _choice(fields: Mapping[str, object], field: str, choices: tuple[str, ...]) -> str:
    chosen = _string(field, fields.get(field), MAX_NAME).strip().lower()
    if chosen and chosen not in choices:
        raise BadRecord(f"{field} must be one of {', '.join(choices)}.")
    return chosen


def _body(fields: Mapping[str, object]) -> tuple[str, Markup]:
    markup = _choice(fields, "markup", ("markdown", "html", "bbcode", "plain"))
    if markup in ("html", "bbcode"):
        source = _string("text", fields.get("text"), MAX_SOURCE)
        converted = html.to_markdown(source) if markup == "html" else bbcode.to_markdown(source)
        return _string("text, as Markdown,", converted, MAX_TEXT), "markdown"
    return _string("text", fields.get("text"), MAX_TEXT), "plain" if markup == "plain" else "markdown"

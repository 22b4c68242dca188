import json
from datetime import UTC, datetime

import pytest

from streamer.errors import BadRecord
from streamer.events import MAX_NAME, MAX_TEXT, MAX_TITLE, MAX_URL, Event
from streamer.ingest.markups.html import MAX_DEPTH
from streamer.ingest.payload import MAX_NESTING, MAX_RECORD
from tests.ingest.reading import decode

POST = {"thread_id": "t", "post_id": "1", "text": "Secret words.", "author": "secret_name"}
TIME = datetime(2026, 3, 14, 9, 30, tzinfo=UTC)


def nested(levels):
    return json.dumps(POST)[:-1].encode() + b', "x": ' + b"[" * (levels - 1) + b"]" * (levels - 1) + b"}"


def test_numbers_are_strings_blanks_are_absent_and_unknown_fields_are_ignored():
    record = {"thread_id": 7, "post_id": 2**70, "parent_id": 3.0, "author": "", "text": None, "likes": {"n": 1}}
    assert decode(record) == [Event(thread_id="7", post_id=str(2**70), parent_id="3")]


def test_delete_needs_only_the_ids_and_keeps_no_text():
    assert decode({**POST, "action": "delete"}) == [Event(action="delete", thread_id="t", post_id="1")]


def test_forget_needs_only_the_author():
    assert decode({"action": "forget", "author": "ana"}) == [Event(action="forget", author="ana")]


@pytest.mark.parametrize(
    "written",
    [
        "2026-03-14T09:30:00Z",
        "2026-03-14t11:30:00.000000000+02:00",
        "2026-03-14 09:30",
        "2026-03-14 09:30:00 UTC",
        "2026/03/14 09:30",
        "14.03.2026 09:30",
        "3/14/2026 9:30 AM",
        "Sat Mar 14 2026 11:30:00 GMT+0200",
        1773480600,
        1773480600.0,
        "1773480600",
        1773480600_000,
        1773480600_000_000,
    ],
)
def test_a_time_is_read_however_it_is_spelled(written):
    assert decode({**POST, "created_at": written})[0].created_at == TIME


def test_a_date_with_two_readings_is_refused_unless_the_settings_choose():
    record = {**POST, "created_at": "03/04/2026"}
    with pytest.raises(BadRecord, match='created_at "03/04/2026" could be March or April'):
        decode(record)
    assert [decode(record, date_order=order)[0].created_at.month for order in ("day-first", "month-first")] == [4, 3]
    assert decode({**POST, "created_at": "2026/03/04"}, date_order="day-first")[0].created_at.month == 3


def test_half_an_emoji_does_not_cost_the_post():
    assert decode({**POST, "text": "Cut \ud83d"})[0].text == "Cut \ufffd"


def test_markdown_is_kept_as_sent_and_html_becomes_markdown():
    assert decode({**POST, "text": " a\r\n<b> "})[0].text == " a\r\n<b> "
    [event] = decode({**POST, "text": "<p>A &amp; <b>B</b></p><p><code>c</code></p>", "markup": "html"})
    assert (event.text, event.markup) == ("A & **B**\n\n`c`", "markdown")


def test_brackets_that_are_no_bbcode_stay():
    assert decode({**POST, "text": "He [sic] set a[i]."}, markup="bbcode")[0].text == "He [sic] set a[i]."


def test_the_header_of_publish_overrides_the_configured_format():
    assert decode(POST, {"streamer-format": b"events"}, format="reddit", markup="html") == decode(POST)


def test_a_record_at_the_limits_is_read():
    assert decode(nested(MAX_NESTING)) == decode(POST)
    assert len(decode({**POST, "text": "é" * MAX_TEXT})[0].text) == MAX_TEXT


REFUSALS = {
    "post_id is missing": {"thread_id": "t", "text": "Secret words."},
    "thread_id is empty": {**POST, "thread_id": " "},
    "author is missing": {"action": "forget"},
    "text must be a string, not a list": {**POST, "text": ["Secret words."]},
    "action must be one of": {**POST, "action": "Secret"},
    "markup must be one of": {**POST, "markup": "Secret"},
    "created_at is not a time": {**POST, "created_at": "Secret words."},
    "edited_at is not a time": {**POST, "edited_at": 1e300},
    '"09:30" is not a time': {**POST, "created_at": "09:30"},
    "time zone as letters": {**POST, "created_at": "2026-03-14 09:30 CST"},
    "digits were lost": {**POST, "post_id": 1.2e18},
    f"text has .* {MAX_TEXT:,}": {**POST, "text": "x" * (MAX_TEXT + 1)},
    f"as Markdown, has .* {MAX_TEXT:,}": {**POST, "text": "x" * (MAX_TEXT + 1), "markup": "bbcode"},
    f"title has .* {MAX_TITLE:,}": {**POST, "title": "x" * (MAX_TITLE + 1)},
    f"author has .* {MAX_NAME}": {**POST, "author": "Secret" * MAX_NAME},
    f"url has .* {MAX_URL:,}": {**POST, "url": "x" * (MAX_URL + 1)},
    f"HTML .* {MAX_DEPTH:,}": {**POST, "text": "<b>" * (MAX_DEPTH + 1), "markup": "html"},
    f"limit of {MAX_NESTING} levels": nested(MAX_NESTING + 1),
    "nested deeper": nested(100_000),
    "limit of 16 MiB": b" " * (MAX_RECORD + 1),
    "not valid JSON": b'{"text": "Secret words.',
    "not UTF-8": b'{"text": "Secret \xff"}',
    "not a JSON object": b'"Secret words."',
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause_and_no_text_or_author(cause):
    with pytest.raises(BadRecord, match=cause) as error:
        decode(REFUSALS[cause])
    assert "secret" not in str(error.value).lower()

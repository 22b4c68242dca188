"""Reddit's API, and Pushshift and Arctic Shift dump lines. Ids are full names, such as t3_abc and t1_def."""

import re

from streamer.config.input import Input
from streamer.ingest.payload import WrongFormat
from streamer.ingest.readers import Fields, Headers, Record

GONE = ("[deleted]", "[removed]", "[ Removed by Reddit ]")
_ESCAPE = re.compile("&(amp|lt|gt);")


def read(record: Record, headers: Headers, settings: Input) -> Fields:
    if "kind" in record and "data" in record:
        # The other kinds are `more` stubs, accounts, private messages and the like.
        if record["kind"] in ("Listing", "t1", "t3"):
            yield from read(record["data"], headers, settings)
    elif "link_id" in record and "body" in record:
        yield _post(record, f"t1_{record['id']}", record["link_id"], record["body"])
        if record.get("replies"):
            yield from read(record["replies"], headers, settings)
    elif "title" in record and ("selftext" in record or "subreddit" in record):
        name = f"t3_{record['id']}"
        yield _post(record, name, name, record.get("selftext") or "")
    elif "json" in record:
        yield from read(record["json"]["data"], headers, settings)
    else:
        things = next((record[key] for key in ("children", "things", "data") if key in record), None)
        if not isinstance(things, list):
            raise WrongFormat("this is no Reddit comment, submission or listing.")
        for thing in things:
            yield from read(thing, headers, settings)


def unescaped(text: str) -> str:
    """Reddit escapes these three, unless asked for raw_json, as newer dumps did: then < and > may stand bare."""
    if "<" in text or ">" in text:
        return text
    return _ESCAPE.sub(lambda found: {"amp": "&", "lt": "<", "gt": ">"}[found[1]], text)


def address(permalink: str | None) -> str | None:
    return f"https://www.reddit.com{permalink}" if permalink and permalink.startswith("/") else permalink


def _post(data: Record, name: str, thread: str, text: str) -> Record:
    if text.strip() in GONE:
        return {"action": "delete", "thread_id": thread, "post_id": name, "created_at": data.get("created_utc")}
    opens = name == thread
    return {
        "thread_id": thread,
        "post_id": name,
        "parent_id": None if opens else data.get("parent_id") or thread,
        "author": None if data.get("author") in GONE else data.get("author"),
        "created_at": data.get("created_utc"),
        # Old posts say only `true`.
        "edited_at": None if data.get("edited") in (True, False) else data.get("edited"),
        "title": unescaped(data["title"]) if opens else None,
        "text": unescaped(text),
        "community": data.get("subreddit"),
        "url": address(data.get("permalink")),
    }

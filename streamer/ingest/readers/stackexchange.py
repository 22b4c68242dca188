"""Questions, answers and comments from the Stack Exchange API, alone or nested."""

import re
from html import unescape
from urllib.parse import urlsplit

from streamer.config.input import Input
from streamer.errors import BadRecord
from streamer.ingest.payload import WrongFormat
from streamer.ingest.readers import Fields, Headers, Record

_QUESTION_LINK = re.compile(r"/(?:questions|q)/(\d+)")


def read(record: Record, headers: Headers, settings: Input) -> Fields:
    for item in record.get("items", [record]):
        yield from _item(item, None, None)


def _item(item: Record, question: object, above: object) -> Fields:
    if "comment_id" in item:
        # Questions and answers share one series of ids, and comments have another.
        post_id, parent = f"c{item['comment_id']}", above or item["post_id"]
        question = question or _question(item)
    elif "answer_id" in item:
        post_id = item["answer_id"]
        parent = question = question or item["question_id"]
    elif "question_id" in item:
        post_id = question = item["question_id"]
        parent = None
    else:
        raise WrongFormat("this is no Stack Exchange question, answer or comment.")
    if "body_markdown" not in item and "body" not in item:
        raise BadRecord("body is missing. Ask the API for it, with filter=withbody.")
    owner = item.get("owner") or {}
    yield {
        "thread_id": question,
        "post_id": post_id,
        "parent_id": parent,
        "author": _author(owner),
        "created_at": item.get("creation_date"),
        "edited_at": item.get("last_edit_date"),
        "title": unescape(item.get("title") or "") if parent is None else None,
        "text": unescape(item["body_markdown"]) if "body_markdown" in item else item["body"],
        "markup": "markdown" if "body_markdown" in item else "html",
        "community": urlsplit(item.get("link") or owner.get("link") or "").hostname,
        "url": item.get("link"),
    }
    for inner in (*item.get("comments", ()), *item.get("answers", ())):
        yield from _item(inner, question, post_id)


def _question(comment: Record) -> object:
    if comment.get("post_type") == "question":
        return comment["post_id"]
    if link := _QUESTION_LINK.search(comment.get("link") or ""):
        return link[1]
    raise BadRecord("this comment does not name its question. Ask the API for it with a filter that has comment.link.")


def _author(owner: Record) -> str | None:
    """Display names are not unique. The name comes last, where mentions are matched."""
    if "user_id" not in owner:
        return None
    return f"stackexchange:{owner['user_id']}:{unescape(owner.get('display_name') or '')}"

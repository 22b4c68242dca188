"""Finds each field in a table's row: where the settings say, else under a usual name."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from streamer.config.input import Columns

# In order of preference, without case, spaces or punctuation.
_USUAL = MappingProxyType(
    {
        "thread_id": "threadid topicid conversationid discussionid submissionid linkid thread topic conversation "
        "discussion root",
        "post_id": "postid commentid messageid msgid id",
        "parent_id": "parentid parentpostid parentcommentid replytoid replytopostid replyto inreplytoid "
        "inreplyto parent",
        "author": "author username authorname user speaker poster screenname authorid userid posterid",
        "text": "text body content message comment posttext commenttext commentbody messagetext raw post",
        "title": "title subject threadtitle topictitle postsubject",
        "created_at": "createdat createdutc created timestamp postedat posted creationdate datecreated createddate "
        "postdate posttime datetime date time",
        "edited_at": "editedat updatedat modifiedat lastmodified lasteditdate updated modified",
        "community": "community forum subreddit board category channel",
        "url": "url permalink link",
        "markup": "markup",
        "action": "action",
        "deleted": "deleted isdeleted deletedat",
    }
)
_NOISE = re.compile(r"[\W_]+")
_ABSENT = object()


def find(row: Mapping[str, Any], columns: Columns) -> dict[str, Any]:
    """Only the fields that the row has a column for."""
    cells = _by_plain_name(row)
    paths = {field: path for field in _USUAL if (path := getattr(columns, field))}
    found = {field: value for field, path in paths.items() if (value := _at(row, path)) is not _ABSENT}
    for path in paths.values():
        cells.pop(_plain(path), None)
    # Where comments hang under a blog's post, the post is the thread.
    has_thread = "thread_id" in paths or cells.keys() & _USUAL["thread_id"].split()
    if "postid" in cells and not has_thread and ("post_id" in paths or cells.keys() & {"commentid", "id"}):
        cells["threadid"] = cells.pop("postid")
    for field, names in _USUAL.items():
        if field not in paths and (name := next((name for name in names.split() if name in cells), None)):
            found[field] = cells[name]
    # A spreadsheet often has the date and the time of day in two columns.
    if "created_at" not in paths and found.get("created_at") is cells.get("date") and cells.get("date"):
        found["created_at"] = f"{cells['date']} {cells.get('time') or ''}"
    return found


def _plain(name: str) -> str:
    return _NOISE.sub("", name.casefold())


def _by_plain_name(row: Mapping[str, Any]) -> dict[str, Any]:
    return {_plain(name): value for name, value in row.items()}


def _at(value: Any, path: str) -> Any:
    if isinstance(value, Mapping):
        if path in value:
            return value[path]
        if _plain(path) in (cells := _by_plain_name(value)):
            return cells[_plain(path)]
    step, dot, rest = path.partition(".")
    if isinstance(value, list) and step.isdecimal():
        inner = value[int(step)] if int(step) < len(value) else None
    else:
        inner = _at(value, step) if dot else _ABSENT
    return _at(inner, rest) if dot and inner is not None and inner is not _ABSENT else inner

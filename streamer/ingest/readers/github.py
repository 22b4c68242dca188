"""GitHub's webhooks for issues, discussions and their comments. A thread's id is `owner/repository#number`."""

from streamer.config.input import Input
from streamer.ingest.payload import WrongFormat
from streamer.ingest.readers import Fields, Headers, Record, header

_EVENTS = ("issues", "issue_comment", "discussion", "discussion_comment")
_ACTIONS = ("opened", "created", "edited", "deleted")


def read(record: Record, headers: Headers, settings: Input) -> Fields:
    event = header(headers, "x-github-event")
    if not event and not record.keys() & {"sender", "repository", "zen"}:
        raise WrongFormat("this is no GitHub webhook.")
    opening = record.get("issue") or record.get("discussion")
    if not opening or record.get("action") not in _ACTIONS or (event and event not in _EVENTS):
        return
    repository = record["repository"]["full_name"]
    post = record.get("comment") or opening
    fields = {"thread_id": f"{repository}#{opening['number']}", "post_id": post["id"]}
    if record["action"] == "deleted":
        yield {"action": "delete", "created_at": post.get("created_at"), **fields}
        return
    # Comments on an issue are flat: what one answers shows only in its quotations and mentions.
    threaded = post is not opening and "discussion" in record
    author = (post.get("user") or {}).get("login")
    yield {
        **fields,
        "parent_id": post.get("parent_id") or opening["id"] if threaded else None,
        "author": None if author == "ghost" else author,
        "created_at": post.get("created_at"),
        "edited_at": post.get("updated_at"),
        "title": post.get("title"),
        "text": post["body"],
        "community": repository,
        "url": post.get("html_url"),
    }

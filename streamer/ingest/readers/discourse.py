"""Discourse's webhooks and API. A post's id is its number in the topic, because that is what replies name."""

from streamer.config.input import Input
from streamer.errors import BadRecord
from streamer.ingest.payload import WrongFormat
from streamer.ingest.readers import Fields, Headers, Record, header

_SMALL_ACTION, _WHISPER = 3, 4
_LONGEST_TOPIC = 100_000


def read(record: Record, headers: Headers, settings: Input) -> Fields:
    event = header(headers, "x-discourse-event")
    if "post_stream" in record:
        topic = {f"topic_{key}": record.get(key) for key in ("id", "title", "archetype")}
        topic["category_id"] = record.get("category_id")
        posts = [topic | post for post in record["post_stream"]["posts"]]
    elif "post_number" in record:
        posts = [record]
    elif "latest_posts" in record:
        posts = record["latest_posts"]
    elif "post" in record and event in ("", "post_created", "post_edited", "post_destroyed", "post_recovered"):
        posts = [record["post"]]
    elif "topic" in record and (event == "topic_destroyed" or record["topic"].get("deleted_at")):
        yield from _topic_deleted(record["topic"])
        return
    elif event or (len(record) == 1 and all(isinstance(value, dict | str) for value in record.values())):
        # Every webhook's body has one member. A topic's holds no text: its first post comes by itself.
        return
    else:
        raise WrongFormat("this is no Discourse webhook, topic or post.")
    for post in posts:
        yield from _post(post, event, header(headers, "x-discourse-instance"), settings.include_private)


def _post(post: Record, event: str, site: str, include_private: bool) -> Fields:
    topic, number = post["topic_id"], post["post_number"]
    times = {"created_at": post.get("created_at"), "edited_at": post.get("deleted_at") or post.get("updated_at")}
    fields = {"thread_id": topic, "post_id": number, **times}
    private = post.get("post_type") == _WHISPER or post.get("topic_archetype") == "private_message"
    if event == "post_destroyed" or post.get("deleted_at") or post.get("user_deleted"):
        yield {"action": "delete", **fields}
    elif (private or post.get("hidden")) and not include_private:
        # It may have been public, and scored, until now.
        if post.get("hidden") or event == "post_edited":
            yield {"action": "delete", **fields}
    elif post.get("post_type") != _SMALL_ACTION:
        yield {
            **fields,
            "parent_id": post.get("reply_to_post_number"),
            "author": post.get("username"),
            "title": post.get("topic_title") if number == 1 else None,
            "text": post.get("raw") or post["cooked"],
            "markup": "markdown" if post.get("raw") else "html",
            "community": post.get("category_slug") or post.get("category_id"),
            "url": f"{site.rstrip('/')}/t/{topic}/{number}" if site else None,
        }


def _topic_deleted(topic: Record) -> Fields:
    highest = topic.get("highest_post_number") or 1
    if highest > _LONGEST_TOPIC:
        raise BadRecord(f"highest_post_number is above the limit of {_LONGEST_TOPIC:,}.")
    for number in range(1, highest + 1):
        yield {"action": "delete", "thread_id": topic["id"], "post_id": number, "edited_at": topic.get("deleted_at")}

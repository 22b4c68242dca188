import json

import pytest

from streamer.errors import BadRecord
from streamer.threads.versions import version
from tests.ingest.reading import brief, decode, read

COMMENT = {"id": "c", "link_id": "t3_a", "parent_id": "t1_b", "author": "ana", "body": "Hi", "created_utc": "60"}
POST = {"topic_id": 9, "post_number": 3, "reply_to_post_number": 2, "id": 500, "username": "ana", "raw": "Hi"}
ISSUE = {"id": 80, "number": 4, "title": "Crash", "body": None, "user": {"login": "ana"}}
REPOSITORY = {"repository": {"full_name": "o/r"}}


@pytest.mark.parametrize(
    ("body", "text"), [("&gt; a &amp;lt; b &copy;", "> a &lt; b &copy;"), ("> write &lt; so", "> write &lt; so")]
)
def test_reddit_entities_are_unescaped_once_and_only_if_escaped(body, text):
    assert decode({**COMMENT, "body": body}, format="reddit")[0].text == text


def test_reddit_tells_a_deleted_account_from_a_deleted_comment():
    records = [{**COMMENT, "author": "[deleted]", "edited": True}, {**COMMENT, "body": "[removed]"}]
    events = decode(records, format="reddit")
    assert brief(events) == [("post", "t3_a", "t1_c", "t1_b", None), ("delete", "t3_a", "t1_c", None, None)]
    assert events[0].edited_at is None


def test_reddit_private_messages_are_skipped():
    assert decode({"kind": "t4", "data": COMMENT}, format="reddit") == []


def discourse(event, settings=None, **fields):
    headers = {"x-discourse-event": event.encode(), "x-discourse-instance": b"https://forum.example"}
    return decode({"post": {**POST, **fields}}, headers, format="discourse", **settings or {})


def test_a_discourse_post_is_known_by_its_number_and_only_the_first_has_the_title():
    [reply] = discourse("post_created", topic_title="Cars")
    assert brief([reply]) == [("post", "9", "3", "2", "ana")]
    assert (reply.title, reply.url) == (None, "https://forum.example/t/9/3")
    assert discourse("post_created", topic_title="Cars", post_number=1)[0].title == "Cars"


@pytest.mark.parametrize("private", [{"post_type": 4}, {"topic_archetype": "private_message"}, {"hidden": True}])
def test_private_discourse_posts_are_scored_only_if_the_settings_say_so(private):
    assert "post" not in [event.action for event in discourse("post_created", **private)]
    assert [event.action for event in discourse("post_edited", **private)] == ["delete"]
    assert discourse("post_created", {"include_private": True}, **private)[0].text == "Hi"


def test_a_private_discourse_topic_hides_all_its_posts():
    assert decode({"id": 9, "archetype": "private_message", "post_stream": {"posts": [POST]}}, format="discourse") == []


def test_a_discourse_post_that_is_shown_again_outranks_its_hiding():
    [hidden], [shown] = discourse("post_edited", hidden=True, updated_at=1), discourse("post_edited", updated_at=2)
    assert version(shown) > version(hidden)


def test_a_destroyed_discourse_topic_deletes_each_post():
    record = {"topic": {"id": 9, "highest_post_number": 2}}
    events = decode(record, {"x-discourse-event": b"topic_destroyed"}, format="discourse")
    assert brief(events) == [("delete", "9", "1", None, None), ("delete", "9", "2", None, None)]


def test_a_webhook_saved_with_its_headers_keeps_its_event_name():
    headers, body = ["X-Discourse-Event", "post_destroyed"], {"post": POST}
    for record in {"headers": dict([headers]), "body": body}, {"headers": headers, "payload": json.dumps(body)}:
        assert decode(record, format="discourse")[0].action == "delete"


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"action": "opened", "issue": ISSUE}, ("post", "o/r#4", "80", None, "ana")),
        ({"action": "deleted", "discussion": ISSUE}, ("delete", "o/r#4", "80", None, None)),
        (
            {"action": "created", "discussion": ISSUE, "comment": {"id": 2, "parent_id": 1, "body": "", "user": None}},
            ("post", "o/r#4", "2", "1", None),
        ),
    ],
)
def test_github_threads_are_named_after_their_repository(record, expected):
    assert brief(decode(record | REPOSITORY, format="github")) == [expected]


@pytest.mark.parametrize(
    ("format", "record"),
    [
        ("github", {"zen": "Keep it simple.", "hook_id": 1}),
        ("github", {"action": "labeled", "issue": ISSUE, **REPOSITORY}),
        ("github", {"action": "created", "comment": {"id": 1}, "pull_request": {}, **REPOSITORY}),
        ("discourse", {"ping": "OK"}),
        ("discourse", {"like": {"post": POST}}),
        ("discourse", {"post": {**POST, "post_type": 3}}),
        ("stackexchange", {"items": [], "has_more": False}),
    ],
)
def test_a_feeds_other_events_are_skipped(format, record):
    assert decode(record, format=format) == []


def test_a_lone_stack_exchange_comment_finds_its_question_or_says_what_to_ask_for():
    comment = {"comment_id": 5, "post_id": 8, "body": "Hi", "owner": {"user_id": 3, "display_name": "Zo&#235;"}}
    linked = {**comment, "link": "https://example.org/questions/6/why/8#comment5_8"}
    assert brief(decode(linked, format="stackexchange")) == [("post", "6", "c5", "8", "stackexchange:3:Zoë")]
    with pytest.raises(BadRecord, match=r"comment\.link"):
        decode(comment, format="stackexchange")


def test_a_convokit_folder_gives_opening_posts_their_titles(saved):
    lines = [
        {"id": "a", "conversation_id": "a", "speaker": "ana", "reply-to": None, "text": ""},
        {"id": "b", "root": "a", "user": "ben", "reply_to": "a", "text": "No."},
    ]
    saved(json.dumps({"a": {"meta": {"title": "Ban cars"}}}), "conversations.json")
    events, _ = read(saved("\n".join(map(json.dumps, lines)), "utterances.jsonl").parent, format="convokit")
    assert brief(events) == [("post", "a", "a", None, "ana"), ("post", "a", "b", "a", "ben")]
    assert [event.title for event in events] == ["Ban cars", None]

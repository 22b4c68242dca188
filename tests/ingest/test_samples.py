"""The real payloads in ../shared."""

import json
import random
from contextlib import suppress

import msgspec
import pytest

from streamer.errors import BadRecord
from tests.ingest.reading import decode, read

GITHUB = "Codertocat/Hello-World"
# How many events, and of the last: action, thread, post, parent, and the minute of its making.
SAMPLES = {
    "reddit/comments.json": "52 post t3_2ujhkr t1_co95xri t1_co95lhz 2015-02-02T22:21",
    "reddit/post.json": "3 post t3_testpost t1_testc2 t1_testc1 2020-07-18T10:32",
    "reddit/posts.json": "2 post t3_i2gvs1 t3_i2gvs1 None 2020-08-02T18:23",
    "reddit/t1.json": "1 post t3_32wnhw t1_cqfhkcb t1_cqfh5kz 2015-04-17T14:34",
    "reddit/test_comments.ndjson": "27 post t3_zc8wo t1_c63fp23 t1_c63dj79 2012-09-04T20:26",
    "reddit/test_submissions.ndjson": "20 delete t3_abdn5a t3_abdn5a None 2019-01-01T01:30",
    "discourse/post_created.json": "1 post 10 1 None 2026-01-02T13:58",
    "discourse/post_edited.json": "1 post 10 1 None 2026-01-02T13:58",
    "discourse/posts_latest.json": "4 post 2 1 None 2020-01-24T23:26",
    "discourse/topic.json": "4 post 57 14 1 2013-02-05T17:14",
    "github/discussion_comment.created.json": f"1 post {GITHUB}#4 550062 3299614 2021-03-30T20:21",
    "github/discussion_comment.edited.json": f"1 post {GITHUB}#4 550062 3299614 2021-03-30T20:21",
    "github/discussion_comment.deleted.json": f"1 delete {GITHUB}#4 550062 None 2021-03-30T20:21",
    "github/issue_comment.created.json": f"1 post {GITHUB}#1 492700400 None 2019-05-15T15:20",
    "github/issue_comment.edited.json": f"1 post {GITHUB}#1 492700400 None 2019-05-15T15:20",
    "github/issue_comment.deleted.json": f"1 delete {GITHUB}#1 492700400 None 2019-05-15T15:20",
    "stackexchange/answers.json": "30 post 11656532 11656571 11656532 2012-07-25T18:49",
    "stackexchange/questions.json": "10 post 16091848 16091848 None 2013-04-18T19:50",
    "stackexchange/sample-question-unauthenticated.json": "12 post 2919 2936 2919 2014-10-31T22:04",
    "stackexchange/valid_questions_api_response_2.json": "7 post 6932382 6937075 6932382 None",
    "convokit/utterances_4eycta.jsonl": "23 post 4eycta d25d82k 4eycta 2016-04-16T16:56",
    "convokit/utterances_o9g5w.jsonl": "23 post o9g5w c49xihz c49wiyo 2012-04-08T21:18",
}
AUTHORS = {
    "reddit/post.json": "testuser",
    "discourse/post_created.json": "user1",
    "github/issue_comment.created.json": "Codertocat",
}
PLATFORMS = sorted({name.partition("/")[0] for name in SAMPLES})


def sample(shared, name, format=None):
    return read(shared / "payloads" / name, format=format or name.partition("/")[0])


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_converts_to_native_events(shared, name):
    events, complaints = sample(shared, name)
    last = events[-1]
    made = last.created_at and f"{last.created_at:%Y-%m-%dT%H:%M}"
    assert f"{len(events)} {last.action} {last.thread_id} {last.post_id} {last.parent_id} {made}" == SAMPLES[name]
    assert complaints == []
    assert not any(event.title and event.parent_id for event in events)
    assert decode(msgspec.json.encode(events)) == events


@pytest.mark.parametrize("name", AUTHORS)
def test_authors_are_the_platforms_user_names(shared, name):
    assert {event.author for event in sample(shared, name)[0]} == {AUTHORS[name]}


@pytest.mark.parametrize(
    "name", ["reddit/comments.json", "stackexchange/sample-question-unauthenticated.json", "discourse/topic.json"]
)
def test_in_a_whole_thread_every_parent_is_a_post(shared, name):
    events, _ = sample(shared, name)
    assert {event.parent_id for event in events} - {None} <= {event.post_id for event in events}


def test_only_the_header_shows_that_a_discourse_post_was_destroyed(shared):
    body = (shared / "payloads/discourse/post_destroyed.json").read_bytes()
    [event] = decode(body, {"x-discourse-event": b"post_destroyed"}, format="discourse")
    assert (event.action, event.thread_id, event.post_id) == ("delete", "6069", "2")
    assert sample(shared, "discourse/topic_created.json") == ([], [])


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_read_as_another_platforms_gets_one_message(shared, name):
    for format in {"events", *PLATFORMS} - {name.partition("/")[0]}:
        events, [complaint] = sample(shared, name, format)
        assert not events
        assert "--from" in complaint


def damaged(value, chance):
    if chance.random() < 0.03:
        return chance.choice([None, True, -1, 1e99, "", "x", [], [[]], {}, {"id": []}])
    if isinstance(value, dict):
        return {key: damaged(inner, chance) for key, inner in value.items() if chance.random() > 0.02}
    return [damaged(inner, chance) for inner in value[:2]] if isinstance(value, list) else value


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.endswith(".json")])
def test_a_damaged_payload_is_read_or_refused_and_never_crashes(shared, name):
    payload, chance, survivors = json.loads((shared / "payloads" / name).read_bytes()), random.Random(0), 0
    for _ in range(60):
        with suppress(BadRecord):
            events = decode(damaged(payload, chance), format=name.partition("/")[0])
            assert decode(msgspec.json.encode(events)) == events
            survivors += 1
    assert survivors

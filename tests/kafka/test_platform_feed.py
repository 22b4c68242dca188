"""A platform's own payloads, with no key and no glue, through the daemon."""

import json

from tests.building import AGREEMENT, CONCESSION, OBJECTION, VIEW, at, delete, of_type, post
from tests.kafka.expecting import converges, dead_letters
from tools.rig import until

QUOTING = '[quote="ana, post:1, topic:9"]\nthe city should ban cars\n[/quote]\n' + OBJECTION.partition("\n\n")[2]
THREAD = [
    post(1, "ana", VIEW, thread="9", title="Cars should leave the old town"),
    post(2, "ben", QUOTING, thread="9"),
    post(3, "cy", AGREEMENT, to=1, thread="9"),
    post(4, "ana", CONCESSION, to=2, thread="9"),
]


def webhook(event, **fields):
    return {
        "post": {
            "id": 700 + int(event.post_id),
            "topic_id": 9,
            "topic_title": THREAD[0].title,
            "post_number": int(event.post_id),
            "reply_to_post_number": event.parent_id and int(event.parent_id),
            "username": event.author,
            "raw": event.text,
            "created_at": event.created_at.isoformat(),
            "updated_at": event.created_at.isoformat(),
            "deleted_at": None,
            **fields,
        }
    }


def test_discourse_webhooks_give_the_table_of_the_thread_that_they_describe(rig, engine):
    def send(name, body, partition=0):
        rig.send([json.dumps(body).encode()], headers=[("X-Discourse-Event", name.encode())], partition=partition)

    rig.create_input(partitions=3)
    send("ping", {"ping": "OK"})
    for number, event in enumerate(reversed(THREAD)):
        send("post_created", webhook(event), number % 3)
    send("post_created", webhook(post(5, "dee", VIEW), post_type=4))
    send("post_liked", {"like": webhook(THREAD[0])})
    send("post_created", {"post": {"post_number": 6}})
    daemon = rig.start(input={"format": "discourse"})
    converges(rig, THREAD, engine)
    assert any(row.target.author == "ana" for row in of_type(rig.table, "stance", author="ben"))
    assert of_type(rig.table, "stance", author="cy")

    send("post_destroyed", webhook(THREAD[2]))
    converges(rig, [*THREAD, delete(3, "9", edited_at=at(3))], engine)
    [letter] = dead_letters(rig, 1)
    assert json.loads(letter.value) == {"post": {"post_number": 6}}
    assert until(lambda: daemon.metric("records_total", outcome="skipped") == 3)

import os
import signal
import time

import msgspec
import pytest

from streamer.events import Event
from streamer.pipeline import Pipeline
from streamer.threads import publishing
from tests.building import AGREEMENT, VIEW, debate, post
from tests.kafka.expecting import converges, dead_letters
from tools.rig import until

POISON = post(7, "eve", "This private sentence is what breaks the engine.", to=1)
INNOCENT = [*debate("s"), *debate(), *debate("u"), *debate("v")]


def when_applied(harm):
    take = Pipeline.take

    def poisoned(self, events, now):
        outcomes = take(self, events, now)
        if POISON in events:
            harm(POISON)
        return outcomes

    Pipeline.take = poisoned


def raise_in_apply():
    when_applied(lambda event: int(event.text))


def die_in_apply():
    when_applied(lambda _: os.kill(os.getpid(), signal.SIGKILL))


def hang_in_apply():
    when_applied(lambda _: time.sleep(3600))


def raise_in_settle():
    find = publishing.find

    def poisoned(context, *others):
        if context.entry.post_id == POISON.post_id:
            raise ValueError(POISON.text)
        return find(context, *others)

    publishing.find = poisoned


def raise_on_replies_to_eve():
    find = publishing.find

    def poisoned(context, *others):
        if any(entry.author == "eve" for entry in context.answered):
            raise ValueError
        return find(context, *others)

    publishing.find = poisoned


def send_among_others(rig, partitions=1):
    rig.create_input()
    rig.configure(topics={"partitions": partitions})
    rig.send([*INNOCENT[:6], POISON, *INNOCENT[6:]])


# With several partitions, the first attempt scores them together.
@pytest.mark.parametrize("partitions", [1, 4])
@pytest.mark.parametrize("defect", [raise_in_apply, raise_in_settle])
def test_a_post_that_makes_the_pipeline_raise_is_a_dead_letter_and_leaves_no_trace(rig, engine, defect, partitions):
    send_among_others(rig, partitions)
    daemon = rig.start(prepare=defect)
    converges(rig, INNOCENT, engine)
    (letter,) = dead_letters(rig, 1)
    assert msgspec.json.decode(letter.value, type=Event) == POISON
    assert (letter.headers["streamer-stage"], letter.headers["streamer-offset"]) == (b"score", b"6")
    assert b"ValueError" in letter.headers["streamer-reason"]
    assert until(lambda: "ValueError" in daemon.log)
    assert "private" not in daemon.log
    assert ("one by one" in daemon.log) == (partitions > 1)
    assert not any(b"private" in (record.value or b"") for record in rig.dump(rig.names.changelog))


def test_a_post_that_kills_the_process_is_given_up_after_a_few_restarts(rig, engine):
    send_among_others(rig, partitions=4)
    daemon, deaths = rig.start(prepare=die_in_apply), 0
    while until(lambda: not daemon.process.is_alive() or rig.read(rig.names.dead_letters)) is True:
        deaths += 1
        assert deaths <= 4
        daemon.start()
    converges(rig, INNOCENT, engine)
    assert b"died 3 times" in dead_letters(rig, 1)[0].headers["streamer-reason"]


def test_a_hang_fails_the_probe_and_ends_in_an_exit(rig):
    send_among_others(rig)
    daemon = rig.start(prepare=hang_in_apply, kafka={"stall_timeout_seconds": 8})
    assert until(lambda: daemon.get("/healthz") == (503, "stalled\n"))
    assert daemon.exit_status() == 1
    assert "in poisoned" in daemon.log


def test_rescoring_that_raises_is_given_up_and_wedges_nothing(rig):
    rig.create_input()
    rig.configure(topics={"partitions": 1})
    # More replies than one step takes on, of which only the last meets the defect.
    replies = [post(number, "eve", AGREEMENT, to=1) for number in range(100, 220)] + [post(999, "cy", AGREEMENT, to=1)]
    rig.send(replies)
    daemon = rig.start(prepare=raise_on_replies_to_eve)
    assert until(lambda: daemon.metric("events_total") == len(replies))
    rig.send([post(1, "eve", VIEW), *debate("after")])
    assert b"`replies` job" in dead_letters(rig, 1)[0].headers["streamer-reason"]
    assert until(lambda: daemon.metric("events_total", outcome="scored") == len(replies) + 5)

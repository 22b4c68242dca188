import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from itertools import islice
from tempfile import TemporaryDirectory

import msgspec
from kafka.partitioner.default import murmur2

from streamer.kafka.following import follow
from tests.building import BARE_CLAIM, LATER_REASON, VIEW, at, debate, delete, forget, of_type, post
from tests.kafka.expecting import command, config_file, converges, dead_letters
from tools.rig import PATIENCE, until

THREADS = [event for number in range(6) for event in debate(f"t{number}")]


def test_threads_scattered_over_the_input_give_the_table_of_replay(rig, engine):
    rig.create_input(partitions=3)
    events = [*THREADS, delete(2, "t1"), post(1, "ana", BARE_CLAIM, thread="t2", edited_at=at(30)), *THREADS[:5]]
    for number, event in enumerate(reversed(events)):
        rig.send([event], partition=number % 3)
    daemon = rig.start()
    converges(rig, events, engine)
    for record, row in zip(rig.read(rig.names.signals), rig.signals, strict=False):
        assert record.key == row.id.encode()
        assert record.partition == (murmur2(row.thread_id.encode()) & 0x7FFFFFFF) % 2
    assert until(lambda: daemon.metric("events_total") == len(events))
    assert daemon.metric("records_total", outcome="routed") == daemon.metric("delay_seconds_count") == len(events)
    assert until(lambda: daemon.metric("signals_total") + daemon.metric("retractions_total") == len(rig.signals))
    assert daemon.metric("signal_score_count", type="claim") > 0
    assert daemon.metric("model_info", model=engine.scorer.model) == 1
    assert until(lambda: daemon.metric("lag_offsets") == 0 and rig.dump(rig.names.routed) == [])
    assert daemon.get("/healthz") == (200, "ready\n")
    for private in "ana", "cathedral":
        assert private not in daemon.log + daemon.get("/metrics")[1]


def test_a_later_reason_reaches_its_claim_across_restarts_with_and_without_the_cache(rig, engine):
    rig.create_input()
    claims = [post(1, "ana", BARE_CLAIM, thread=thread) for thread in "tu"]
    reasons = [post(2, "ana", LATER_REASON, thread=thread) for thread in "tu"]
    rig.send(claims)
    daemon = rig.start()
    converges(rig, claims, engine)
    for count, source in (1, "cache"), (2, "changelog"):
        assert daemon.stop() == 0
        if source == "changelog":
            shutil.rmtree(daemon.state)
        daemon.start()
        rig.send([reasons[count - 1]])
        converges(rig, claims + reasons[:count], engine)
        assert daemon.metric("restores_total", source=source) >= 1
    links = [(row.thread_id, row.span.post_id, row.target.post_id) for row in of_type(rig.table, "justification")]
    assert sorted(links) == [("t", "2", "1"), ("u", "2", "1")]


def test_the_command_tells_systemd_waits_for_its_input_and_stops_cleanly_on_sigterm(rig, engine, tmp_path):
    posts = tmp_path / "posts.jsonl"
    posts.write_bytes(msgspec.json.Encoder().encode_lines(debate()))
    # A socket's path must be short.
    with TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(PATIENCE)
        line = [sys.executable, "-m", "streamer", "run", "--config", config_file(rig), "--log-level", "debug"]
        daemon = subprocess.Popen(line, env=os.environ | {"NOTIFY_SOCKET": f"{folder}/notify"}, stderr=subprocess.PIPE)
        try:
            while b"READY=1" not in systemd.recv(4096):
                pass
            assert b"WATCHDOG=1" in systemd.recv(4096)
            systemd.close()
            assert rig.names.posts not in rig.admin.list_topics()
            assert command(rig, "publish", str(posts)) == 0
            converges(rig, debate(), engine)
            daemon.send_signal(signal.SIGTERM)
            log = daemon.communicate(timeout=PATIENCE)[1]
        finally:
            daemon.kill()
    assert daemon.returncode == 0
    assert "The daemon is stopping" in [json.loads(line)["message"] for line in log.splitlines()]
    assert b"cathedral" not in log
    assert rig.dump(rig.names.posts)[0].headers == [("streamer-format", b"events")]
    assert list(islice(follow(rig.settings, from_start=True), len(rig.signals))) == rig.signals


def test_unreadable_records_become_dead_letters_with_their_bytes_and_the_rest_go_on(rig, engine):
    rig.create_input(**{"max.message.bytes": str(8 << 20)})
    bad = [b"\xff\xfe\x00 not JSON", b'{"thread_id": "t", "post_id": "9", "text": ["a secret"]}', os.urandom(3 << 20)]
    rig.send(debate()[:2])
    rig.send(bad, key=b"k", headers=[("trace", b"\x01")])
    rig.producer.send(rig.names.posts, None, b"tombstone").get(PATIENCE)
    rig.send(debate()[2:])
    daemon = rig.start()
    converges(rig, debate(), engine)
    letters = dead_letters(rig, 3)
    assert [letter.value for letter in letters] == bad
    assert [letter.headers["streamer-offset"] for letter in letters] == [b"2", b"3", b"4"]
    assert (letters[0].key, letters[0].headers["trace"]) == (b"k", b"\x01")
    assert letters[1].headers["streamer-topic"] == rig.names.posts.encode()
    assert b"text" in letters[1].headers["streamer-reason"]
    assert until(lambda: daemon.metric("records_total", outcome="skipped") == 1)
    assert "secret" not in daemon.log
    assert "Nearly every record" not in daemon.log
    rig.send([b"<post/>"] * 100)
    assert until(lambda: daemon.metric("dead_letter_ratio") == 1 and "Nearly every record" in daemon.log)


def test_forget_reaches_every_partition_and_is_announced_once(rig, engine):
    rig.create_input()
    rig.send(THREADS)
    rig.start()
    converges(rig, THREADS, engine)
    assert command(rig, "forget", "ben") == 0
    rig.send([forget("cy"), post(9, "ben", VIEW, thread="late")])
    converges(rig, [event for event in THREADS if event.author == "ana"], engine)
    assert until(lambda: of_type(rig.signals, "erasure", thread_id="late"))
    assert sorted(row.author for row in of_type(rig.signals, "erasure", thread_id=None)) == ["ben", "cy"]


def test_two_daemons_share_the_partitions_and_one_takes_over_when_the_other_stops(rig, engine):
    rig.create_input()
    first, second = rig.start("a").ready(), rig.start("b")
    assert until(lambda: [daemon.metric("partitions", state="scoring") for daemon in (first, second)] == [1, 1])
    rig.send(THREADS[::2])
    converges(rig, THREADS[::2], engine)
    assert first.stop() == 0
    rig.send(THREADS[1::2])
    converges(rig, THREADS, engine)


def test_a_clash_of_state_folders_or_of_instance_ids_says_so(rig, engine):
    rig.create_input()
    first = rig.start().ready()
    twin = rig.start()
    assert twin.exit_status() == 2
    assert "Another daemon is using" in twin.log
    rig.start(state={"dir": str(rig.folder / "elsewhere")}).ready()
    rig.send(THREADS)
    assert first.exit_status() == 2
    assert "Give each its own kafka.instance_id" in first.log
    converges(rig, THREADS, engine)


def test_partitions_added_to_the_input_while_the_daemon_was_away_are_read(rig, engine):
    rig.create_input()
    rig.configure(kafka={"session_timeout_seconds": 60})
    daemon = rig.start().ready()
    assert daemon.stop() == 0
    rig.admin.create_partitions({rig.names.posts: 2})
    assert until(lambda: len(rig.admin.describe_topics([rig.names.posts])[0]["partitions"]) == 2)
    rig.send(debate(), partition=1)
    daemon.start()
    converges(rig, debate(), engine)


def test_the_input_waits_while_too_much_is_routed_and_unscored(rig, engine):
    rig.create_input()
    rig.configure(topics={"max_routed_lag": 100}, kafka={"session_timeout_seconds": 60})
    first, second = rig.start("a").ready(), rig.start("b")
    assert until(lambda: [daemon.metric("partitions", state="scoring") for daemon in (first, second)] == [1, 1])
    second.send_signal(signal.SIGSTOP)
    rig.send(THREADS * 40)
    assert until(lambda: first.metric("input_paused") == 1 and first.metric("lag_offsets", topic="routed") == 0)
    rig.send(debate("held"))
    assert until(lambda: first.metric("lag_offsets", topic="posts") >= 4 and first.metric("oldest_waiting_seconds") > 0)
    second.send_signal(signal.SIGCONT)
    converges(rig, THREADS + debate("held"), engine)

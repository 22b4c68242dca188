import socket

import msgspec

from streamer.kafka import layout, topics
from tests.building import debate, post
from tests.kafka.expecting import command
from tools.broker import HOST


def test_check_passes_a_sound_setup_and_changes_nothing(rig, capsys):
    rig.create_input()
    rig.send(debate())
    assert command(rig, "check") == 0
    assert "4 of the first 4 records" in capsys.readouterr().out
    assert not topics.partitions(rig.admin, rig.names.signals)
    layout.prepare(rig.admin, rig.settings)
    assert command(rig, "check") == 0
    assert "all four are in order" in capsys.readouterr().out


def test_check_finds_a_missing_input_and_a_wrong_format(rig, capsys):
    assert command(rig, "check") == 1
    assert "Correct topics.posts" in capsys.readouterr().out
    rig.create_input()
    rig.send([b'{"body": "private words", "link_id": "t3_x"}'] * 3)
    assert command(rig, "check") == 1
    said = capsys.readouterr().out
    assert "Is input.format right?" in said
    assert "private" not in said


def test_a_changelog_that_is_not_compacted_fails_the_check_and_stops_the_daemon(rig, capsys):
    rig.create_input()
    topics.create(rig.admin, rig.settings, [topics.Plan(rig.names.changelog, 2, {})])
    assert command(rig, "check") == 1
    assert f"--topic {rig.names.changelog} --add-config cleanup.policy=compact," in capsys.readouterr().out
    daemon = rig.start()
    assert daemon.exit_status() == 2
    assert "posts or state would be lost" in daemon.log


def test_with_no_broker_the_check_and_the_daemon_say_so(rig, capsys):
    with socket.socket() as closed:
        closed.bind((HOST, 0))
        nowhere = {"bootstrap_servers": f"{HOST}:{closed.getsockname()[1]}"}
        daemon = rig.start(kafka=nowhere)
        assert command(rig, "check", kafka=nowhere) == 1
        assert daemon.exit_status() == 2
    for said in capsys.readouterr().out, daemon.log:
        assert "No Kafka broker answers" in said


def test_topics_take_the_replication_of_the_cluster_unless_it_is_set(rig, capsys, monkeypatch):
    asked, create = [], rig.admin.create_topics
    monkeypatch.setattr(rig.admin, "create_topics", lambda new, **how: asked.append(new) or create(new, **how))
    rig.create_input()
    assert asked[0][rig.names.posts]["replication_factor"] == -1
    assert command(rig, "check", topics={"replication_factor": 3}) == 1
    assert "--replication-factor 3" in capsys.readouterr().out


def test_forget_in_a_group_that_never_ran_is_an_error(rig, capsys):
    assert command(rig, "forget", "ana") == 2
    assert "Check kafka.group_id" in capsys.readouterr().err


def test_publish_names_what_it_left_out_and_sends_the_rest(rig, tmp_path, capsys):
    rig.create_input(**{"max.message.bytes": "2000"})
    events = [*debate()[:2], post(9, "eve", "word " * 1000), *debate()[2:]]
    (tmp_path / "posts.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(events) + b"broken\n")
    assert command(rig, "publish", str(tmp_path / "posts.jsonl"), kafka={"compression": "none"}) == 1
    said = capsys.readouterr().err
    assert "posts.jsonl:6" in said
    assert "Event 3 is larger" in said
    assert [record.value for record in rig.dump(rig.names.posts)] == list(map(msgspec.json.encode, debate()))

import shutil
import sqlite3
from contextlib import closing

import pytest
from kafka import OffsetAndMetadata, TopicPartition
from kafka.admin import MemberToRemove

from streamer.kafka import routed
from streamer.scoring import folder
from streamer.scoring.scorer import Scorer
from streamer.threads import records
from tests.building import BARE_CLAIM, LATER_REASON, OBJECTION, VIEW, at, debate, delete, of_type, post
from tests.kafka.expecting import command, converges
from tools.rig import PATIENCE, until


@pytest.fixture
def rig(rig):
    rig.create_input()
    rig.configure(topics={"partitions": 1})
    return rig


def run_once(rig, engine, events):
    rig.send(events)
    daemon = rig.start()
    converges(rig, events, engine)
    assert daemon.stop() == 0
    return daemon


def holders(places, words):
    """The files that hold any of the words."""
    found = []
    for file in (file for place in places for file in place.glob("*")):
        try:
            found += [file] if any(word in file.read_bytes() for word in words) else []
        except FileNotFoundError:
            found.append(file)  # It may have been renamed: look again.
    return found


def test_erased_text_leaves_every_topic_and_file_though_nothing_more_is_posted(rig, broker, engine):
    rig.configure(kafka={"compression": "none"}, state={"erase_within_hours": 8 / 3600})
    deleted, forgotten, edited = "zebras", "quokkas", "narwhals"
    quoting = f"> I think the city should ban {deleted} from the old town\n\n{OBJECTION.partition(chr(10))[2]}"
    kept = [post(2, "ben", quoting, to=1), post(4, "dee", VIEW, edited_at=at(9))]
    first = [
        post(1, "ana", VIEW.replace("cars", deleted)),
        kept[0],
        post(3, "cyrilla", VIEW.replace("cars", forgotten)),
        post(4, "dee", VIEW.replace("cars", edited)),
    ]
    rig.send(first)
    daemon = rig.start()
    converges(rig, first, engine)
    words = [word.encode() for word in (deleted, forgotten, edited)]
    ours = {name: broker.data / f"{name}-0" for name in (rig.names.routed, rig.names.changelog, rig.names.signals)}
    for place in ours[rig.names.changelog], ours[rig.names.signals], daemon.state:
        assert until(lambda place=place: all(holders([place], [word]) for word in words))
    rig.send([delete(1), kept[1]])
    assert command(rig, "forget", "cyrilla") == 0
    converges(rig, kept, engine)
    until(lambda: not holders([*ours.values(), daemon.state], words))
    assert holders([*ours.values(), daemon.state], words) == []
    assert holders([ours[rig.names.changelog], daemon.state], [b"cyrilla"]) == []
    assert holders([ours[rig.names.changelog]], [b"cathedral"])
    assert all(record.value.startswith(b'{"schema"') for record in rig.dump(rig.names.signals, "read_uncommitted"))
    # What compaction has left is still the whole state.
    assert daemon.stop() == 0
    shutil.rmtree(daemon.state)
    daemon.start()
    rig.send([reply := post(5, "ana", OBJECTION, to=4)])
    converges(rig, [*kept, reply], engine)


def test_a_quiet_thread_expires_after_its_signals_and_a_late_reply_overwrites_no_influence(rig, engine):
    rig.configure(state={"expire_after_days": 8 / 86_400})
    events = [*debate(), post(5, "dee", VIEW, created_at=at(0).replace(year=2099))]
    rig.send(events)
    daemon = rig.start()
    converges(rig, events, engine)

    def held():
        state = {record.key: record.value for record in rig.read(rig.names.changelog)}
        return [key for key, value in state.items() if value]

    assert until(lambda: held() == [b'["thread","t",""]'])
    assert rig.dump(rig.names.signals) == []
    converges(rig, events, engine)
    influence = of_type(rig.table, "influence")
    rig.send([post(6, "ana", BARE_CLAIM, to=2)])
    assert until(lambda: of_type(rig.table, "claim", post_id="6"))
    assert of_type(rig.table, "influence") == influence
    assert daemon.stop() == 0


def refuse_to_read():
    Scorer.read = lambda self, body, read=Scorer.read: 1 / 0 if "library" in body.blocks[0].text else read(self, body)


def test_a_restore_runs_no_model(rig, engine):
    events = [post(1, "ana", BARE_CLAIM), post(2, "ben", OBJECTION, to=1)]
    shutil.rmtree(run_once(rig, engine, events[:1]).state)
    rig.send(events[1:])
    rig.start(prepare=refuse_to_read)
    converges(rig, events, engine)


def test_another_pack_takes_up_the_state_and_leaves_published_signals_standing(rig, engine, tmp_path):
    pack = folder.load("default")
    pack.thresholds["claim"] -= 0.001
    folder.save(pack, tmp_path / "pack")
    run_once(rig, engine, [post(1, "ana", BARE_CLAIM), *debate("quiet")])
    before = rig.table
    rig.start(models={"pack": str(tmp_path / "pack")})
    rig.send([post(2, "ana", LATER_REASON)])
    (link,) = until(lambda: of_type(rig.table, "justification", thread_id="t"))
    assert link.target.post_id == "1"
    assert link.model != engine.scorer.model
    assert all(rig.table[key] == row for key, row in before.items() if row.type != "influence")


def newer_changelog(rig, state):
    value = bytes([records.FORMAT + 1]) + b"from the future"
    rig.producer.send(rig.names.changelog, value, b'["post","t","9"]').get(PATIENCE)


def newer_routed_record(rig, state):
    rig.producer.send(rig.names.routed, bytes([routed.FORMAT + 1]) + b"from the future").get(PATIENCE)


def newer_cache(rig, state):
    with closing(sqlite3.connect(next(state.glob("*.db")))) as db:
        db.execute(f"PRAGMA user_version = {records.FORMAT + 1}")


def newer_offsets(rig, state):
    group, source = rig.settings.kafka.group_id, TopicPartition(rig.names.posts, 0)
    rig.admin.remove_group_members(group, [MemberToRemove(group_instance_id="a")])
    note = f'{{"state": {records.FORMAT + 1}, "routed": 1, "partitions": 1}}'
    rig.admin.alter_group_offsets(group, {source: OffsetAndMetadata(4, note)})


@pytest.mark.parametrize("advance", [newer_changelog, newer_routed_record, newer_cache, newer_offsets])
def test_state_of_a_newer_format_is_refused_untouched(rig, engine, advance):
    daemon = run_once(rig, engine, debate())
    advance(rig, daemon.state)

    def everything():
        with closing(sqlite3.connect(next(daemon.state.glob("*.db")))) as db:
            cached = db.execute("SELECT * FROM records, pragma_user_version").fetchall()
        return cached, rig.dump(rig.names.changelog), rig.dump(rig.names.signals), rig.dump(rig.names.dead_letters)

    before = everything()
    rig.send(debate("new"))
    daemon.start()
    assert daemon.exit_status() == 2
    assert "Run the release that wrote it" in daemon.log
    assert everything() == before


def test_a_cached_record_with_one_wrong_letter_is_restored_and_no_post_is_blamed(rig, engine):
    daemon = run_once(rig, engine, debate()[:1])
    file = next(daemon.state.glob("*.db"))
    file.write_bytes(file.read_bytes().replace(b"ban cars", b"ban cats"))
    rig.send(debate()[1:])
    daemon.start()
    converges(rig, debate(), engine)
    assert "is damaged" in daemon.log
    assert rig.dump(rig.names.dead_letters) == []


def test_growing_the_output_moves_no_thread_and_growing_the_state_is_refused(rig, engine):
    daemon = run_once(rig, engine, debate())
    rig.admin.create_partitions({rig.names.signals: 5})
    rig.send(events := [event for thread in "abcd" for event in debate(thread)])
    daemon.start()
    converges(rig, debate() + events, engine)
    assert daemon.stop() == 0
    for topic in rig.names.routed, rig.names.changelog:
        rig.admin.create_partitions({topic: 2})
        assert until(lambda topic=topic: len(rig.admin.describe_topics([topic])[0]["partitions"]) == 2)
        daemon.start()
        assert daemon.exit_status() == 2
        assert "moves threads but not their state" in daemon.log


def test_input_that_was_deleted_unread_is_reported(rig, engine):
    daemon = run_once(rig, engine, debate())
    rig.send(debate("lost") + debate("kept"))
    rig.admin.delete_records({TopicPartition(rig.names.posts, 0): 8})
    daemon.start()
    converges(rig, debate() + debate("kept"), engine)
    assert daemon.metric("lost_offsets_total", topic="posts") == 4
    assert "Posts may have been lost" in daemon.log

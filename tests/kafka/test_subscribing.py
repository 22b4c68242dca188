import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from kafka import KafkaProducer

from streamer.kafka import topics
from streamer.signals import Signal, fold
from tests.building import debate, delete, standing, table
from tests.kafka.expecting import command, config_file, converges
from tests.report.made import BAN, SHOPS, quarrel, rescored, retraction
from tools.rig import until

SUBSCRIBER = Path(__file__).parents[2] / "examples" / "subscriber.py"


@pytest.fixture
def start(rig):
    """Runs Python in the background, and gives a function that reads the whole lines printed so far."""

    def started(name, *arguments):
        out = rig.folder / f"{name}.out"
        with out.open("wb") as stdout, out.with_suffix(".log").open("wb") as stderr:
            process = rig.enter_context(subprocess.Popen([sys.executable, *arguments], stdout=stdout, stderr=stderr))
        rig.callback(process.kill)
        return lambda: out.read_bytes().rpartition(b"\n")[0]

    return started


@pytest.fixture
def write(rig, broker):
    """Puts signals on the output topic in one transaction."""
    topics.create(rig.admin, rig.settings, [topics.Plan(rig.names.signals, 1, {})])
    producer = KafkaProducer(bootstrap_servers=broker.address, transactional_id=rig.names.signals, retry_backoff_ms=20)
    rig.callback(producer.close)
    producer.init_transactions()

    def written(*signals, commit=True):
        producer.begin_transaction()
        for signal in signals:
            producer.send(rig.names.signals, msgspec.json.encode(signal), signal.id.encode())
        producer.flush()
        (producer.commit_transaction if commit else producer.abort_transaction)()

    return written


def decoded(lines):
    return msgspec.json.Decoder(Signal).decode_lines(lines)


def test_tail_after_publish_shows_the_signals_and_then_follows(rig, engine, start):
    posts = rig.folder / "posts.jsonl"
    posts.write_bytes(msgspec.json.Encoder().encode_lines(debate()))
    assert command(rig, "publish", str(posts)) == 0
    rig.start()
    converges(rig, debate(), engine)
    printed = start("tail", "-m", "streamer", "tail", "--config", config_file(rig))
    assert until(lambda: standing(decoded(printed())) == table(debate(), engine))
    rig.send([delete(2)])
    assert until(lambda: standing(decoded(printed())) == table([*debate(), delete(2)], engine))


def test_tail_can_tell_only_new_signals_of_one_type(rig, start, write):
    rows = quarrel()
    write(rows["ban"])
    told = start("tail", "-m", "streamer", "tail", "--config", config_file(rig), "--new", "--pretty", "--type", "claim")
    # Nothing shows when tail has found the end, so write until it has.
    assert until(lambda: write(rows["attack"], rows["shops"]) or f"claim   0.80  {SHOPS}" in told().decode())
    assert BAN not in told().decode()


def test_the_subscriber_folds_what_was_committed(rig, broker, start, write):
    rows, file = quarrel(), rig.folder / "signals.db"
    unborn = rows.pop("yields")
    changes = [rescored(rows["ban"], 0.5), retraction(rows["danger"])]
    write(*rows.values())
    write(unborn, retraction(rows["shops"]), commit=False)
    write(*changes)
    start("subscriber", SUBSCRIBER, broker.address, rig.names.signals, file)

    def held():
        with closing(sqlite3.connect(file)) as db:
            found = db.execute("SELECT * FROM signals") if file.stat().st_size else []
            return {key: msgspec.json.decode(signal, type=Signal) for key, signal in found}

    assert until(lambda: held() == fold([*rows.values(), *changes]))

"""Replay on several cores."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from streamer.errors import StreamerError
from streamer.replay import lane, pool, shares, spreading
from streamer.replay.spreading import spread
from streamer.report import table as reporting
from tests.building import AGREEMENT, BARE_CLAIM, VIEW, at, debate, delete, forget, post, standing, table
from tools.rig import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="workers are forks, which only Linux gets")

DEBATES = [event for number in range(12) for event in debate(f"t{number}")]
HISTORY = [
    # More replies than one step of a chore takes, and they come before their parent.
    *(post(number, f"fan {number % 3}", "Yes.", to=1, thread="wide") for number in range(2, 110)),
    *DEBATES[::2],
    post(1, "ana", VIEW, thread="wide"),
    *DEBATES[1::2],
    forget("ben", created_at=at(500)),
    forget("ben", created_at=at(500)),
    *(post(5, "ben", BARE_CLAIM, thread=f"t{number}", created_at=None) for number in range(12)),
    forget("cy", created_at=at(500)),
    delete(1, thread="t3"),
    post(1, "ana", AGREEMENT, thread="t4", edited_at=at(600)),
]


@pytest.fixture
def brisk(monkeypatch):
    """Small input is treated as large input is."""
    monkeypatch.setattr(spreading, "_SMALL", 5)
    monkeypatch.setattr(shares, "ROUND", 60)
    monkeypatch.setattr(pool, "_AHEAD", 30)


def children(pid):
    return [int(child) for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.usefixtures("brisk")
def test_any_number_of_workers_prints_the_same_bytes_and_the_table_of_one_pipeline(engine):
    one, *others = (list(spread(HISTORY, engine, jobs, live=False)) for jobs in (1, 2, 5))
    assert {msgspec.json.encode(batches) for batches in others} == {msgspec.json.encode(one)}
    signals = [row for batch in one for row in batch.signals]
    assert standing(signals) == table(HISTORY, engine)
    assert [row.author for row in signals if row.thread_id is None] == ["ben", "cy"]
    assert sum(len(batch.outcomes) for batch in one) == len(HISTORY)
    # A subscriber purges what came before an erasure, and must keep what ben wrote after his.
    assert {row.id for row in reporting.standing(signals)} == standing(signals).keys()


@pytest.mark.usefixtures("brisk")
def test_the_input_waits_for_a_reader_who_does_not_read(engine):
    events = (post(1, "ana", "Yes.", thread=str(number)) for number in range(1000))
    with closing(spread(events, engine, 2, live=False)) as batches:
        next(batches)
        assert len(list(events)) > 850


@pytest.mark.parametrize(
    ("events", "cores", "workers"), [(DEBATES[:4], 3, 0), (DEBATES, 1, 0), (DEBATES, 3, 3), (debate() * 5, 3, 1)]
)
@pytest.mark.usefixtures("brisk")
def test_workers_are_as_many_as_the_cores_and_the_input_have_use_for(engine, monkeypatch, events, cores, workers):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", str(cores))
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    before = children(os.getpid())
    counts = [len(children(os.getpid())) - len(before) for _ in spread(events, engine, None, live=False)]
    assert max(counts) == workers
    assert children(os.getpid()) == before


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.usefixtures("brisk")
def test_a_full_disk_is_named_with_its_remedy(engine, monkeypatch, jobs):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(lane.Lane, "step", full)
    with pytest.raises(StreamerError, match=r"disk is full\. Make room there, or set TMPDIR"):
        list(spread(DEBATES, engine, jobs, live=False))


@pytest.mark.parametrize(
    ("end", "status", "message"),
    [
        (lambda process, _: os.killpg(process.pid, signal.SIGINT), 130, "Stopped before the end"),
        (lambda process, _: process.terminate(), 143, "Stopped before the end"),
        (lambda process, _: process.kill(), -9, ""),
        (lambda process, _: process.stdout.close(), 141, ""),
        (lambda _, workers: os.kill(workers[1], signal.SIGKILL), 2, "A worker was ended by signal 9"),
    ],
    ids=["ctrl-c", "terminated", "killed", "closed-pipe", "worker-killed"],
)
def test_an_early_end_leaves_no_process_and_no_file(tmp_path, end, status, message):
    posts, scratch = tmp_path / "posts.jsonl", tmp_path / "scratch"
    posts.write_bytes(msgspec.json.Encoder().encode_lines(post(1, "ana", VIEW, thread=str(n)) for n in range(20_000)))
    scratch.mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "streamer", "replay", posts, "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(scratch)},
        start_new_session=True,
        # A shell's background job ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline()
        workers = children(process.pid)
        assert len(workers) == 2
        assert len(list(Path(f"/proc/{process.pid}/task").iterdir())) == 1, "a fork is safe only from one thread"
        end(process, workers)
        said = process.communicate(timeout=120)[1].decode()
    assert (process.returncode, len(said.splitlines())) == (status, int(bool(message))), said
    assert message in said
    assert until(lambda: not any(map(running, workers)))
    assert not list(scratch.iterdir())

"""Measures the daemon against `replay` on one file of events: rate, restore, restart and an idle daemon's delay."""

import argparse
import shutil
import statistics
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace
from prometheus_client.parser import text_string_to_metric_families

from streamer import assembly
from streamer.cli.options import files
from streamer.events import Event
from streamer.kafka.publishing import publish
from streamer.replay import replay
from tools.broker import Broker, missing
from tools.rig import Daemon, Rig, until

_DELAYS = 40


def clocks(daemon: Daemon) -> tuple[float, float]:
    """Wall and CPU seconds. The second needs Linux."""
    families = text_string_to_metric_families(daemon.get("/metrics")[1])
    return time.monotonic(), sum(each.samples[0].value for each in families if each.name == "process_cpu_seconds")


@contextmanager
def default_rig() -> Iterator[Rig]:
    """A broker of its own, and the default settings."""
    if advice := missing():
        sys.exit(advice)
    with (
        TemporaryDirectory() as folder,
        Broker(Path(folder, "kafka")) as broker,
        Rig(broker.address, Path(folder), topics={"partitions": 24}, kafka={"session_timeout_seconds": 30}) as rig,
    ):
        yield rig


def wait_for(daemon: Daemon, events: int) -> None:
    """Each look costs the daemon some CPU, so they are few until the end is near."""
    began = time.monotonic()
    while (done := daemon.metric("events_total")) < events:
        left = (time.monotonic() - began) * (events - done) / max(done, 1)
        time.sleep(min(max(left / 2, 0.1), 5))


def _report(what: str, posts: int, before: tuple[float, float], after: tuple[float, float]) -> None:
    wall, cpu = after[0] - before[0], after[1] - before[1]
    print(f"{what:20}{wall:7.1f} s {posts / wall:8.0f} posts/s {1000 * cpu / posts:8.3f} ms of CPU a post", flush=True)


def _delay(rig: Rig, daemon: Daemon, events: list[Event]) -> None:
    def totals() -> list[float]:
        delay = [daemon.metric(f"delay_seconds_{part}") for part in ("sum", "count")]
        return delay + [daemon.metric("stage_seconds_sum", stage=stage) for stage in ("commit", "apply", "settle")]

    posts = []
    for event in events[:_DELAYS]:
        before = totals()
        rig.send([replace(event, thread_id=f"again {event.thread_id}")])
        time.sleep(0.5)
        until(lambda handled=before[1]: daemon.metric("delay_seconds_count") > handled)  # type: ignore[misc]
        posts.append([1000 * (now - then) for now, then in zip(totals(), before, strict=True)])
    delay, _, commits, applying, settling = map(statistics.median, zip(*posts, strict=True))
    print(f"idle, median ms: send to commit {delay:.0f}, transactions {commits:.0f}, scoring {applying + settling:.0f}")


def measure(rig: Rig, path: str) -> None:
    events = list(files([path], rig.settings))
    engine, before = assembly.engine(rig.settings), (time.monotonic(), time.process_time())
    deque(map(msgspec.json.encode, replay(files([path], rig.settings), engine)), maxlen=0)
    _report("replay", len(events), before, (time.monotonic(), time.process_time()))
    rig.create_input()
    daemon = rig.start().ready()
    before = clocks(daemon)
    publish(rig.settings, events, print)
    wait_for(daemon, len(events))
    _report("run", len(events), before, clocks(daemon))
    _delay(rig, daemon, events)
    for what in "restart with cache", "restart without":
        daemon.stop()
        if what == "restart without":
            shutil.rmtree(daemon.state)
        began = time.monotonic()
        daemon.start()
        _report(what, len(events), (began, 0), clocks(daemon.ready()))
        print(f"{'':20}{daemon.metric('stage_seconds_sum', stage='restore'):7.1f} s of that restoring")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.measure", description=__doc__)
    parser.add_argument("file", help="events, as `streamer convert` prints them")
    options = parser.parse_args()
    with default_rig() as rig:
        measure(rig, options.file)


if __name__ == "__main__":
    main()

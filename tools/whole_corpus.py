"""Sends all of iac-4forums through a real broker and the daemon, and compares the folded output with replay's."""

import argparse
import re
import sys
import time
from pathlib import Path

from streamer import assembly
from streamer.replay import replay
from streamer.signals import fold
from streamer.training.corpora import iac
from tools.bench.bench import Bench
from tools.bench.clocks import cpu_seconds
from tools.bench.cluster import Cluster
from tools.rig import until


def compare(rig: Cluster, corpora: Path) -> bool:
    # In order of time, so that threads interleave as on a live feed.
    events = [event for thread in iac.read(corpora) for event in thread.events]
    events.sort(key=lambda event: event.created_at.timestamp() if event.created_at else 0)
    rig.send(events, partition=0)
    engine, daemon = assembly.engine(rig.settings), rig.add()
    started = time.time()
    expected = fold(replay(events, engine))
    rig.wait(len(events))
    status = Path(f"/proc/{daemon.process.pid}/status").read_text()
    cpu = cpu_seconds(daemon.process.pid)
    state = daemon.metric("state_bytes")
    same = bool(until(lambda: rig.table == expected))
    wall = max(record.timestamp for record in rig.read(rig.names.signals)) / 1000 - started
    print(f"{len(events)} posts, {len(expected)} rows, {len(rig.signals)} signals; equal to replay: {same}")
    print(f"daemon: {len(events) / wall:.0f} posts a second, {len(events) / cpu:.0f} a CPU-second")
    print(
        f"peak memory {int(re.findall(r'VmHWM:.*?([0-9]+)', status)[0]) / 1024:.0f} MiB, state {state / 2**20:.0f} MiB"
    )
    return same


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.whole_corpus", description=__doc__)
    parser.add_argument("corpora", type=Path)
    options = parser.parse_args()
    with Bench(options.corpora) as bench, Cluster(bench.broker.address, bench.path()) as rig:
        sys.exit(not compare(rig, options.corpora))


if __name__ == "__main__":
    main()

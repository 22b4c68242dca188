"""Where the daemon's processor time goes."""

import json
import re
import signal
from collections import Counter
from collections.abc import Iterator

from streamer.training.tables import table
from tools.bench.bench import Bench
from tools.bench.cluster import Cluster
from tools.bench.sampler import MARK
from tools.rig import Daemon, until

_SHARE = 0.3


def section(bench: Bench) -> Iterator[str]:
    yield "With a backlog, by sampling the loop's stack. A library's time goes to the module that called it."
    columns = {}
    with Cluster(bench.broker.address, bench.path()) as cluster:
        daemon = cluster.add("tools.bench.sampler")
        for sample in bench.samples:
            cluster.drain(sample.warming)
            _spent(daemon)
            cluster.drain(events := sample.part(_SHARE))
            columns[sample.name] = Counter({name: 1000 * cpu / len(events) for name, cpu in _spent(daemon).items()})
    parts = [name for name, _ in sum(columns.values(), Counter()).most_common()]
    rows = [(name, *(f"{ms[name]:.2f} ms ({ms[name] / ms.total():.0%})" for ms in columns.values())) for name in parts]
    whole = "all", *(f"{ms.total():.2f} ms" for ms in columns.values())
    yield table(("part", *(f"a {name} post" for name in columns)), [*rows, whole])


def _spent(daemon: Daemon) -> dict[str, float]:
    """Since it was last asked."""
    seen = daemon.log.count(MARK)
    daemon.send_signal(signal.SIGUSR1)
    return json.loads(until(lambda: re.findall(rf"{MARK}(.*)\n", daemon.log)[seen:])[0])

"""`streamer replay` of a many-thread file, on two cores against one."""

import filecmp
from collections.abc import Iterator

from tools.bench.bench import Bench
from tools.bench.clocks import command
from tools.bench.figures import Row, against_targets

_SHARE = 0.5


def section(bench: Bench) -> Iterator[str]:
    if len(bench.cores) < 2:
        yield "Not measured: it needs two cores."
        return
    yield "The whole command by the clock, starting included, with no option: only `taskset` differs."
    rows = []
    for sample in bench.samples:
        events, outputs = sample.part(_SHARE), (bench.path(), bench.path())
        file = bench.file(events)
        one, two = (command("replay", file, output=outputs[n], cores=bench.cores[: n + 1]).wall for n in range(2))
        same = "the same bytes" if filecmp.cmp(*outputs, shallow=False) else "**different output**"
        detail = f"{len(events):,} posts in {one:.1f} s and {two:.1f} s; {same}"
        rows.append(Row("two cores against one", sample.name, one / two, least=1.5, detail=detail))
    yield against_targets(rows)

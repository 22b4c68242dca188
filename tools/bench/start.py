"""How soon the command answers."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tools.bench.bench import Bench
from tools.bench.clocks import command
from tools.bench.figures import Row, against_targets

_EXAMPLE = Path(__file__).parents[2] / "examples" / "thread.jsonl"
_RUNS = 5


def section(bench: Bench) -> Iterator[str]:
    yield f"By the clock, Python's own start included. Medians of {_RUNS} runs."
    yield against_targets(
        Row(measure, "", median(command(*arguments).wall for _ in range(_RUNS)), " s", most=most)
        for measure, arguments, most in (
            ("`--help`", ["--help"], 0.1),
            ("`replay examples/thread.jsonl`", ["replay", _EXAMPLE], 1),
        )
    )

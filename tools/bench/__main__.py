"""Prints the figures of docs/performance.md as Markdown."""

import argparse
import gc
import os
import re
import sys
import time
from importlib import import_module
from pathlib import Path

# Each names a module of this package with `section(bench)`, which yields paragraphs and tables.
SECTIONS = {
    "rates": "Against merely embedding the posts",
    "daemons": "Two daemons against one",
    "cores": "`replay` on two cores against one",
    "threads": "A post in a long thread",
    "delay": "From post to committed signal",
    "start": "Starting",
    "profile": "Where the daemon's time goes",
    "peak": "The encoder against the processor's peak",
    "sizing": "Sizing",
    "commands": "Other commands",
    "vnni": "Scores without VNNI",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"default: all of {', '.join(SECTIONS)}")
    parser.add_argument("--scale", type=float, default=1, help="of the sizes and durations; 0.1 only tries things out")
    options = parser.parse_intermixed_args()
    if unknown := set(options.sections) - SECTIONS.keys():
        parser.error(f"{min(unknown)} is not a section. Choose from: {', '.join(SECTIONS)}")
    if sys.platform != "linux":
        parser.error("other processes' clocks and cores are read and set in ways that need Linux")
    if not all((options.corpora / name).is_dir() for name in ("debagreement", "cmv-pairs")):
        parser.error(f"{options.corpora} needs debagreement and cmv-pairs. docs/models.md lists the corpora")

    from streamer.cli.main import tune_process

    tune_process()

    from tools.bench.bench import Bench

    print(_machine(), flush=True)
    with Bench(options.corpora, options.scale) as bench:
        for name in options.sections or SECTIONS:
            began, module = time.monotonic(), import_module(f"tools.bench.{name}")
            # As the commands do. What the bench itself holds must not slow what it times.
            gc.freeze()
            print(f"\n## {SECTIONS[name]}", flush=True)
            for piece in module.section(bench):
                print(f"\n{piece.rstrip()}", flush=True)
            print(f"({name}: {time.monotonic() - began:.0f} s)", file=sys.stderr)


def _machine() -> str:
    described = Path("/proc/cpuinfo").read_text()
    name = next(iter(re.findall(r"model name\s*: (.*)", described)), os.uname().machine)
    return (
        f"{name}, {'with' if 'vnni' in described else 'without'} VNNI; {len(os.sched_getaffinity(0))} cores; "
        f"load {os.getloadavg()[0]:.1f} at the start."
    )


if __name__ == "__main__":
    main()

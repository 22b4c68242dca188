"""streamer replay"""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections import Counter

from streamer.cli import options as shared


def arguments(parser: ArgumentParser) -> None:
    shared.add_files(parser)
    shared.add_config(parser)
    shared.add_pack(parser)
    parser.add_argument("--final", action="store_true", help="print only the end state")


def run(options: Namespace) -> int:
    import msgspec

    from streamer import assembly
    from streamer.pipeline import Outcome
    from streamer.replay import replay
    from streamer.signals import fold

    settings = shared.settings(options)
    files = shared.files(options.files, settings)
    engine = assembly.engine(settings)
    started = time.monotonic()
    outcomes: Counter[Outcome] = Counter()
    signals = replay(files, engine, 1 if "-" in options.files else 25, outcomes)
    for signal in fold(signals).values() if options.final else signals:
        sys.stdout.buffer.write(msgspec.json.encode(signal) + b"\n")
    print(f"{outcomes.total()} events in {time.monotonic() - started:.1f} s", file=sys.stderr)
    return 1 if files.bad else 0

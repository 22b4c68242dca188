"""streamer replay"""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from streamer.cli import options as shared
from streamer.cli import printing
from streamer.signals import Signal


def arguments(parser: ArgumentParser) -> None:
    shared.add_files(parser)
    shared.add_config(parser)
    shared.add_pack(parser)
    parser.add_argument("--final", action="store_true", help="print only the end state")
    printing.arguments(parser)


def run(options: Namespace) -> int:
    from streamer import assembly
    from streamer.pipeline import Outcome
    from streamer.replay import replay

    settings = shared.settings(options)
    files = shared.files(options.files, settings)
    engine = assembly.engine(settings)
    outcomes: Counter[Outcome] = Counter()
    kinds: Counter[str] = Counter()
    # A batch would hold back the answer to a piped post until more had come.
    piped = "-" in options.files and not options.final
    started = time.monotonic()
    signals = _counted(replay(files, engine, 1 if piped else 25, outcomes), kinds)
    if options.final:
        printing.print_table(signals, options)
    else:
        printing.print_changes(signals, options, flush=piped)

    print(f"Events: {outcomes.total()} in {time.monotonic() - started:.1f} s{_tally(outcomes)}", file=sys.stderr)
    print(f"Signals: {kinds.total()}{_tally(kinds)}", file=sys.stderr)
    if files.skipped:
        print(f"Records skipped, as they hold no post: {files.skipped}", file=sys.stderr)
    if files.bad:
        print(f"Bad records, named above: {files.bad}", file=sys.stderr)
    return 1 if files.bad else 0


def _counted(signals: Iterable[Signal], kinds: Counter[str]) -> Iterator[Signal]:
    for signal in signals:
        kinds["retracted" if signal.retracted else signal.type] += 1
        yield signal


def _tally(counts: Mapping[Any, int]) -> str:
    return f" ({', '.join(f'{name} {count}' for name, count in sorted(counts.items()))})" if counts else ""

"""streamer replay"""

import gc
import signal
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from streamer.cli import options as shared
from streamer.cli import printing
from streamer.signals import Signal

if TYPE_CHECKING:
    from streamer.replay.lanes import Scored


def arguments(parser: ArgumentParser) -> None:
    shared.add_files(parser)
    shared.add_config(parser)
    shared.add_pack(parser)
    parser.add_argument("--final", action="store_true", help="print only the end state")
    parser.add_argument(
        "--jobs", type=count, metavar="N", help="the most processes to score with (default: one for each usable core)"
    )
    printing.arguments(parser)


def count(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError(f"{text} is not 1 or more")
    return int(text)


def run(options: Namespace) -> int:
    from streamer import assembly
    from streamer.replay.spreading import spread

    settings = shared.settings(options)
    files = shared.files(options.files, settings)
    engine = assembly.engine(settings)
    # The collector writes to what it visits, which would give each worker its own copy of the imports.
    gc.freeze()
    outcomes: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    # A batch would hold back the answer to a piped post until more had come.
    live = "-" in options.files and not options.final and options.jobs is None
    started = time.monotonic()
    with _stoppable(), closing(spread(files, engine, options.jobs, live)) as batches:
        signals = _counted(batches, outcomes, kinds)
        if options.final:
            printing.print_table(signals, options)
        else:
            printing.print_changes(signals, options, flush=live)

    print(f"Events: {outcomes.total()} in {time.monotonic() - started:.1f} s{_tally(outcomes)}", file=sys.stderr)
    print(f"Signals: {kinds.total()}{_tally(kinds)}", file=sys.stderr)
    if files.skipped:
        print(f"Records skipped, as they hold no post: {files.skipped}", file=sys.stderr)
    if files.bad:
        print(f"Bad records, named above: {files.bad}", file=sys.stderr)
    return 1 if files.bad else 0


@contextmanager
def _stoppable() -> Iterator[None]:
    """By default these signals end a process on the spot, which would leave posts in temporary files."""

    def stop(number: int, _: object) -> None:
        raise SystemExit(128 + number)

    # One that is ignored, as under nohup, stays so.
    numbers = [n for n in signal.Signals if n.name in ("SIGTERM", "SIGHUP") and signal.getsignal(n) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, stop)
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        print("streamer: Stopped before the end of the input.", file=sys.stderr)
        raise
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def _counted(batches: Iterable["Scored"], outcomes: Counter[str], kinds: Counter[str]) -> Iterator[Signal]:
    for batch in batches:
        outcomes.update(batch.outcomes)
        kinds.update("retracted" if row.retracted else row.type for row in batch.signals)
        yield from batch.signals


def _tally(counts: Mapping[Any, int]) -> str:
    return f" ({', '.join(f'{name} {count}' for name, count in sorted(counts.items()))})" if counts else ""

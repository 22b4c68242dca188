"""How `replay` and `tail` choose signals and print them."""

import os
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from typing import get_args

from streamer.report.lines import line
from streamer.report.live import live
from streamer.report.screen import Screen
from streamer.report.selection import Selection
from streamer.report.story import story
from streamer.signals import Signal, SignalType, fold


def arguments(parser: ArgumentParser) -> None:
    kinds = get_args(SignalType)
    parser.add_argument("--pretty", action="store_true", help="print for a reader, in place of JSON Lines")
    parser.add_argument("--thread", action="append", default=[], metavar="ID", help="only this thread; may be repeated")
    parser.add_argument(
        "--type",
        action="append",
        default=[],
        choices=kinds,
        metavar="TYPE",
        help=f"only this type; may be repeated: {', '.join(kinds)}",
    )
    parser.add_argument("--min-score", type=score, default=0.0, metavar="0..1", help="the least score to print")


def score(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError(f"{text} is not between 0 and 1")
    return float(text)


def print_changes(signals: Iterable[Signal], options: Namespace, flush: bool) -> None:
    if options.pretty:
        _write(map(str.encode, live(signals, _screen(), _selection(options))), flush)
    else:
        _write(map(line, _selection(options).changes(signals)), flush)


def print_table(signals: Iterable[Signal], options: Namespace) -> None:
    rows = fold(signals).values()
    if options.pretty:
        _write(map(str.encode, story(rows, _screen(), _selection(options))), flush=False)
    else:
        _write(map(line, filter(_selection(options).wants, rows)), flush=False)


def _selection(options: Namespace) -> Selection:
    return Selection(frozenset(options.thread), frozenset(options.type), options.min_score)


def _screen() -> Screen:
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Screen(max(shutil.get_terminal_size((120, 24)).columns, 40), colour)


def _write(pieces: Iterable[bytes], flush: bool) -> None:
    for piece in pieces:
        sys.stdout.buffer.write(piece)
        if flush:
            sys.stdout.buffer.flush()
    sys.stdout.buffer.flush()

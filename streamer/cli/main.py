"""Picks the command. Only that command's module is imported, so that help is instant."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from streamer import __version__
from streamer.errors import StreamerError

# Each names a module of this package with `arguments(parser)` and `run(options) -> exit status`.
COMMANDS = {
    "replay": "score files of posts with no broker, and print the signals",
    "run": "the daemon: posts from Kafka in, signals to Kafka out",
    "publish": "put files of posts on the input topic",
    "tail": "follow the output topic",
    "convert": "print the events that files yield",
    "ask": "does this thread show that a hypothesis holds?",
    "fetch": "get the entailment model",
    "check": "try the settings, models, broker, topics and rights",
    "forget": "erase one author from every thread",
    "report": "turn signals into one HTML page",
    "train": "build a model pack",
    "evaluate": "score a pack against labelled threads",
}
_COLLECT_AFTER = 20_000


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="streamer", description="Finds arguments and influence in forum threads.")
    parser.add_argument("--version", action="version", version=f"streamer {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, job in COMMANDS.items():
        command = commands.add_parser(name, help=job, description=job)
        if name in argv[:1]:
            module = import_module(f"streamer.cli.{name}")
            module.arguments(command)
            command.set_defaults(run=module.run)
    options = parser.parse_args(argv)
    tune_process()
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # As after `| head`. Python flushes stdout once more at exit, so point it nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (StreamerError, OSError) as error:
        print(f"streamer: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def tune_process() -> None:
    """Before numpy is imported. A process scores on one core, so it needs no pool of threads, whatever the host has."""
    import tokenizers

    tokenizers.set_max_threads(1)
    # Matrices here are small: threads would cost more than they save, and could change a sum's last bit.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and batches make thousands of objects that are in no cycle.
    gc.set_threshold(_COLLECT_AFTER)

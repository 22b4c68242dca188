"""streamer tail"""

from argparse import ArgumentParser, Namespace

from streamer.cli import options as shared
from streamer.cli import printing


def arguments(parser: ArgumentParser) -> None:
    shared.add_config(parser)
    parser.add_argument("--new", action="store_true", help="skip the signals that are on the topic already")
    printing.arguments(parser)


def run(options: Namespace) -> int:
    from streamer.kafka.following import follow

    printing.print_changes(follow(shared.settings(options), from_start=not options.new), options, flush=True)
    return 0

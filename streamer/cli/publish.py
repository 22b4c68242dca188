"""streamer publish"""

import sys
from argparse import ArgumentParser, Namespace

from streamer.cli import options as shared


def arguments(parser: ArgumentParser) -> None:
    shared.add_files(parser)
    shared.add_config(parser)


def run(options: Namespace) -> int:
    from streamer.kafka.publishing import publish

    settings = shared.settings(options)
    files = shared.files(options.files, settings)
    refused: list[str] = []
    count = publish(settings, files, refused.append)
    print(*refused, f"Published {count} events to {settings.topics.posts}.", sep="\n", file=sys.stderr)
    return 1 if files.bad or refused else 0

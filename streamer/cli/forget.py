"""streamer forget"""

import sys
from argparse import ArgumentParser, Namespace

from streamer.cli import options as shared
from streamer.errors import StreamerError


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("author", metavar="AUTHOR", help="exactly as in the signals, with any prefix")
    shared.add_config(parser)


def run(options: Namespace) -> int:
    from streamer.events import MAX_NAME, Event
    from streamer.kafka.publishing import forget

    author = options.author
    if not author.strip() or len(author) > MAX_NAME or author != author.encode(errors="replace").decode():
        raise StreamerError(f"AUTHOR must be a name of 1 to {MAX_NAME} characters, in UTF-8.")
    settings = shared.settings(options)
    forget(settings, Event(action="forget", author=author))
    print(
        f"The request is queued for every partition. While the daemon runs, the author's text is gone from its topics "
        f"and files within {settings.state.erase_within_hours:g} hours. {settings.topics.posts} is yours to clean.",
        file=sys.stderr,
    )
    return 0

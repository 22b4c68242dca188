"""streamer fetch"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from streamer.cli import options as shared


def arguments(parser: ArgumentParser) -> None:
    shared.add_config(parser)
    parser.add_argument(
        "--source",
        type=Path,
        metavar="DIR",
        help="a folder that has a folder for each model (default: the Hugging Face hub)",
    )
    parser.add_argument("--signals-only", action="store_true", help="leave out the 1.7 GB that only `ask` needs")


def run(options: Namespace) -> int:
    from streamer.entailment.fetching import fetch
    from streamer.entailment.installation import ASKING, SIGNALS

    settings = shared.settings(options).entailment
    for part in (SIGNALS,) if options.signals_only else (SIGNALS, ASKING):
        folder = fetch(settings, part, options.source, lambda news: print(news, file=sys.stderr))
        print(f"{' and '.join(part.models)}: in {folder}")
    return 0

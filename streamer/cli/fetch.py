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
        help="a folder that holds nli-deberta-v3-base/ and all-MiniLM-L6-v2/ (default: the Hugging Face hub)",
    )


def run(options: Namespace) -> int:
    from streamer.entailment.fetching import fetch

    folder = fetch(shared.settings(options).entailment, options.source, lambda news: print(news, file=sys.stderr))
    print(f"The entailment model is in {folder}.")
    return 0

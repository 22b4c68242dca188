"""The options that several commands take."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from streamer.config.settings import Settings
    from streamer.ingest.files import Files

_OVERRIDES = {"pack": "models.pack", "format": "input.format"}


def add_config(parser: ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="settings (default: ./config.yaml, if it is there)")


def add_pack(parser: ArgumentParser) -> None:
    parser.add_argument("--pack", metavar="NAME_OR_DIR", help="default, papers, or a pack's folder")


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="format",
        metavar="FORMAT",
        help="events (the default), reddit, discourse, github, stackexchange, convokit or table",
    )


def add_files(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="posts; - is standard input")
    add_format(parser)


def settings(options: Namespace) -> "Settings":
    from streamer.config.loading import load

    given = {key: value for option, key in _OVERRIDES.items() if (value := getattr(options, option, None)) is not None}
    return load(options.config, os.environ, given)


def files(paths: list[str], chosen: "Settings") -> "Files":
    from tqdm import tqdm

    from streamer.ingest.files import Files

    return Files(paths, chosen.input, lambda complaint: tqdm.write(complaint, file=sys.stderr))

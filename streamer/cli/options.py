"""The options that several commands take."""

import os
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from streamer.errors import StreamerError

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


def add_labelled(parser: ArgumentParser, with_corpora: str) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="posts, and the signals that are right about them")
    parser.add_argument("--corpora", type=Path, metavar="DIR", help=f"in place of files: {with_corpora}")
    add_format(parser)
    add_config(parser)
    add_pack(parser)


def check_labelled(options: Namespace) -> None:
    if bool(options.files) == bool(options.corpora):
        raise StreamerError("Give either labelled files or --corpora DIR. docs/models.md explains both.")
    if options.corpora and not (options.corpora / "cmv-modes").is_dir():
        raise StreamerError(f"{options.corpora} has no cmv-modes folder. docs/models.md lists the corpora.")


def need_train_extra(option: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise StreamerError(f"{option} needs {missing[0]}. In the checkout, run: pip install '.[train]'")


def settings(options: Namespace) -> "Settings":
    from streamer.config.loading import load

    given = {key: value for option, key in _OVERRIDES.items() if (value := getattr(options, option, None)) is not None}
    return load(options.config, os.environ, given)


def files(paths: list[str], chosen: "Settings") -> "Files":
    from tqdm import tqdm

    from streamer.ingest.files import Files

    # `replay` forks, which is safe only while there is no other thread.
    tqdm.monitor_interval = 0
    return Files(paths, chosen.input, lambda complaint: tqdm.write(complaint, file=sys.stderr))

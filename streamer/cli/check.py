"""streamer check"""

import logging
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from streamer.cli import options as shared
from streamer.errors import StreamerError
from streamer.observe.logs import printable

if TYPE_CHECKING:
    from streamer.kafka.checks import Finding


def arguments(parser: ArgumentParser) -> None:
    shared.add_config(parser)
    shared.add_pack(parser)


def run(options: Namespace) -> int:
    failed = False
    for subject, well, message in _findings(options):
        failed |= not well
        print(f"{'ok' if well else 'FAILED':7}{subject:9}" + printable(message).replace("\n", "\n    "), flush=True)
    return int(failed)


def _findings(options: Namespace) -> Iterator["Finding"]:
    from streamer import assembly
    from streamer.kafka.checks import Finding, findings

    # The findings say what the client's log would.
    logging.getLogger("kafka").addHandler(logging.NullHandler())
    try:
        settings = shared.settings(options)
    except (StreamerError, OSError) as error:
        yield Finding("settings", False, str(error))
        return
    yield Finding("settings", True, "valid")
    try:
        yield Finding("models", True, f"{assembly.engine(settings).scorer.model} loads and runs")
    except StreamerError as error:
        yield Finding("models", False, str(error))
    folder = Path(settings.state.dir, settings.kafka.group_id).absolute()
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    usable = nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)
    yield Finding("state", usable, f"{folder} " + ("can be written" if usable else "cannot be written. See state.dir."))
    yield from findings(settings)

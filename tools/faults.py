"""Runs the real daemon with a fault that can be set off at a chosen step. None of this is in the product."""

import os
import resource
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kafka import KafkaProducer

from streamer.cli.main import main
from streamer.pipeline import Pipeline
from streamer.threads.store import Store

STEPS = {
    "scored": (Pipeline, "settle"),
    "begun": (KafkaProducer, "begin_transaction"),
    "sending": (KafkaProducer, "send"),
    "sent": (KafkaProducer, "flush"),
    "offsets-sent": (KafkaProducer, "send_offsets_to_transaction"),
    "committed": (KafkaProducer, "commit_transaction"),
    "stored": (Store, "commit"),
}
"""Each is the moment at which that method returns."""
_ACTIONS: dict[str, Callable[[], None]] = {
    "kill": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "freeze": lambda: os.kill(os.getpid(), signal.SIGSTOP),
    "fill-disk": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
}


def arm(folder: Path, step: str, action: str) -> None:
    """The first daemon to reach the step takes the fault, and leaves a file `struck-PID`."""
    (folder / "arming").write_text(action)
    (folder / "arming").rename(folder / f"armed-{step}")


def daemon(config: Path, log: Path, folder: Path, prepare: Callable[[], None] | None) -> None:
    with log.open("ab") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    for name in [name for name in os.environ if name == "NOTIFY_SOCKET" or name.startswith("STREAMER_")]:
        del os.environ[name]
    for step, (owner, method) in STEPS.items():
        setattr(owner, method, _with_fault(getattr(owner, method), folder / f"armed-{step}"))
    if prepare:
        prepare()
    sys.exit(main(["run", "--config", str(config)]))


def _with_fault(method: Callable[..., Any], armed: Path) -> Callable[..., Any]:
    def faulty(*arguments: Any, **options: Any) -> Any:
        result = method(*arguments, **options)
        try:
            struck = armed.rename(armed.with_name(f"struck-{os.getpid()}"))
        except FileNotFoundError:
            return result
        _ACTIONS[struck.read_text()]()
        return result

    return faulty

"""What the sections share: posts, engines, a scratch folder and a broker. Each is made when it is first wanted."""

import os
import sys
import uuid
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import msgspec

from streamer import assembly
from streamer.config.settings import Models, Settings
from streamer.pipeline import Engine
from tools.bench import posts
from tools.broker import Broker, missing

T = TypeVar("T")
# Nothing is deleted or compacted, so that a topic's files hold all that was written to it.
_KEEP_ALL = {"log.initial.task.delay.ms": 86_400_000, "log.cleaner.backoff.ms": 86_400_000}


class Bench(ExitStack):
    def __init__(self, corpora: Path, scale: float = 1) -> None:
        super().__init__()
        self.corpora, self.scale = corpora, scale
        self.folder = Path(self.enter_context(TemporaryDirectory(prefix="streamer-bench-")))
        self.cores = sorted(os.sched_getaffinity(0))
        self._made: dict[tuple[Any, ...], Any] = {}

    @cached_property
    def samples(self) -> tuple[posts.Sample, posts.Sample]:
        """Short posts, and long ones."""
        return posts.short(self.corpora, self.scale), posts.long(self.corpora, self.scale)

    @cached_property
    def broker(self) -> Broker:
        if advice := missing():
            sys.exit(advice)
        return self.enter_context(Broker(self.folder / "kafka", properties=_KEEP_ALL))

    def engine(self, pack: str = "default") -> Engine:
        return self.once(_engine, pack)

    def once(self, make: Callable[..., T], *arguments: Any) -> T:
        if (make, *arguments) not in self._made:
            self._made[make, *arguments] = make(*arguments)
        return self._made[make, *arguments]

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), 1)

    def path(self) -> Path:
        """A name that is not in use."""
        return self.folder / uuid.uuid4().hex

    def file(self, records: Iterable[Any]) -> Path:
        path = self.path()
        path.write_bytes(msgspec.json.Encoder().encode_lines(records))
        return path


def _engine(pack: str) -> Engine:
    return assembly.engine(Settings(models=Models(pack)))

"""Real daemons with the default settings on a real broker, and backlogs for them to work through."""

import os
import signal
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec

from streamer.config.settings import Settings
from streamer.events import Event
from streamer.kafka import clients
from tools.bench.clocks import Spent, cpu_seconds
from tools.rig import PATIENCE, Daemon, Rig, until

_INPUT_PARTITIONS = 4
_GLANCE = 0.025
_IDLE = 0.1


class Cluster(Rig):
    def __init__(self, address: str, folder: Path) -> None:
        folder.mkdir()
        defaults = Settings()
        kafka = {"session_timeout_seconds": defaults.kafka.session_timeout_seconds}
        super().__init__(address, folder, topics={"partitions": defaults.topics.partitions}, kafka=kafka)
        self.create_input(_INPUT_PARTITIONS)
        self.transactor = self.enter_context(clients.producer(self.settings.kafka, f"{self.names.posts}.bench"))
        self.daemons: list[Daemon] = []

    def add(self, module: str = "streamer") -> Daemon:
        """Returns when the partitions are shared evenly. The daemon is `python -m MODULE run`, with no test hooks."""
        daemon = Daemon(self.settings_of(f"d{len(self.daemons)}"), self.folder, entry=partial(_execute, module))
        self.callback(daemon.stop, signal.SIGKILL)
        self.daemons.append(daemon.ready())
        share = self.settings.topics.partitions // len(self.daemons)
        if not until(lambda: all(each.metric("partitions", state="scoring") == share for each in self.daemons)):
            raise RuntimeError(f"The daemons do not share the partitions:\n{daemon.log}")
        return daemon

    def drain(self, events: Sequence[Event]) -> Spent:
        """What the daemons spend from when all of the events show at once until the last is committed."""
        expected = self.stage(events)
        before = Spent(time.monotonic(), self._cpu())
        after = self.release(expected)
        return Spent(after.wall - before.wall, after.cpu - before.cpu)

    def stage(self, events: Sequence[Event]) -> int:
        """Send them in a transaction that stays open, so that sending takes no core from daemons at work."""
        expected = self.handled() + len(events)
        self.transactor.begin_transaction()
        for send in [self.transactor.send(self.names.posts, *record(event)) for event in events]:
            send.get(PATIENCE)
        return expected

    def release(self, expected: int) -> Spent:
        self.transactor.commit_transaction()
        return self.wait(expected)

    def handled(self) -> int:
        return int(sum(daemon.metric("events_total") for daemon in self.daemons))

    def wait(self, expected: int) -> Spent:
        """The clocks when so many events were done. Asking costs a daemon time, so only idle ones are asked."""
        progressed = time.monotonic()
        while True:
            now = Spent(time.monotonic(), self._cpu())
            time.sleep(_GLANCE)
            if self._cpu() - now.cpu > _GLANCE * _IDLE:
                progressed = now.wall
                continue
            if (handled := self.handled()) >= expected:
                break
            if now.wall - progressed > PATIENCE:
                raise RuntimeError(f"The daemons stopped at {handled} events of {expected}:\n{self.daemons[0].log}")
        for daemon in self.daemons:
            if daemon.metric("dead_letters_total") or daemon.metric("events_total", outcome="duplicate"):
                raise RuntimeError(f"Some posts were not scored, so the figures would flatter:\n{daemon.log}")
        return now

    def _cpu(self) -> float:
        return sum(cpu_seconds(daemon.process.pid) for daemon in self.daemons)


def record(event: Event) -> tuple[bytes, bytes]:
    """Its value and key."""
    return msgspec.json.encode(event), event.thread_id.encode()


def _execute(module: str, config: Path, log: Path, *_: object) -> None:
    with log.open("ab") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    plain = {name: value for name, value in os.environ.items() if not name.startswith(("STREAMER_", "NOTIFY_SOCKET"))}
    os.execve(sys.executable, [sys.executable, "-m", module, "run", "--config", str(config)], plain)

"""Daemons of one group on a real broker, with a subscriber: what the Kafka tests and the chaos run stand on."""

import multiprocessing
import os
import re
import signal
import time
import uuid
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from multiprocessing.context import ForkServerContext
from pathlib import Path
from typing import Any

import msgspec
from kafka.consumer.fetcher import ConsumerRecord
from prometheus_client.parser import text_string_to_metric_families

from streamer.config.settings import Settings
from streamer.events import Event
from streamer.kafka import clients, topics
from streamer.signals import Signal, fold
from tools import faults
from tools.broker import HOST

BRISK = {
    "group.min.session.timeout.ms": 1000,
    "transaction.abort.timed.out.transaction.cleanup.interval.ms": 500,
    "log.cleaner.backoff.ms": 500,
    "log.retention.check.interval.ms": 500,
    "log.initial.task.delay.ms": 0,
    "log.segment.delete.delay.ms": 0,
}
"""Broker properties under which what takes minutes takes seconds."""
PATIENCE = 120


def until(condition: Callable[[], Any], seconds: float = PATIENCE) -> Any:
    """The condition's first true value, or its last."""
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return result


def forks() -> ForkServerContext:
    """Starts processes from a server that has done the slow imports."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tools.faults", "streamer.assembly", "streamer.kafka.daemon"])
    return context


class Daemon:
    """`streamer run` in a process of its own, which begins at `entry`."""

    def __init__(
        self,
        settings: Settings,
        folder: Path,
        prepare: Callable[[], None] | None = None,
        entry: Callable[..., None] = faults.daemon,
    ) -> None:
        self.settings, self._folder, self._prepare, self._entry = settings, folder, prepare, entry
        self.state = Path(settings.state.dir, settings.kafka.group_id)
        self._config = folder / f"{settings.kafka.instance_id}-{uuid.uuid4().hex[:6]}.yaml"
        self._config.write_bytes(msgspec.json.encode(settings))
        self._log = self._config.with_suffix(".log")
        self._log.touch()
        self.start()

    def start(self) -> None:
        self._log_start = len(self._log.read_bytes())
        self.process = forks().Process(target=self._entry, args=(self._config, self._log, self._folder, self._prepare))
        self.process.start()

    @property
    def log(self) -> str:
        """Since its last start."""
        return self._log.read_bytes()[self._log_start :].decode()

    def send_signal(self, number: signal.Signals) -> None:
        if self.process.pid and self.process.is_alive():
            os.kill(self.process.pid, number)

    def exit_status(self) -> int | None:
        self.process.join(PATIENCE)
        return self.process.exitcode

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int | None:
        self.send_signal(how)
        return self.exit_status()

    def get(self, path: str) -> tuple[int, str]:
        port = until(lambda: re.search(rf"readyz on {HOST}:(\d+)", self.log) or not self.process.is_alive())
        if not isinstance(port, re.Match):
            raise RuntimeError(f"The daemon serves nothing:\n{self.log}")
        connection = HTTPConnection(HOST, int(port[1]), timeout=PATIENCE)
        with closing(connection):
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def ready(self) -> "Daemon":
        if not until(lambda: self.get("/readyz")[0] == 200):
            raise RuntimeError(f"The daemon is not ready:\n{self.log}")
        return self

    def metric(self, name: str, **labels: str) -> float:
        """The sum of the series that have these labels."""
        samples = (
            sample for family in text_string_to_metric_families(self.get("/metrics")[1]) for sample in family.samples
        )
        return sum(s.value for s in samples if s.name == f"streamer_{name}" and labels.items() <= s.labels.items())


class Rig(ExitStack):
    """Its group and topics have a name of their own. `sections` are settings, as in config.yaml."""

    def __init__(self, address: str, folder: Path, **sections: dict[str, Any]) -> None:
        super().__init__()
        self.folder, name = folder, f"rig-{uuid.uuid4().hex[:8]}"
        self._tree: dict[str, dict[str, Any]] = {
            "kafka": {"bootstrap_servers": address, "group_id": name, "session_timeout_seconds": 6},
            "topics": {"partitions": 2, **{key: f"{name}.{key}" for key in ("posts", "signals", "dead_letters")}},
            "metrics": {"port": 0},
        }
        self.configure(**sections)
        self.admin = self.enter_context(clients.admin(self.settings.kafka))
        self.producer = self.enter_context(clients.producer(self.settings.kafka))
        self._readers: dict[str, tuple[Any, list[ConsumerRecord]]] = {}
        self._signals: list[Signal] = []

    def configure(self, **sections: dict[str, Any]) -> None:
        """For the daemons that start from now on."""
        self._tree = self._merged(sections)
        self.settings = msgspec.convert(self._tree, Settings)
        self.names = topics.Names.of(self.settings)

    def settings_of(self, instance: str = "a", **sections: dict[str, Any]) -> Settings:
        tree = self._merged(sections)
        tree["kafka"] = {**tree["kafka"], "instance_id": instance}
        tree["state"] = {"dir": str(self.folder / f"state-{instance}"), **tree.get("state", {})}
        return msgspec.convert(tree, Settings)

    def start(
        self, instance: str = "a", prepare: Callable[[], None] | None = None, **sections: dict[str, Any]
    ) -> Daemon:
        daemon = Daemon(self.settings_of(instance, **sections), self.folder, prepare)
        self.callback(daemon.stop, signal.SIGKILL)
        return daemon

    def create_input(self, partitions: int = 1, **config: str) -> None:
        topics.create(self.admin, self.settings, [topics.Plan(self.names.posts, partitions, config)])

    def send(self, items: Iterable[Event | bytes], **options: Any) -> None:
        """With no key, as the least helpful producer would."""
        values = (item if isinstance(item, bytes) else msgspec.json.encode(item) for item in items)
        for send in [self.producer.send(self.names.posts, value, **options) for value in values]:
            send.get(PATIENCE)

    def read(self, topic: str) -> list[ConsumerRecord]:
        """All that a read_committed subscriber has received by now."""
        if topic not in self._readers:
            if not (partitions := topics.partitions(self.admin, topic)):
                return []
            reading = clients.consumer(self.settings.kafka, auto_offset_reset="earliest", fetch_max_wait_ms=400)
            self._readers[topic] = self.enter_context(reading), []
            self._readers[topic][0].assign(partitions)
        consumer, records = self._readers[topic]
        while fetched := consumer.poll(timeout_ms=20):
            records += [record for some in fetched.values() for record in some]
        return records

    def dump(self, topic: str, isolation: str = "read_committed") -> list[ConsumerRecord]:
        """What the topic holds now, from its start to its end."""
        options = {"auto_offset_reset": "earliest", "isolation_level": isolation, "fetch_max_wait_ms": 50}
        with clients.consumer(self.settings.kafka, **options) as consumer:
            consumer.assign(partitions := topics.partitions(self.admin, topic))
            ends, records = consumer.end_offsets(partitions), []
            while any(consumer.position(partition) < end for partition, end in ends.items()):
                records += [record for some in consumer.poll(timeout_ms=50).values() for record in some]
            return records

    @property
    def signals(self) -> list[Signal]:
        fresh = self.read(self.names.signals)[len(self._signals) :]
        self._signals += [msgspec.json.decode(record.value, type=Signal) for record in fresh]
        return self._signals

    @property
    def table(self) -> dict[str, Signal]:
        return {key: row for key, row in fold(self.signals).items() if row.type != "erasure"}

    def repeats(self) -> list[Signal]:
        """Signals that told the subscriber nothing new."""
        last: dict[str, Signal] = {}
        found = []
        for row in self.signals:
            if last.get(row.id) == row or (row.retracted and row.id not in last):
                found.append(row)
            last[row.id] = row
        return found

    def _merged(self, sections: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        return {name: {**self._tree.get(name, {}), **sections.get(name, {})} for name in {*self._tree, *sections}}

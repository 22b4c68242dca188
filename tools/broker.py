"""A real one-node Apache Kafka on loopback, for `make kafka` and the tests."""

import argparse
import base64
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

HOST = "127.0.0.1"
_POM = Path(__file__).with_name("pom.xml")
_HOME = Path(__file__).parents[1] / ".kafka"
_JAVA = ("java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
_START_SECONDS = 180


class BrokerError(Exception):
    """The broker cannot be fetched or started."""


def missing() -> str | None:
    """One line that says what to install, if anything."""
    said = subprocess.run(["java", "-version"], capture_output=True, text=True).stderr if shutil.which("java") else ""
    version = re.search(r'version "(\d+)', said)
    if version and int(version[1]) >= 17 and (shutil.which("mvn") or _jar_folder().is_dir()):
        return None
    return "Kafka needs Java 17 or later, and Maven: apt install default-jre-headless maven, or brew install maven"


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        return [held.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


class Broker:
    """Keeps its data in `folder`. `listeners` names more listeners, with their protocols."""

    def __init__(
        self,
        folder: Path,
        port: int | None = None,
        properties: Mapping[str, object] | None = None,
        listeners: Mapping[str, str] | None = None,
    ) -> None:
        protocols = {"PLAINTEXT": "PLAINTEXT", "CONTROLLER": "PLAINTEXT", **(listeners or {})}
        self._ports = dict(zip(protocols, free_ports(len(protocols)), strict=True))
        self._ports["PLAINTEXT"] = port or self._ports["PLAINTEXT"]
        self.addresses = {name: f"{HOST}:{port}" for name, port in self._ports.items()}
        self.address = self.addresses["PLAINTEXT"]
        self.data, self.log, self._file = folder / "data", folder / "broker.log", folder / "server.properties"
        self._properties = {
            "process.roles": "broker,controller",
            "node.id": 1,
            "controller.quorum.voters": f"1@{self.addresses['CONTROLLER']}",
            "controller.listener.names": "CONTROLLER",
            "listeners": ",".join(f"{name}://{address}" for name, address in self.addresses.items()),
            "listener.security.protocol.map": ",".join(f"{name}:{kind}" for name, kind in protocols.items()),
            "log.dirs": self.data.resolve().as_posix(),
            "offsets.topic.replication.factor": 1,
            "offsets.topic.num.partitions": 1,
            "transaction.state.log.replication.factor": 1,
            "transaction.state.log.min.isr": 1,
            "transaction.state.log.num.partitions": 1,
            "group.initial.rebalance.delay.ms": 0,
            "log.cleaner.dedupe.buffer.size": 16 << 20,
            **(properties or {}),
        }
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> "Broker":
        try:
            self.start()
        except BaseException:
            self.stop(signal.SIGKILL)
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        """Returns once the broker accepts clients."""
        try:
            socket.create_server((HOST, self._ports["PLAINTEXT"])).close()
        except OSError as error:
            raise BrokerError(f"{self.address} is in use. Stop what listens there, or give --port.") from error
        java = [*_JAVA, "-cp", f"{_jars()}/*"]
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_text("".join(f"{key}={value}\n" for key, value in self._properties.items()))
        if not (self.data / "meta.properties").exists():
            cluster = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
            _run([*java, "kafka.tools.StorageTool", "format", f"--cluster-id={cluster}", "-c", str(self._file)])
        with self.log.open("wb") as log:
            self.process = subprocess.Popen([*java, "kafka.Kafka", str(self._file)], stdout=log, stderr=log)
        deadline = time.monotonic() + _START_SECONDS
        while b"Kafka Server started" not in self.log.read_bytes():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise BrokerError(f"Kafka did not start. Its log ends:\n{self.log.read_text()[-3000:]}")
            time.sleep(0.2)

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        if self.process:
            self.process.send_signal(how)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(30)
            self.process.kill()
            self.process.wait()


def _jar_folder() -> Path:
    return _HOME / f"jars-{sha256(_POM.read_bytes()).hexdigest()[:8]}"


def _jars() -> Path:
    folder = _jar_folder()
    if not folder.is_dir():
        print("Fetching Kafka with Maven, once.", file=sys.stderr)
        _HOME.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=_HOME) as scratch:
            goal = ["dependency:copy-dependencies", f"-DoutputDirectory={scratch}/jars"]
            _run(["mvn", "--batch-mode", "--quiet", "--file", str(_POM), *goal])
            Path(scratch, "jars").rename(folder)
    return folder


def _run(command: list[str]) -> None:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        raise BrokerError(f"{command[0]} failed:\n{done.stdout[-3000:]}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.broker", description=__doc__)
    parser.add_argument("--port", type=int, default=9092)
    parser.add_argument("--dir", type=Path, default=_HOME / "trial", help="where its data and log are kept")
    options = parser.parse_args()
    if advice := missing():
        sys.exit(advice)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt), Broker(options.dir, options.port) as broker:
            print(f"Kafka is ready on {broker.address}. Its data and log are in {options.dir}. Ctrl-C stops it.")
            sys.stdout.flush()
            if broker.process and broker.process.wait():
                sys.exit(f"Kafka stopped. See {broker.log}.")
    except BrokerError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

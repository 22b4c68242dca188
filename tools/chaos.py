"""Three daemons on eight partitions, with posts flowing and one fault after another.

After each fault, a read_committed subscriber must hold replay's table, and have received nothing twice.
"""

import argparse
import random
import shutil
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import mkdtemp

from streamer import assembly
from streamer.events import Event
from streamer.pipeline import Engine
from tools import faults
from tools.broker import Broker, missing
from tools.rig import BRISK, Daemon, Rig, until
from tools.traffic import Traffic


class Divergence(Exception):
    """A promise was broken."""


class Chaos:
    def __init__(self, rig: Rig, broker: Broker, engine: Engine, threads: Sequence[Sequence[Event]], seed: int) -> None:
        self._rig, self._broker, self._chance = rig, broker, random.Random(seed)
        rig.configure(topics={"partitions": 8}, kafka={"session_timeout_seconds": 3})
        rig.create_input(partitions=4)
        self._traffic = Traffic(rig, engine, threads, self._chance)
        self._daemons = [rig.start(name) for name in "abc"]
        self._away: Daemon | None = None
        self.faults: dict[str, Callable[[], None]] = {
            **{f"kill -9 when {step}": partial(self._at_step, step, "kill") for step in faults.STEPS},
            **{f"frozen when {step}": partial(self._at_step, step, "freeze") for step in faults.STEPS},
            **{f"disk full when {step}": partial(self._at_step, step, "fill-disk") for step in ("scored", "committed")},
            "kill -9 at random": partial(self._down, lambda _: None),
            "state deleted": partial(self._down, shutil.rmtree),
            "state corrupted": partial(self._down, self._corrupt),
            "leave and join": self._leave_and_join,
            "broker restarted": self._restart_broker,
        }

    def suffer(self, fault: str) -> None:
        for daemon in self._daemons:
            daemon.ready()
        self.faults[fault]()
        self._away = None
        self._traffic.wave()
        self._settle()

    def finish(self) -> None:
        """Nothing is left to do, and nothing more comes out."""
        self._until(lambda: all(daemon.ready().metric("lag_offsets") == 0 for daemon in self._daemons))
        if statuses := [status for daemon in self._daemons if (status := daemon.stop()) != 0]:
            raise Divergence(f"SIGTERM ended daemons with {statuses}")
        self._daemons = []
        time.sleep(1)
        self._settle()

    def _settle(self) -> None:
        self._until(lambda: not self._traffic.discrepancy())
        if discrepancy := self._traffic.discrepancy():
            raise Divergence(discrepancy)

    def _until(self, condition: Callable[[], object]) -> None:
        """Meanwhile, be the supervisor."""

        def supervised() -> object:
            for daemon in self._daemons:
                if daemon is not self._away and not daemon.process.is_alive():
                    if "The daemon has failed" in daemon.log:
                        raise Divergence(f"a daemon crashed:\n{daemon.log}")
                    daemon.start()
            return condition()

        until(supervised)

    def _at_step(self, step: str, action: str) -> None:
        folder = self._rig.folder
        faults.arm(folder, step, action)
        self._traffic.wave()
        struck = until(lambda: next(folder.glob("struck-*"), None))
        if not struck:
            raise Divergence(f"no daemon reached the step {step}")
        victim = next(daemon for daemon in self._daemons if struck.name == f"struck-{daemon.process.pid}")
        if action == "freeze":
            self._traffic.wave()
            # The others can finish only once they have its partitions, so it wakes with stale work in hand.
            self._settle()
            self._until(lambda: self._members() == 2)
            victim.send_signal(signal.SIGCONT)
            self._until(lambda: self._members() == 3)
        elif victim.exit_status() is None:
            raise Divergence(f"a daemon ran on after {action}")
        else:
            victim.start()
        struck.unlink()

    def _down(self, meanwhile: Callable[[Path], None]) -> None:
        victim = self._chance.choice(self._daemons)
        self._traffic.wave()
        time.sleep(self._chance.uniform(0, 0.4))
        victim.stop(signal.SIGKILL)
        meanwhile(victim.state)
        victim.start()

    def _corrupt(self, state: Path) -> None:
        for file in sorted(state.glob("partition-*")):
            content = file.read_bytes()
            start = self._chance.choice([0, self._chance.randrange(len(content) + 1)])
            rest = self._chance.choice([b"", self._chance.randbytes(8192) + content[start + 8192 :]])
            file.write_bytes(content[:start] + rest)

    def _leave_and_join(self) -> None:
        self._away = self._chance.choice(self._daemons)
        self._traffic.wave()
        if (status := self._away.stop()) != 0:
            raise Divergence(f"SIGTERM ended a daemon with {status}")
        self._until(lambda: self._members() == 2)
        self._traffic.wave()
        self._away.start()

    def _restart_broker(self) -> None:
        self._traffic.wave()
        self._broker.stop(self._chance.choice([signal.SIGTERM, signal.SIGKILL]))
        self._broker.start()
        time.sleep(3)  # For the rig's own clients to reconnect.

    def _members(self) -> int:
        name = self._rig.settings.kafka.group_id
        return len(self._rig.admin.describe_groups([name])[name]["members"])


def _schedule(kinds: list[str], chance: random.Random) -> Iterator[str]:
    while True:
        yield from chance.sample(kinds, len(kinds))


def main() -> None:
    from streamer.training.corpora import iac

    parser = argparse.ArgumentParser(prog="python -m tools.chaos", description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"), help="must hold iac-4forums")
    options = parser.parse_args()
    if advice := missing():
        sys.exit(advice)
    if not (options.corpora / "iac-4forums").is_dir():
        sys.exit(f"The posts come from iac-4forums, which is not in {options.corpora}. Give --corpora.")
    threads = [thread.events for thread in iac.read(options.corpora)]
    folder, done = Path(mkdtemp(prefix="streamer-chaos-")), Counter[str]()
    with Broker(folder / "kafka", properties=BRISK) as broker, Rig(broker.address, folder) as rig:
        chaos = Chaos(rig, broker, assembly.engine(rig.settings), threads, options.seed)
        try:
            for fault in islice(_schedule(list(chaos.faults), random.Random(options.seed)), options.faults):
                began = time.monotonic()
                print(f"{done.total() + 1:4} {fault}", end="", flush=True)
                chaos.suffer(fault)
                print(f": held, {time.monotonic() - began:.1f} s", flush=True)
                done[fault] += 1
            chaos.finish()
        except Divergence as error:
            sys.exit(f": FAILED: {error}. The logs and the state are in {folder}.")
        print(f"{done.total()} faults of {len(done)} kinds; {len(rig.signals)} signals, none lost and none twice.")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()

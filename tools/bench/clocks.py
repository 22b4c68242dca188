"""Time by the clock and by the processor, of this process and of others."""

import ctypes
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple


class Spent(NamedTuple):
    wall: float
    cpu: float


def cpu_seconds(pid: int) -> float:
    """Of all of its threads, to the nanosecond. /proc counts in hundredths."""
    clock = ctypes.c_int()
    if failure := ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise OSError(failure, os.strerror(failure))
    return time.clock_gettime(clock.value)


def timed(work: Callable[[], object]) -> Spent:
    """By this thread's processor time: a Kafka client of the bench may be at work in another."""
    wall, cpu = time.monotonic(), time.thread_time()
    work()
    return Spent(time.monotonic() - wall, time.thread_time() - cpu)


def pin(pid: int, cores: Collection[int]) -> None:
    for thread in Path(f"/proc/{pid}/task").iterdir():
        try:
            os.sched_setaffinity(int(thread.name), cores)
        except ProcessLookupError:
            continue


def command(*arguments: object, output: Path = Path(os.devnull), cores: Collection[int] = ()) -> Spent:
    """Runs `streamer` as a user would. The processor time includes that of its workers."""
    pinning = ["taskset", "--cpu-list", ",".join(map(str, cores))] if cores else []
    wall, cpu = time.monotonic(), _children()
    with output.open("wb") as file:
        done = subprocess.run(
            [*pinning, sys.executable, "-m", "streamer", *map(str, arguments)], stdout=file, stderr=subprocess.PIPE
        )
    if done.returncode:
        raise RuntimeError(f"streamer {arguments[0]} failed:\n{done.stderr.decode()}")
    return Spent(time.monotonic() - wall, _children() - cpu)


def _children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime

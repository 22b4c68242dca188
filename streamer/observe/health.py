"""Whether the poll loop turns and is ready, for the probes and for systemd."""

import faulthandler
import logging
import socket
import sys
import time
from collections.abc import Callable

_log = logging.getLogger(__name__)
_STOP_SECONDS = 20


class Watchdog:
    """Ends the process with status 1, and every thread's stack on stderr, unless it is fed in time.

    faulthandler's timer needs no GIL, so it also ends a hang in C.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._stopping = False

    def feed(self) -> None:
        if not self._stopping:
            faulthandler.dump_traceback_later(self._seconds, exit=True, file=sys.stderr)

    def hurry(self) -> None:
        """From now on, the process has a short and fixed time left."""
        self._seconds = min(self._seconds, _STOP_SECONDS)
        self.feed()
        self._stopping = True

    def close(self) -> None:
        faulthandler.cancel_dump_traceback_later()


class Health:
    """`notify_socket` is systemd's NOTIFY_SOCKET, and `feed` a watchdog's."""

    def __init__(
        self,
        stall_seconds: float,
        notify_socket: str | None = None,
        feed: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._stall_seconds, self._notify_socket, self._feed, self._clock = stall_seconds, notify_socket, feed, clock
        self._turned = clock()
        self._passed_on = float("-inf")
        self._started = self._ready = False
        self.status = "starting"

    @property
    def alive(self) -> bool:
        return self._clock() - self._turned < self._stall_seconds / 2

    @property
    def ready(self) -> bool:
        return self._ready and self.alive

    def beat(self) -> None:
        """The loop has turned."""
        self._turned = self._clock()
        if self._turned - self._passed_on >= 1:
            self._passed_on = self._turned
            self._feed()
            # A first restore can outlast any fixed TimeoutStartSec.
            more_time = [] if self._started else [f"EXTEND_TIMEOUT_USEC={self._stall_seconds * 1e6:.0f}"]
            self._notify("WATCHDOG=1", *more_time)

    def report(self, status: str) -> None:
        """Any status but "ready" says why not."""
        if status != self.status:
            self.status, self._ready = status, status == "ready"
            self._started |= self._ready
            _log.info("The daemon is %s", status)
            self._notify(f"STATUS={status}", *{"ready": ["READY=1"], "stopping": ["STOPPING=1"]}.get(status, []))

    def _notify(self, *lines: str) -> None:
        if address := self._notify_socket:
            try:
                with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                    channel.settimeout(1)
                    channel.sendto("\n".join(lines).encode(), "\0" + address[1:] if address[0] == "@" else address)
            except OSError as error:
                _log.warning("systemd could not be notified: %s", error)

"""A process that scores some lanes. It is a fork, so it starts at once and shares the models' memory."""

import multiprocessing
import os
import shutil
import signal
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue

import msgspec

from streamer.errors import StreamerError
from streamer.pipeline import Engine
from streamer.replay.lanes import Lanes, Scored
from streamer.replay.shares import Share


class Worker:
    """Answers shares in the order in which they were sent."""

    def __init__(self, engine: Engine, folder: Path, others: Iterable["Worker"]) -> None:
        context = multiprocessing.get_context("fork")
        self.connection, theirs = context.Pipe()
        ours = [self.connection, *(other.connection for other in others)]
        self._process = context.Process(target=_serve, args=(engine, folder, theirs, ours), daemon=True)
        self._answers: deque[bytes] = deque()
        # The fork keeps these blocked: a terminal sends them to every process, and only the parent is to act.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
        try:
            self._process.start()
        finally:
            theirs.close()
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def send(self, share: Share) -> None:
        try:
            self.connection.send_bytes(msgspec.msgpack.encode(share))
        except OSError:
            raise self._lost() from None

    def receive(self) -> None:
        try:
            self._answers.append(self.connection.recv_bytes())
        except (EOFError, OSError):
            raise self._lost() from None

    def answer(self) -> Scored | None:
        """The oldest that has been received."""
        if not self._answers:
            return None
        answer: Scored | str = msgspec.msgpack.decode(self._answers.popleft(), type=Scored | str)
        if isinstance(answer, str):
            raise StreamerError(answer)
        return answer

    def close(self) -> None:
        """It holds nothing that is worth a gentler end."""
        self._process.kill()
        self._process.join()
        self.connection.close()

    def _lost(self) -> StreamerError:
        self._process.join()
        status = self._process.exitcode or 0
        how = f"was ended by signal {-status}" if status < 0 else f"failed with status {status}"
        advice = " If memory ran out, give a smaller --jobs." if status == -signal.SIGKILL else ""
        return StreamerError(f"A worker {how}, so the output is incomplete.{advice}")


def _serve(engine: Engine, folder: Path, connection: Connection, parents: list[Connection]) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # While a copy of the parent's end is open, its death would not show.
    for end in parents:
        end.close()
    waiting: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(connection, waiting, folder), daemon=True).start()
    lanes = Lanes(engine, folder)
    while True:
        try:
            answer: Scored | str = lanes.score(msgspec.msgpack.decode(waiting.get(), type=Share))
        except StreamerError as error:
            answer = str(error)
        with suppress(OSError):
            connection.send_bytes(msgspec.msgpack.encode(answer))


def _listen(connection: Connection, waiting: SimpleQueue[bytes], folder: Path) -> None:
    """Always reading, so that the two ends never both wait to write. It also clears up if the parent is killed."""
    with suppress(EOFError, OSError):
        while True:
            waiting.put(connection.recv_bytes())
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)

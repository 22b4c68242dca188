"""Spreads lanes over workers, and gives their answers in the order of the shares."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from multiprocessing.connection import wait
from pathlib import Path

from streamer.pipeline import Engine
from streamer.replay.lanes import Scored
from streamer.replay.shares import ROUND, Share, weight
from streamer.replay.worker import Worker

_AHEAD = 2 * ROUND
"""The weight that may be sent and not yet printed. Past it, the input waits."""


class Pool(ExitStack):
    """Starts a worker only when there is a lane for it, and at most `jobs` of them."""

    def __init__(self, engine: Engine, folder: Path, jobs: int) -> None:
        super().__init__()
        self._engine, self._folder, self._jobs = engine, folder, jobs
        self._owners: dict[int, Worker] = {}
        self._given: Counter[Worker] = Counter()

    def score(self, shares: Iterable[Share]) -> Iterator[Scored]:
        sent: deque[tuple[Worker, int]] = deque()
        ahead = 0
        for share in shares:
            worker, size = self._owner(share.lane), int(sum(map(weight, share.events)))
            worker.send(share)
            sent.append((worker, size))
            self._given[worker] += size
            ahead += size
            self._receive(timeout=0)
            while ahead > _AHEAD:
                worker, size = sent.popleft()
                ahead -= size
                yield self._answer(worker)
        for worker, _ in sent:
            yield self._answer(worker)

    def _owner(self, lane: int) -> Worker:
        if lane not in self._owners:
            if len(self._given) < self._jobs:
                self._given[self.enter_context(closing(Worker(self._engine, self._folder, self._given)))] = 0
            self._owners[lane] = min(self._given, key=self._given.__getitem__)
        return self._owners[lane]

    def _answer(self, worker: Worker) -> Scored:
        self._receive(timeout=0)
        while (answer := worker.answer()) is None:
            self._receive(timeout=None)
        return answer

    def _receive(self, timeout: float | None) -> None:
        """From every worker, since one that cannot hand over its answer stands still."""
        ready = wait([worker.connection for worker in self._given], timeout)
        for worker in self._given:
            if worker.connection in ready:
                worker.receive()

"""Which signals a reader asked for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from streamer.signals import Signal


@dataclass(frozen=True)
class Selection:
    """An empty set of threads or types means all of them."""

    threads: frozenset[str] = frozenset()
    types: frozenset[str] = frozenset()
    min_score: float = 0.0

    def wants(self, signal: Signal) -> bool:
        return self._covers(signal) and (signal.score is None or signal.score >= self.min_score)

    def changes(self, signals: Iterable[Signal]) -> Iterator[Signal]:
        """A stream that folds to the wanted rows: one whose score falls below the least is retracted."""
        passed: set[str] = set()
        for signal in filter(self._covers, signals):
            if self.wants(signal):
                if signal.retracted:
                    passed.discard(signal.id)
                elif self.min_score:
                    passed.add(signal.id)
                yield signal
            elif signal.id in passed:
                passed.remove(signal.id)
                yield Signal(
                    id=signal.id, type=signal.type, thread_id=signal.thread_id, post_id=signal.post_id, retracted=True
                )

    def _covers(self, signal: Signal) -> bool:
        # The erasure of an author has no thread, and concerns them all.
        in_thread = not self.threads or signal.thread_id is None or signal.thread_id in self.threads
        return in_thread and (not self.types or signal.type in self.types)

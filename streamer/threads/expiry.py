"""Remembers when each thread last had an event, and removes the threads that have gone quiet."""

from streamer.threads.entries import Entries
from streamer.threads.records import Key, Thread
from streamer.threads.store import Store


class Expiry:
    def __init__(self, store: Store, entries: Entries, clock_step: float) -> None:
        self._store, self._entries, self._clock_step = store, entries, clock_step

    def put_off(self, thread_id: str, now: float) -> None:
        key = Key("thread", thread_id)
        thread = self._store.get(key, Thread) or Thread(None)
        if thread.seen is None or thread.seen < now:
            self._store.put(key, Thread(now + self._clock_step, thread.expired))

    def work(self, quiet_since: float, most: int) -> int:
        """Returns the number of records removed."""
        removed = 0
        for thread_id in self._store.quiet_threads(quiet_since, most):
            keys = self._store.keys(thread_id, most - removed)
            for key in keys:
                self._entries.put(key, None)
            removed += len(keys)
            thread = self._store.get(Key("thread", thread_id), Thread)
            seen = thread.seen if thread and removed == most else None
            self._store.put(Key("thread", thread_id), Thread(seen, expired=True))
            if removed == most:
                break
        return removed

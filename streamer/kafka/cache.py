"""The folder of SQLite files. They only cache the changelog, so any of them may be deleted."""

import fcntl
import logging
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from kafka import TopicPartition

from streamer.config.settings import Settings
from streamer.errors import ConfigError, StateError
from streamer.kafka.errors import Restart
from streamer.kafka.topics import DAY_MS, Topic
from streamer.threads.store import Damaged, Outdated, Store

_log = logging.getLogger(__name__)
_DISK_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)


@contextmanager
def locked(settings: Settings) -> Iterator[Path]:
    """This group's folder, held against other daemons."""
    folder = Path(settings.state.dir, settings.kafka.group_id)
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        lock = (folder / "lock").open("a")
    except OSError as error:
        raise ConfigError(f"state.dir: cannot write to {folder}: {error.strerror}.") from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise ConfigError(
                f"Another daemon is using {folder}. Two daemons on one host each need their own state.dir, "
                "kafka.instance_id and metrics.port."
            ) from error
        yield folder


def is_storage_failure(error: Exception) -> bool:
    """As against the errors of SQLite that a bad value can cause."""
    return type(error) in (Damaged, sqlite3.DatabaseError, sqlite3.OperationalError) or isinstance(error, OSError)


class Cache:
    def __init__(self, folder: Path, changelog: Topic) -> None:
        self._folder, self._changelog = folder, changelog
        self._unused_since: dict[str, float] = {}

    def open(self, number: int, changelog_end: int) -> Store:
        """The partition's store, emptied unless the changelog can bring it up to date."""
        written = max((file.stat().st_mtime for file in self._files(self._name(number))), default=time.time())
        if time.time() - written > self._changelog.number("delete.retention.ms", DAY_MS) / 1000 * 0.9:
            self._discard(number, "is older than the changelog's tombstones")
        path = self._folder / self._name(number)
        with self.guarding(number):
            try:
                store = Store(path)
            except Outdated:
                self._discard(number, "has another release's tables")
                return Store(path)
            if (store.changelog_offset or 0) <= changelog_end:
                return store
            store.close()
            self._discard(number, "is ahead of the changelog")
            return Store(path)

    def mark(self, source: TopicPartition) -> Path:
        return self._folder / f"{source.topic}-{source.partition}.working"

    @contextmanager
    def guarding(self, number: int) -> Iterator[None]:
        """A disk that fails stops the daemon. A file that is damaged is restored."""
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            if isinstance(error, OSError) or getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_CODES:
                raise StateError(
                    f"Cannot write to {self._folder}: {error}. Free some space, or mend the disk, and start again. "
                    "Nothing is lost: the state is in Kafka."
                ) from error
            self._discard(number, "is damaged")
            raise Restart(f"the cache of partition {number} was damaged") from error

    def sweep(self, held: Collection[int], grace: float) -> None:
        """Delete the files of partitions that went elsewhere, as no erasure reaches them. Some soon come back."""
        now = time.monotonic()
        names = {file.name.partition(".db")[0] + ".db" for file in self._folder.glob("partition-*.db*")}
        unused = names - {self._name(number) for number in held}
        self._unused_since = {name: self._unused_since.get(name, now) for name in unused}
        for name, since in self._unused_since.items():
            if now - since >= grace:
                self._delete(name)

    def size(self) -> int:
        return sum(file.stat().st_size for file in self._folder.glob("partition-*"))

    def _name(self, number: int) -> str:
        """With the topic's id, so that a file never passes for that of another cluster, or of a topic made anew."""
        return f"partition-{number}-{self._changelog.id}.db"

    def _files(self, name: str) -> list[Path]:
        return sorted(self._folder.glob(f"{name}*"))

    def _discard(self, number: int, why: str) -> None:
        _log.warning("The cache of partition %d %s, and will be restored from the changelog", number, why)
        self._delete(self._name(number))

    def _delete(self, name: str) -> None:
        for file in self._files(name):
            file.unlink()

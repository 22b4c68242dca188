"""One partition's fetched records, and the search for one among them that breaks or kills the daemon."""

import os
import struct
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from kafka import TopicPartition
from kafka.consumer.fetcher import ConsumerRecord

CRASHES = 3
"""A record is given up once the process has died on it this often. After the first time it is tried alone."""
_MARK = struct.Struct("<qqq")
_NO_MARK = _MARK.pack(0, 0, 0)


class Inbox:
    """`mark` is a file that names the records being worked on, so that the next process knows what this one died of."""

    def __init__(self, source: TopicPartition, offset: int, mark: Path) -> None:
        self.source = source
        self.offset = offset
        """Of the first record that has not been handled."""
        self.waiting: deque[ConsumerRecord] = deque()
        self._mark = os.open(mark, os.O_RDWR | os.O_CREAT, 0o600)
        left = os.read(self._mark, _MARK.size)
        first, until, crashes = _MARK.unpack(left if len(left) == _MARK.size else _NO_MARK)
        self._crashed_at: int = first
        self._suspect_until: int = until
        self._crashes: int = crashes
        self._most = 1

    @property
    def deadly(self) -> bool:
        """The next record, or with none the work left over from earlier ones, has killed the process too often."""
        return self._crashes >= CRASHES and self._crashed_at == self.offset

    @property
    def unseen(self) -> int:
        """The offset after the last record that has come."""
        offset: int = self.waiting[-1].offset + 1 if self.waiting else self.offset
        return offset

    def add(self, fetched: list[ConsumerRecord]) -> None:
        # After a rejoin the consumer may go back to the committed offset, and fetch again what is waiting here.
        unseen = self.unseen
        self.waiting += (record for record in fetched if record.offset >= unseen)

    def peek(self, most: int) -> list[ConsumerRecord]:
        return list(islice(self.waiting, min(most, self._most) if self.suspicious else most))

    @property
    def suspicious(self) -> bool:
        return self.offset < self._suspect_until

    @contextmanager
    def working(self, records: list[ConsumerRecord]) -> Iterator[None]:
        crashes = self._crashes if self._crashed_at == self.offset else 0
        until = max(self._suspect_until, (records[-1].offset if records else self.offset) + 1)
        os.pwrite(self._mark, _MARK.pack(self.offset, until, crashes + 1), 0)
        try:
            yield
        finally:
            if not isinstance(sys.exception(), MemoryError):
                os.pwrite(self._mark, _NO_MARK, 0)

    def suspect(self, records: list[ConsumerRecord]) -> None:
        """Something in these raised. Go on with half as many at a time."""
        self._suspect_until, self._most = records[-1].offset + 1, max(len(records) // 2, 1)

    def acquit(self) -> None:
        """The culprit has been found."""
        self._suspect_until = self._crashes = 0

    def done(self, count: int) -> None:
        for _ in range(count):
            self.offset = self.waiting.popleft().offset + 1

    def close(self) -> None:
        os.close(self._mark)

"""An index of the credits in stored posts, so that an author's influence is read without reading their thread."""

import sqlite3

from streamer.threads.records import Credit

SCHEMA = """
CREATE TABLE IF NOT EXISTS credits (
    thread TEXT, author TEXT, part TEXT, key INTEGER, rank BLOB, post TEXT, value REAL, signal TEXT, counts INTEGER,
    PRIMARY KEY (thread, author, part, key, rank, post)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS strongest ON credits (thread, author, value DESC, part, key, signal, counts)
WHERE counts AND value > 0;
"""
_SLOT = "thread = ? AND author = ? AND part = ? AND key = ?"
_TOP = f"SELECT rank, post FROM credits WHERE {_SLOT} ORDER BY rank DESC, post DESC LIMIT 1"
_MARK = f"UPDATE credits SET counts = ? WHERE {_SLOT} AND rank = ? AND post = ?"


class Ledger:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def replace(self, thread_id: str, post_id: str, old: list[Credit], new: list[Credit]) -> None:
        """A post has one credit at most for each author, part and key."""
        for credit in set(old).difference(new):
            slot = thread_id, *credit[:3]
            self._db.execute(
                f"DELETE FROM credits WHERE {_SLOT} AND rank = ? AND post = ?", (*slot, credit.rank, post_id)
            )
            if top := self._db.execute(_TOP, slot).fetchone():
                self._db.execute(_MARK, (True, *slot, *top))
        for credit in set(new).difference(old):
            slot, standing = (thread_id, *credit[:3]), (credit.rank, post_id)
            top = self._db.execute(_TOP, slot).fetchone()
            counts = top is None or standing > top
            if top and counts:
                self._db.execute(_MARK, (False, *slot, *top))
            self._db.execute(
                "INSERT INTO credits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*slot, *standing, *credit[4:], counts)
            )

    def strongest(self, thread_id: str, author: str, count: int) -> list[tuple[str, float, str | None]]:
        """The part, value and signal of the credits that count, strongest first."""
        return self._db.execute(
            """SELECT part, value, signal FROM credits INDEXED BY strongest
            WHERE thread = ? AND author = ? AND counts AND value > 0 ORDER BY value DESC, part, key LIMIT ?""",
            (thread_id, author, count),
        ).fetchall()

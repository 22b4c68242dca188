"""An index of the credits in stored posts, so that an author's influence is read without reading their thread."""

import sqlite3

from streamer.threads.records import Credit

_SCHEMA = """
CREATE TABLE IF NOT EXISTS credits (
    thread TEXT, author TEXT, part TEXT, key INTEGER, rank BLOB, post TEXT, value REAL, signal TEXT,
    PRIMARY KEY (thread, author, part, key, rank, post)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS counted (
    thread TEXT, author TEXT, part TEXT, key INTEGER, value REAL, signal TEXT, PRIMARY KEY (thread, author, part, key)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS strongest ON counted (thread, author, value DESC, part, key, signal);
"""
_SLOT = "thread = ? AND author = ? AND part = ? AND key = ?"


class Ledger:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        db.executescript(_SCHEMA)

    def replace(self, thread_id: str, post_id: str, old: list[Credit], new: list[Credit]) -> None:
        """A post has one credit at most for each author, part and key."""
        gone, come = set(old).difference(new), set(new).difference(old)
        for credit in gone:
            self._db.execute(
                f"DELETE FROM credits WHERE {_SLOT} AND rank = ? AND post = ?", (thread_id, *credit[:4], post_id)
            )
            self._db.execute(f"DELETE FROM counted WHERE {_SLOT}", (thread_id, *credit[:3]))
        for credit in come:
            self._db.execute(
                "INSERT INTO credits VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (thread_id, *credit[:4], post_id, *credit[4:])
            )
        self._db.executemany(
            f"""REPLACE INTO counted SELECT thread, author, part, key, value, signal FROM credits
            WHERE {_SLOT} ORDER BY rank DESC, post DESC LIMIT 1""",
            [(thread_id, *credit[:3]) for credit in gone | come],
        )

    def strongest(self, thread_id: str, author: str, count: int) -> list[tuple[str, float, str | None]]:
        """The part, value and signal of the credits that count, strongest first."""
        return self._db.execute(
            """SELECT part, value, signal FROM counted INDEXED BY strongest
            WHERE thread = ? AND author = ? AND value > 0 ORDER BY value DESC, part, key LIMIT ?""",
            (thread_id, author, count),
        ).fetchall()

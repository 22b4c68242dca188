"""One partition's records in SQLite, with the indexes that find a post's neighbours without reading its thread."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

import msgspec

from streamer.errors import StateError
from streamer.threads import ledger, records
from streamer.threads.records import Chore, Key, Post, Record, Thread

_SCHEMA = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = FAST;
PRAGMA user_version = {records.FORMAT};
CREATE TABLE IF NOT EXISTS progress (id INTEGER PRIMARY KEY, changelog_offset INTEGER);
CREATE TABLE IF NOT EXISTS records (
    thread TEXT, kind TEXT, name TEXT, value BLOB, checksum INTEGER, PRIMARY KEY (thread, kind, name)
);
CREATE TABLE IF NOT EXISTS places (
    thread TEXT, place BLOB, post TEXT, author TEXT, parent TEXT, created INTEGER, PRIMARY KEY (thread, place)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS entries ON places (author, thread, place, post, created) WHERE author IS NOT NULL;
CREATE INDEX IF NOT EXISTS replies ON places (thread, parent, post) WHERE parent IS NOT NULL;
CREATE TABLE IF NOT EXISTS threads (seen REAL, thread TEXT, PRIMARY KEY (seen, thread)) WITHOUT ROWID;
{ledger.SCHEMA}"""
_LAYOUT = crc32(_SCHEMA.encode()) >> 1
"""Marks the file. Tables can change from one release to the next while the records' format stays."""
_REMEMBERED_BYTES = 2 << 20
_KEY_BYTES = 200
_NONE = Post(None)
END = b"\xff" * 9
"""Sorts after every place."""

Change = tuple[bytes, bytes | None]
"""A changelog record's key and value. No value removes the key."""
R = TypeVar("R", bound=Record)


class Damaged(sqlite3.DatabaseError):
    """A record is not as it was written. SQLite checks a file's structure, and not its content."""


class Outdated(sqlite3.DatabaseError):
    """The file has another release's tables."""


class Store:
    """Writes stay in one SQLite transaction until `commit`; closing first discards them."""

    def __init__(self, path: Path | str) -> None:
        self._path = Path(path)
        self._changed: dict[Key, Record | None] = {}
        self._loaded: dict[Key, Record | None] = {}
        """Read from the file since it was last written to. Most records are asked for several times in a batch."""
        self._loaded_bytes = 0
        self.chores: dict[Key, Chore] = {}
        self._open()

    def get(self, key: Key, expected: type[R]) -> R | None:
        record = self._record(key)
        return record if isinstance(record, expected) else None

    def put(self, key: Key, record: Record | None) -> None:
        old = self._record(key)
        if record != old:
            self._changed[key] = record
            self._index(key, old, record)

    def drain(self) -> list[Change]:
        """Write out the records that changed since the last call, and return them for the changelog."""
        values = {key: None if record is None else records.encode(record) for key, record in self._changed.items()}
        self._write(values)
        self._changed.clear()
        return [(msgspec.json.encode(key), value) for key, value in values.items()]

    def restore(self, changes: Iterable[Change]) -> None:
        """Take in changelog records, oldest first."""
        values = {}
        for encoded, value in dict(changes).items():
            try:
                record = None if value is None else records.decode(value)
                key = msgspec.json.decode(encoded, type=Key)
            except msgspec.DecodeError as error:
                raise StateError("The changelog holds a record that this release did not write.") from error
            self._index(key, self._record(key), record)
            values[key] = value
        self._write(values)

    def commit(self, changelog_offset: int) -> None:
        """Make the drained records durable, as the state at this offset of the changelog."""
        self._db.execute("REPLACE INTO progress VALUES (0, ?)", (changelog_offset,))
        self._db.commit()

    def rollback(self) -> None:
        """Go back to the last commit."""
        self._db.rollback()
        self._changed.clear()
        self._unload()
        self._load_chores()

    def scrub(self) -> None:
        """Write the file anew, after a commit. Even with `secure_delete`, SQLite leaves scraps of rows that moved."""
        fresh = self._path.with_name(f"{self._path.name}-fresh")
        fresh.unlink(missing_ok=True)
        self._db.execute("VACUUM INTO ?", (str(fresh),))
        self._db.close()
        fresh.replace(self._path)
        self._open()

    @property
    def changelog_offset(self) -> int | None:
        return next(iter(self._column("SELECT changelog_offset FROM progress")), None)

    def close(self) -> None:
        self._db.close()

    def before(self, thread_id: str, place: bytes, count: int, author: str | None = None) -> list[str]:
        """Ids of the posts just before a place, nearest first; with an author, of their entries."""
        return self._near(thread_id, place, count, author, "place < ? ORDER BY place DESC")

    def after(self, thread_id: str, place: bytes, count: int, author: str | None = None) -> list[str]:
        return self._near(thread_id, place, count, author, "place > ? ORDER BY place")

    def last_place(self, thread_id: str) -> bytes | None:
        place: bytes | None = self._column("SELECT max(place) FROM places WHERE thread = ?", thread_id)[0]
        return place

    def replies(self, thread_id: str, post_id: str, after: str, count: int) -> list[str]:
        query = "SELECT post FROM places WHERE thread = ? AND parent = ? AND post > ? ORDER BY post LIMIT ?"
        return self._column(query, thread_id, post_id, after, count)

    def posts_by(self, author: str, until: int, count: int) -> list[Key]:
        """In any thread. A post with no time is among them."""
        query = "SELECT 'post', thread, post FROM places WHERE author = ? AND coalesce(created <= ?, 1) LIMIT ?"
        return [Key(*row) for row in self._db.execute(query, (author, until, count))]

    def quiet_threads(self, since: float, count: int) -> list[str]:
        return self._column("SELECT thread FROM threads WHERE seen < ? LIMIT ?", since, count)

    def keys(self, thread_id: str, count: int) -> list[Key]:
        """Of a thread's drained records, its own aside."""
        query = "SELECT kind, thread, name FROM records WHERE thread = ? AND kind != 'thread' LIMIT ?"
        return [Key(*row) for row in self._db.execute(query, (thread_id, count))]

    def _open(self) -> None:
        self._db = sqlite3.connect(self._path)
        try:
            if (found := self._column("PRAGMA user_version")[0]) > records.FORMAT:
                raise StateError(
                    f"{self._path} has format {found}, and this release reads format {records.FORMAT}. "
                    "Run the release that wrote it, or a later one."
                )
            if found and self._column("PRAGMA application_id") != [_LAYOUT]:
                raise Outdated
            self._db.executescript(f"{_SCHEMA}PRAGMA application_id = {_LAYOUT};")
            self.ledger = ledger.Ledger(self._db)
            self._load_chores()
        except Exception:
            self._db.close()
            raise

    def _load_chores(self) -> None:
        names = self._column("SELECT name FROM records WHERE thread = '' AND kind = 'chore'")
        keys = (Key("chore", "", name) for name in names)
        self.chores = {key: chore for key in keys if (chore := self.get(key, Chore))}

    def _record(self, key: Key) -> Record | None:
        if key in self._changed:
            return self._changed[key]
        if key not in self._loaded:
            if self._loaded_bytes > _REMEMBERED_BYTES:
                self._unload()
            value = self._read(key)
            self._loaded[key] = None if value is None else records.decode(value)
            self._loaded_bytes += len(value or b"") + _KEY_BYTES
        return self._loaded[key]

    def _unload(self) -> None:
        self._loaded, self._loaded_bytes = {}, 0

    def _read(self, key: Key) -> bytes | None:
        query = "SELECT value, checksum FROM records WHERE kind = ? AND thread = ? AND name = ?"
        row = self._db.execute(query, key).fetchone()
        if row is None:
            return None
        if not isinstance(row[0], bytes) or crc32(row[0]) != row[1]:
            raise Damaged("a record does not match its checksum")
        return row[0]

    def _write(self, values: dict[Key, bytes | None]) -> None:
        self._unload()
        self._db.executemany(
            "DELETE FROM records WHERE kind = ? AND thread = ? AND name = ?",
            [key for key, value in values.items() if value is None],
        )
        self._db.executemany(
            """INSERT INTO records (kind, thread, name, value, checksum) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (thread, kind, name) DO UPDATE SET value = excluded.value, checksum = excluded.checksum""",
            [(*key, value, crc32(value)) for key, value in values.items() if value is not None],
        )

    def _index(self, key: Key, old: Record | None, new: Record | None) -> None:
        if key.kind == "post":
            self._index_post(key, old if isinstance(old, Post) else _NONE, new if isinstance(new, Post) else _NONE)
        elif key.kind == "thread":
            if isinstance(old, Thread):
                self._db.execute("DELETE FROM threads WHERE seen = ? AND thread = ?", (old.seen, key.thread_id))
            if isinstance(new, Thread) and new.seen is not None:
                self._db.execute("INSERT INTO threads VALUES (?, ?)", (new.seen, key.thread_id))
        elif isinstance(new, Chore):
            self.chores[key] = new
        else:
            self.chores.pop(key, None)

    def _index_post(self, key: Key, old: Post, new: Post) -> None:
        _, thread_id, post_id = key
        was, now = _placing(old), _placing(new)
        if was != now:
            if was:
                self._db.execute("DELETE FROM places WHERE thread = ? AND place = ?", (thread_id, old.place))
            if now:
                columns = "thread, post, place, author, parent, created"
                self._db.execute(
                    f"INSERT INTO places ({columns}) VALUES (?, ?, ?, ?, ?, ?)", (thread_id, post_id, *now)
                )
        if old.credits != new.credits:
            self.ledger.replace(thread_id, post_id, old.credits, new.credits)

    def _near(self, thread_id: str, place: bytes, count: int, author: str | None, side: str) -> list[str]:
        if author is None:
            return self._column(f"SELECT post FROM places WHERE thread = ? AND {side} LIMIT ?", thread_id, place, count)
        query = f"SELECT post FROM places INDEXED BY entries WHERE author = ? AND thread = ? AND {side} LIMIT ?"
        return self._column(query, author, thread_id, place, count)

    def _column(self, query: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self._db.execute(query, parameters)]


def _placing(post: Post) -> tuple[bytes, str | None, str | None, int | None] | None:
    return (post.place, post.author, post.parent_id, post.created) if post.body else None

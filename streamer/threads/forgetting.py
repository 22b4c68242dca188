"""Erases an author: a marker that keeps their old posts out, and a chore that deletes those already held."""

from streamer.events import Event
from streamer.signals import Signal, signal_id
from streamer.threads.expiry import Expiry
from streamer.threads.publishing import Publisher
from streamer.threads.records import Chore, Forgotten, Key, Post, hashed, microseconds, moment
from streamer.threads.revisions import Revisions
from streamer.threads.store import Store


class Forgetting:
    def __init__(self, store: Store, revisions: Revisions, publisher: Publisher, expiry: Expiry) -> None:
        self._store, self._revisions, self._publisher, self._expiry = store, revisions, publisher, expiry

    def begin(self, event: Event, now: float) -> bool:
        """False if an earlier `forget` already reaches as far."""
        author = event.author or ""
        until = microseconds(event.edited_at or event.created_at)
        marker = Forgotten(int(now * 1e6) if until is None else until)
        key = Key("forgotten", "", hashed(author))
        held = self._store.get(key, Forgotten)
        if held and held.until >= marker.until:
            return False
        self._store.put(key, marker)
        self._store.put(_chore(author), Chore("forget", "", author, asked=now))
        erasure_id, time = signal_id("erasure", None, name=author), moment(marker.until)
        self._publisher.erase(key, Signal(id=erasure_id, type="erasure", thread_id=None, author=author, time=time))
        return True

    def covers(self, author: str | None, created: int | None) -> bool:
        """A post with no time is forgotten if it was held when the `forget` came."""
        if author is None:
            return False
        if created is None:
            return _chore(author) in self._store.chores
        marker = self._store.get(Key("forgotten", "", hashed(author)), Forgotten)
        return marker is not None and created <= marker.until

    def finish(self, author: str, step: int) -> None:
        while self._store.chores and _chore(author) in self._store.chores:
            self.work(_chore(author), step)

    def work(self, key: Key, most: int) -> int:
        """Do part of a `forget` chore, and return the number of posts taken on."""
        chore = self._store.chores[key]
        marker = self._store.get(Key("forgotten", "", key.name), Forgotten)
        posts = self._store.posts_by(chore.subject, marker.until, most) if marker else []
        for post_key in posts:
            # Others' signals are published again, and must not outlive the thread.
            self._expiry.put_off(post_key.thread_id, chore.asked)
            held = self._store.get(post_key, Post)
            self._revisions.delete(post_key, held, held.version if held else None)
        self._store.put(key, chore if len(posts) == most else None)
        return len(posts)


def _chore(author: str) -> Key:
    return Key("chore", "", hashed(author))

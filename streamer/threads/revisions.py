"""Stores a post's new version, and puts under review all that rested on the old one or may rest on the new."""

from collections.abc import Iterable

from msgspec.structs import replace

from streamer.signals import Signal, Span, signal_id
from streamer.threads.context import Contexts
from streamer.threads.entries import Entries
from streamer.threads.publishing import Publisher
from streamer.threads.records import FOREVER, Chore, Key, Post, digest
from streamer.threads.store import Store


class Revisions:
    def __init__(self, store: Store, entries: Entries, contexts: Contexts, publisher: Publisher) -> None:
        self._store, self._entries, self._contexts, self._publisher = store, entries, contexts, publisher

    def change(self, key: Key, held: Post | None, post: Post) -> None:
        _, thread_id, post_id = key
        if held:
            post = replace(post, published=held.published, credits=held.credits)
        self._entries.put(key, post)
        if post.body:
            self._publisher.cancel_erasure(key)
        seen = [version for version in (held, post) if version and version.body]
        for version in seen:
            self._publisher.review_author(thread_id, version.author)
            self._review(thread_id, [post_id, *self._contexts.resting_on(thread_id, version)])
        if seen:
            # A reply to a reply reads only who wrote this post, which an edit seldom changes.
            self._review_replies(thread_id, post_id, deep=len(seen) == 1 or seen[0].author != seen[1].author)

    def delete(self, key: Key, held: Post | None, version: int | None, created: int | None = None) -> None:
        """The marker keeps the post's time, by which an undated edit of a forgotten post is known."""
        if created is None and held:
            created = held.created
        self.change(key, held, Post(FOREVER if version is None else version, deleted=True, created=created))
        if not (held and held.deleted):
            erasure_id = signal_id("erasure", key.thread_id, Span(key.name, None))
            self._publisher.erase(key, Signal(id=erasure_id, type="erasure", thread_id=key.thread_id, post_id=key.name))

    def work(self, key: Key, most: int) -> int:
        """Do part of a `replies` chore, and return the number of posts taken on."""
        chore = self._store.chores[key]
        replies = self._store.replies(chore.thread_id, chore.subject, chore.after, most)
        self._review(chore.thread_id, replies)
        self._store.put(key, replace(chore, after=replies[-1]) if len(replies) == most else None)
        for reply in replies if chore.deep else ():
            self._review_replies(chore.thread_id, reply, deep=False)
        return len(replies)

    def _review_replies(self, thread_id: str, post_id: str, deep: bool) -> None:
        if self._store.replies(thread_id, post_id, "", 1):
            chore = Chore("replies", thread_id, post_id, deep=deep)
            self._store.put(Key("chore", "", f"{digest(chore):x}"), chore)

    def _review(self, thread_id: str, post_ids: Iterable[str]) -> None:
        for post_id in post_ids:
            self._publisher.review_post(thread_id, post_id)

"""Events in, signals out. Knows no Kafka and reads no clock: a driver hands it a store and the time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from streamer.events import Event
from streamer.scoring.examples import Passage
from streamer.scoring.scorer import Scorer
from streamer.signals import Signal, Span, signal_id
from streamer.text.language import is_english
from streamer.text.markup import parse
from streamer.threads import versions
from streamer.threads.context import Contexts
from streamer.threads.entries import Entries
from streamer.threads.findings import Entailer
from streamer.threads.publishing import Publisher
from streamer.threads.records import FOREVER, Chore, Forgotten, Key, Post, Thread, digest, hashed, microseconds, moment
from streamer.threads.store import Store

Outcome = Literal["scored", "duplicate", "superseded", "deleted", "forgotten", "ignored_author", "not_english"]

STEP = 100
"""The most posts that one `settle` takes on for chores, and the most records that one `expire` removes."""


@dataclass(frozen=True)
class Engine:
    """What all of a process's pipelines share."""

    scorer: Scorer
    window: int = 3
    ignored_authors: frozenset[str] = frozenset()
    """In lower case."""
    entailer: Entailer | None = None
    clock_step: float = 3600
    """How coarsely, in seconds, a thread's last event is remembered. A thread may expire this much late."""

    def ignores(self, author: str) -> bool:
        name = author.casefold()
        return name in self.ignored_authors or name.rpartition(":")[2] in self.ignored_authors


class Pipeline:
    """Call `apply_all` with a batch of events, then `settle`, then drain and commit the store.

    `apply_all` has the effect of `apply` on each event, and costs less. Batches of 100 to 200 events cost least.

    After any exception, discard both the pipeline and the store's uncommitted writes.
    """

    def __init__(self, engine: Engine, store: Store) -> None:
        self._engine, self._store = engine, store
        self._entries = Entries(store, engine.scorer)
        self._contexts = Contexts(store, self._entries, engine.window)
        self._publisher = Publisher(store, self._entries, self._contexts, engine.scorer, engine.entailer)
        self._erasures: dict[Key, Signal] = {}

    @property
    def busy(self) -> bool:
        """Chores remain: call `settle` again, with or without new events."""
        return bool(self._store.chores)

    def apply_all(self, events: Sequence[Event], now: float) -> list[Outcome]:
        return [self.apply(event, now) for event in events]

    def apply(self, event: Event, now: float) -> Outcome:
        """`now` is in Unix seconds. It dates a `forget` that has no time, and puts off the thread's expiry."""
        if event.action == "forget":
            return self._forget(event, now)
        self._touch(event.thread_id, now)
        if event.action == "post" and event.author and event.created_at is None:
            # With no time, arrival order alone says that this post came after a `forget`.
            while (pending := Key("chore", "", hashed(event.author))) in self._store.chores:
                self._work(pending, STEP)
        key, version = Key("post", event.thread_id, event.post_id), versions.version(event)
        held = self._store.get(key, Post)
        if held and held.body and self._is_forgotten(held.author, held.created):
            # The chore has not reached this post yet, and what comes next must not depend on that.
            self._delete(key, held, held.version)
            held = self._store.get(key, Post)
        content = digest(event)
        if held and held.content == content:
            return "duplicate"
        if not versions.supersedes(version, held):
            return "superseded"
        if event.action == "delete":
            self._delete(key, held, version)
            return "deleted"
        created = microseconds(event.created_at) or (held.created if held else None) or version
        if created is not None and self._is_forgotten(event.author, created):
            self._delete(key, held, version, created)
            return "forgotten"
        return self._post(event, key, held, Post(version, content=content))

    def settle(self) -> list[Signal]:
        """Take a step of the chores, and return what has changed for subscribers."""
        left = STEP
        while left > 0 and self._store.chores:
            left -= max(self._work(next(iter(self._store.chores)), left), 1)
        # Erasures go first, because a subscriber purges what came before them.
        erasures, self._erasures = self._erasures, {}
        return [*erasures.values(), *self._publisher.flush()]

    def expire(self, quiet_since: float) -> int:
        """Remove some records of threads with no event since then; returns how many. Call it between batches."""
        removed = 0
        for thread_id in self._store.quiet_threads(quiet_since, STEP):
            keys = self._store.keys(thread_id, STEP - removed)
            for key in keys:
                self._entries.put(key, None)
            removed += len(keys)
            thread = self._store.get(Key("thread", thread_id), Thread)
            seen = thread.seen if thread and removed == STEP else None
            self._store.put(Key("thread", thread_id), Thread(seen, expired=True))
            if removed == STEP:
                break
        return removed

    def _post(self, event: Event, key: Key, held: Post | None, post: Post) -> Outcome:
        if event.author and self._engine.ignores(event.author):
            self._change(key, held, post)
            return "ignored_author"
        body = parse(event)
        if not is_english(body):
            self._change(key, held, post)
            return "not_english"
        created = microseconds(event.created_at)
        if created is not None:
            place = versions.dated_place(created, event.post_id)
        elif held and held.body:
            place, created = held.place, held.created
        else:
            place = versions.arrival_place(self._store.last_place(event.thread_id), event.post_id)
        passage = self._engine.scorer.read(body)
        post = replace(
            post,
            place=place,
            parent_id=event.parent_id,
            author=event.author,
            created=created,
            community=event.community,
            url=event.url,
            body=body,
            reading=self._engine.scorer.stored(passage),
        )
        self._change(key, held, post, passage)
        self._erasures.pop(key, None)
        return "scored"

    def _delete(self, key: Key, held: Post | None, version: int | None, created: int | None = None) -> None:
        """The marker keeps the post's time, by which an undated edit of a forgotten post is known."""
        created = created or (held.created if held else None)
        self._change(key, held, Post(FOREVER if version is None else version, deleted=True, created=created))
        if not (held and held.deleted):
            erasure_id = signal_id("erasure", key.thread_id, Span(key.name, None))
            self._erasures[key] = Signal(id=erasure_id, type="erasure", thread_id=key.thread_id, post_id=key.name)

    def _change(self, key: Key, held: Post | None, post: Post, passage: Passage | None = None) -> None:
        """Store a new version, and put under review all that rested on the old one or may rest on the new."""
        _, thread_id, post_id = key
        if held:
            post = replace(post, published=held.published, credits=held.credits)
        self._entries.put(key, post, passage)
        seen = [version for version in (held, post) if version and version.body]
        for version in seen:
            self._publisher.review_author(thread_id, version.author)
            self._review(thread_id, [post_id, *self._contexts.resting_on(thread_id, version)])
        if seen:
            # A reply to a reply reads only who wrote this post, which an edit seldom changes.
            self._review_replies(thread_id, post_id, deep=len(seen) == 1 or seen[0].author != seen[1].author)

    def _review_replies(self, thread_id: str, post_id: str, deep: bool) -> None:
        if self._store.replies(thread_id, post_id, "", 1):
            chore = Chore("replies", thread_id, post_id, deep=deep)
            self._store.put(Key("chore", "", f"{digest(chore):x}"), chore)

    def _review(self, thread_id: str, post_ids: Iterable[str]) -> None:
        for post_id in post_ids:
            self._publisher.review_post(thread_id, post_id)

    def _forget(self, event: Event, now: float) -> Outcome:
        author = event.author or ""
        until = microseconds(event.edited_at or event.created_at)
        marker = Forgotten(int(now * 1e6) if until is None else until)
        key = Key("forgotten", "", hashed(author))
        held = self._store.get(key, Forgotten)
        if held and held.until >= marker.until:
            return "duplicate"
        self._store.put(key, marker)
        self._store.put(Key("chore", "", hashed(author)), Chore("forget", "", author, asked=now))
        erasure_id, time = signal_id("erasure", None, name=author), moment(marker.until)
        self._erasures[key] = Signal(id=erasure_id, type="erasure", thread_id=None, author=author, time=time)
        return "forgotten"

    def _is_forgotten(self, author: str | None, created: int | None) -> bool:
        """A post with no time is forgotten if it was held when the `forget` came."""
        if author is None:
            return False
        if created is None:
            return Key("chore", "", hashed(author)) in self._store.chores
        marker = self._store.get(Key("forgotten", "", hashed(author)), Forgotten)
        return marker is not None and created <= marker.until

    def _work(self, key: Key, most: int) -> int:
        """Do part of a chore, and return the number of posts taken on."""
        chore = self._store.chores[key]
        if chore.job == "replies":
            replies = self._store.replies(chore.thread_id, chore.subject, chore.after, most)
            self._review(chore.thread_id, replies)
            self._store.put(key, replace(chore, after=replies[-1]) if len(replies) == most else None)
            for reply in replies if chore.deep else ():
                self._review_replies(chore.thread_id, reply, deep=False)
            return len(replies)
        marker = self._store.get(Key("forgotten", "", key.name), Forgotten)
        posts = self._store.posts_by(chore.subject, marker.until, most) if marker else []
        for post_key in posts:
            # Others' signals are published again, and must not outlive the thread.
            self._touch(post_key.thread_id, chore.asked)
            held = self._store.get(post_key, Post)
            self._delete(post_key, held, held.version if held else None)
        self._store.put(key, chore if len(posts) == most else None)
        return len(posts)

    def _touch(self, thread_id: str, now: float) -> None:
        key = Key("thread", thread_id)
        thread = self._store.get(key, Thread) or Thread(None)
        if thread.seen is None or thread.seen < now:
            self._store.put(key, replace(thread, seen=now + self._engine.clock_step))

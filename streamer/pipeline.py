"""Events in, signals out. Knows no Kafka and reads no clock: a driver hands it a store and the time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from streamer.events import Event
from streamer.scoring.scorer import Scorer
from streamer.signals import Signal
from streamer.text.language import is_english
from streamer.text.markup import parse
from streamer.threads import versions
from streamer.threads.context import Contexts
from streamer.threads.entries import Entries, Recent
from streamer.threads.expiry import Expiry
from streamer.threads.findings import Entailer
from streamer.threads.forgetting import Forgetting
from streamer.threads.publishing import Publisher
from streamer.threads.records import Key, Post, digest, microseconds
from streamer.threads.revisions import Revisions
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
    Pipelines of one engine can share calls to the models: `take` on each, `read` and `relate` on all, `settle` on each.

    After any exception, close the pipeline and discard the store's uncommitted writes.
    """

    def __init__(self, engine: Engine, store: Store, recent: Recent | None = None) -> None:
        self._engine, self._store = engine, store
        self._entries = Entries(store, engine.scorer, shared=recent)
        contexts = Contexts(store, self._entries, engine.window)
        self._publisher = Publisher(store, self._entries, contexts, engine.scorer, engine.entailer)
        self._revisions = Revisions(store, self._entries, contexts, self._publisher)
        self._expiry = Expiry(store, self._entries, engine.clock_step)
        self._forgetting = Forgetting(store, self._revisions, self._publisher, self._expiry)

    @property
    def busy(self) -> bool:
        """Chores remain: call `settle` again, with or without new events."""
        return bool(self._store.chores)

    def apply_all(self, events: Iterable[Event], now: float) -> list[Outcome]:
        """`now` is in Unix seconds. It dates a `forget` that has no time, and puts off the threads' expiry."""
        outcomes = self.take(events, now)
        Pipeline.read([self])
        return outcomes

    def apply(self, event: Event, now: float) -> Outcome:
        return self.apply_all([event], now)[0]

    def take(self, events: Iterable[Event], now: float) -> list[Outcome]:
        """The half of `apply_all` that runs no model."""
        return [self._take(event, now) for event in events]

    @staticmethod
    def read(several: "Sequence[Pipeline]") -> None:
        """The other half."""
        Entries.read_new([pipeline._entries for pipeline in several])

    @staticmethod
    def relate(several: "Sequence[Pipeline]") -> None:
        """Do the models' part of the `settle` that comes next. Not where a chore may yet delete or review a post."""
        Publisher.relate([pipeline._publisher for pipeline in several if not pipeline.busy])

    def settle(self, among: int = 1) -> list[Signal]:
        """Take a step of the chores, shared among so many pipelines, and return what has changed for subscribers."""
        left = max(STEP // among, 1)
        while left > 0 and self._store.chores:
            key, chore = next(iter(self._store.chores.items()))
            worker = self._forgetting if chore.job == "forget" else self._revisions
            left -= max(worker.work(key, left), 1)
        return self._publisher.flush()

    def expire(self, quiet_since: float) -> int:
        """Remove some records of threads with no event since then; returns how many. Call it between batches."""
        return self._expiry.work(quiet_since, STEP)

    def close(self) -> None:
        """Take its posts out of the cache that it shares."""
        self._entries.close()

    def _take(self, event: Event, now: float) -> Outcome:
        if event.action == "forget":
            return "forgotten" if self._forgetting.begin(event, now) else "duplicate"
        self._expiry.put_off(event.thread_id, now)
        if event.action == "post" and event.author and event.created_at is None:
            # With no time, arrival order alone says that this post came after a `forget`.
            self._forgetting.finish(event.author, STEP)
        key, version = Key("post", event.thread_id, event.post_id), versions.version(event)
        held = self._store.get(key, Post)
        if held and held.body and self._forgetting.covers(held.author, held.created):
            # The chore has not reached this post yet, and what comes next must not depend on that.
            self._revisions.delete(key, held, held.version)
            held = self._store.get(key, Post)
        content = digest(event)
        if held and held.content == content:
            return "duplicate"
        if not versions.supersedes(version, held):
            return "superseded"
        if event.action == "delete":
            self._revisions.delete(key, held, version)
            return "deleted"
        created = versions.created(event, held)
        if created is not None and self._forgetting.covers(event.author, created):
            self._revisions.delete(key, held, version, created)
            return "forgotten"
        outcome, post = self._post(event, held, version, content)
        self._revisions.change(key, held, post)
        return outcome

    def _post(self, event: Event, held: Post | None, version: int | None, content: int) -> tuple[Outcome, Post]:
        if event.author and self._engine.ignores(event.author):
            return "ignored_author", Post(version, content=content)
        body = parse(event)
        if not is_english(body):
            return "not_english", Post(version, content=content)
        created = microseconds(event.created_at)
        if created is not None:
            place = versions.dated_place(created, event.post_id)
        elif held and held.body:
            place, created = held.place, held.created
        else:
            place = versions.arrival_place(self._store.last_place(event.thread_id), event.post_id)
        return "scored", Post(
            version,
            content=content,
            place=place,
            parent_id=event.parent_id,
            author=event.author,
            created=created,
            community=event.community,
            url=event.url,
            body=body,
        )

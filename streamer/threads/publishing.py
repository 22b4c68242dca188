"""Compares what is true now with what subscribers hold, and says only the difference."""

from collections.abc import Iterator

from msgspec.structs import replace

from streamer.scoring.scorer import Scorer
from streamer.signals import Signal, signal_id
from streamer.threads import influence
from streamer.threads.context import Contexts
from streamer.threads.entries import Entries
from streamer.threads.findings import Entailer, find
from streamer.threads.records import Key, Post, Standing, Thread, digest, hashed
from streamer.threads.store import END, Store


class Publisher:
    def __init__(
        self, store: Store, entries: Entries, contexts: Contexts, scorer: Scorer, entailer: Entailer | None
    ) -> None:
        self._store, self._entries, self._contexts = store, entries, contexts
        self._scorer, self._entailer = scorer, entailer
        self._posts: dict[Key, None] = {}
        self._authors: dict[tuple[str, str], None] = {}

    def review_post(self, thread_id: str, post_id: str) -> None:
        self._posts[Key("post", thread_id, post_id)] = None

    def review_author(self, thread_id: str, author: str | None) -> None:
        if author is not None:
            self._authors[thread_id, author] = None

    def flush(self) -> list[Signal]:
        """The changes to every post and author under review."""
        signals = [signal for key in self._posts for signal in self._post(key)]
        signals += [signal for thread_id, author in self._authors for signal in self._author(thread_id, author)]
        self._posts.clear()
        self._authors.clear()
        return signals

    def _post(self, key: Key) -> Iterator[Signal]:
        _, thread_id, post_id = key
        post = self._store.get(key, Post)
        if post is None:
            return
        signals, credits, reading = [], [], post.reading
        if entry := self._entries.get(thread_id, post_id):
            context = self._contexts.of(entry)
            findings = find(context, self._scorer, self._entailer)
            signals, credits = findings.signals, influence.credits(context, findings)
            if reading and reading.model != self._scorer.model:
                reading = self._scorer.stored(entry.passage)
                entry.post = replace(entry.post, reading=reading)
        published = {signal.id: (signal.type, digest(signal)) for signal in signals}
        for held, (kind, _) in post.published.items():
            if held not in published:
                yield Signal(id=held, type=kind, thread_id=thread_id, post_id=post_id, retracted=True)
        yield from (signal for signal in signals if post.published.get(signal.id) != published[signal.id])
        for credit in sorted(set(post.credits).symmetric_difference(credits), key=lambda credit: credit.author):
            self.review_author(thread_id, credit.author)
        self._store.put(key, replace(post, reading=reading, published=published, credits=credits))

    def _author(self, thread_id: str, author: str) -> Iterator[Signal]:
        key = Key("standing", thread_id, hashed(author))
        held = self._store.get(key, Standing)
        latest = self._store.before(thread_id, END, 1, author)
        post = self._store.get(Key("post", thread_id, latest[0]), Post) if latest else None
        if post is None:
            if held:
                self._store.put(key, None)
                influence_id = signal_id("influence", thread_id, name=author)
                yield Signal(id=influence_id, type="influence", thread_id=thread_id, retracted=True)
            return
        thread = self._store.get(Key("thread", thread_id), Thread)
        if thread and thread.expired:
            # What the author earned before is gone, and a score from the rest would overwrite a true one.
            return
        weights = self._scorer.pack.influence
        signal = influence.standing(thread_id, author, post, self._store.ledger, weights, self._scorer.model)
        if (standing := Standing(digest(signal))) != held:
            self._store.put(key, standing)
            yield signal

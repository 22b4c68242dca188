"""Compares what is true now with what subscribers hold, and says only the difference."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from streamer.scoring.scorer import Scorer
from streamer.signals import Signal, signal_id
from streamer.threads import influence
from streamer.threads.context import Context, Contexts
from streamer.threads.entries import Entries
from streamer.threads.findings import Entailer, Findings, find
from streamer.threads.grouping import MOST_UNITS, groups
from streamer.threads.records import Credit, Key, Post, Standing, Thread, digest, hashed
from streamer.threads.store import END, Store


class _Reviewed(NamedTuple):
    publisher: "Publisher"
    key: Key
    context: Context | None
    """None if the post has gone."""


class Publisher:
    def __init__(
        self, store: Store, entries: Entries, contexts: Contexts, scorer: Scorer, entailer: Entailer | None
    ) -> None:
        self._store, self._entries, self._contexts = store, entries, contexts
        self._scorer, self._entailer = scorer, entailer
        self._erasures: dict[Key, Signal] = {}
        self._posts: dict[Key, None] = {}
        self._changes: list[Signal] = []
        self._authors: dict[tuple[str, str], None] = {}

    def erase(self, key: Key, erasure: Signal) -> None:
        self._erasures[key] = erasure

    def cancel_erasure(self, key: Key) -> None:
        """The post has come back before subscribers heard that it went."""
        self._erasures.pop(key, None)

    def review_post(self, thread_id: str, post_id: str) -> None:
        self._posts[Key("post", thread_id, post_id)] = None

    def review_author(self, thread_id: str, author: str | None) -> None:
        if author is not None:
            self._authors[thread_id, author] = None

    def flush(self) -> list[Signal]:
        """The changes to every post and author under review."""
        Publisher.relate([self])
        # Erasures go first, because a subscriber purges what came before them.
        signals = [*self._erasures.values(), *self._changes]
        signals += [signal for thread_id, author in self._authors for signal in self._author(thread_id, author)]
        self._erasures, self._changes, self._authors = {}, [], {}
        return signals

    @staticmethod
    def relate(several: "Sequence[Publisher]") -> None:
        """Work out the changes to the posts under review, for the next `flush`. They share a scorer and an entailer.

        Each phase runs over a whole group, while its code and its weights are in the CPU's caches.
        """
        reviewed = (each for publisher in several for each in publisher._reviewed())
        for group in groups(reviewed, _units, MOST_UNITS):
            scorer, entailer = several[0]._scorer, several[0]._entailer
            contexts = [each.context for each in group if each.context]
            borne = zip(contexts, scorer.bearings([context.wanted() for context in contexts]), strict=True)
            found = [find(context, bearing, scorer.model, entailer) for context, bearing in borne]
            results = zip(found, list(map(influence.credits, contexts, found)), strict=True)
            for publisher, key, context in group:
                findings, credits = next(results) if context else (None, [])
                publisher._changes += publisher._post(key, findings, credits)

    def _reviewed(self) -> Iterator[_Reviewed]:
        keys, self._posts = self._posts, {}
        for key in keys:
            entry = self._entries.get(key.thread_id, key.name)
            yield _Reviewed(self, key, self._contexts.of(entry) if entry else None)

    def _post(self, key: Key, findings: Findings | None, credits: list[Credit]) -> Iterator[Signal]:
        _, thread_id, post_id = key
        post = self._store.get(key, Post)
        if post is None:
            return
        signals, reading = findings.signals if findings else [], post.reading
        if findings and reading and reading.model != self._scorer.model:
            reading = self._scorer.stored(findings.entry.passage)
            findings.entry.post = replace(findings.entry.post, reading=reading)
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


def _units(reviewed: _Reviewed) -> int:
    """Of all that scoring the post holds in memory."""
    context = reviewed.context
    return sum(len(entry.passage) for entry in (context.entry, *context.window, *context.answered)) if context else 0

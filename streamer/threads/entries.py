"""Stored posts, ready to be scored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cachetools import LRUCache
from msgspec.structs import replace

from streamer.scoring.examples import Passage
from streamer.scoring.scorer import Scorer
from streamer.signals import Span
from streamer.text.body import Body
from streamer.threads.grouping import MOST_CHARACTERS, groups
from streamer.threads.records import Key, Post
from streamer.threads.store import Store

_CACHED_UNITS = 8_000


@dataclass(eq=False)
class Entry:
    thread_id: str
    post_id: str
    post: Post
    """As it was when the entry was loaded: the store may have a later `published` and `credits`."""
    passage: Passage
    _spans: dict[int, Span] = field(default_factory=dict)

    @property
    def author(self) -> str | None:
        return self.post.author

    @property
    def whole(self) -> Span:
        return Span(self.post_id, self.author)

    @cached_property
    def phrases(self) -> frozenset[int]:
        return frozenset().union(*self.passage.shingles)

    def span(self, number: int) -> Span:
        if number not in self._spans:
            unit = self.passage.units[number]
            block = self.passage.body.blocks[unit.block]
            start, end, text = block.start + unit.start, block.start + unit.end, block.text[unit.start : unit.end]
            self._spans[number] = Span(self.post_id, self.author, block.field, start, end, text)
        return self._spans[number]

    def shares_author(self, other: "Entry") -> bool:
        """Deleted and anonymous accounts are not one person."""
        return self.author is not None and self.author == other.author


class Recent(LRUCache[tuple[object, Key], Entry]):
    """The entries last used, with all that scoring them has worked out.

    A daemon's partitions share one, so that a busy thread gets the room that the others do not need.
    """

    def __init__(self, units: int = _CACHED_UNITS) -> None:
        super().__init__(units, lambda entry: len(entry.passage.units) + 2)


class Entries:
    """Keeps the last used in memory. What is not there is loaded and scores the same."""

    def __init__(
        self, store: Store, scorer: Scorer, cached_units: int = _CACHED_UNITS, shared: Recent | None = None
    ) -> None:
        self._store, self._scorer = store, scorer
        self._recent = Recent(cached_units) if shared is None else shared
        self._owner = object()
        """Another user of the cache may have left entries from writes that were rolled back."""
        self._unread: dict[Key, tuple[Post, Body]] = {}

    def get(self, thread_id: str, post_id: str) -> Entry | None:
        key = Key("post", thread_id, post_id)
        if entry := self._recent.get((self._owner, key)):
            return entry
        post = self._store.get(key, Post)
        if post is None or post.body is None or post.reading is None:
            return None
        return self._keep(key, post, self._scorer.restored(post.body, post.reading))

    def many(self, thread_id: str, post_ids: list[str]) -> list[Entry]:
        return [entry for post_id in post_ids if (entry := self.get(thread_id, post_id))]

    def put(self, key: Key, post: Post | None, passage: Passage | None = None) -> None:
        """A post that has a body and comes with no passage is no entry until `read_new`."""
        self._store.put(key, post)
        self._recent.pop((self._owner, key), None)
        self._unread.pop(key, None)
        if post is not None and passage is not None:
            self._keep(key, post, passage)
        elif post and post.body:
            self._unread[key] = post, post.body

    @staticmethod
    def read_new(several: "Sequence[Entries]") -> None:
        """They share a scorer. A version that has been replaced or deleted since it was put is never read."""
        unread = [(entries, key, *new) for entries in several for key, new in entries._unread.items()]
        for group in groups(unread, lambda new: new[-1].characters, MOST_CHARACTERS):
            scorer = several[0]._scorer
            passages = scorer.read_all([body for *_, body in group])
            for (entries, key, post, _), passage in zip(group, passages, strict=True):
                entries.put(key, replace(post, reading=scorer.stored(passage)), passage)

    def close(self) -> None:
        """No erasure would reach what stayed in a shared cache."""
        for key in [key for key in self._recent if key[0] is self._owner]:
            del self._recent[key]

    def _keep(self, key: Key, post: Post, passage: Passage) -> Entry:
        entry = self._recent[self._owner, key] = Entry(key.thread_id, key.name, post, passage)
        return entry

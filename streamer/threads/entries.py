"""Stored posts, ready to be scored."""

from dataclasses import dataclass, field

from cachetools import LRUCache

from streamer.scoring.examples import Passage
from streamer.scoring.scorer import Scorer
from streamer.signals import Span
from streamer.text.units import MAX_UNITS
from streamer.threads.records import Key, Post
from streamer.threads.store import Store

# Room for the largest post and little more: a daemon has one cache for each partition.
_CACHED_UNITS = MAX_UNITS + 10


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


class Entries:
    """Keeps the last used in memory. What is not there is loaded and scores the same."""

    def __init__(self, store: Store, scorer: Scorer, cached_units: int = _CACHED_UNITS) -> None:
        self._store, self._scorer = store, scorer
        self._cache: LRUCache[Key, Entry] = LRUCache(cached_units, lambda entry: len(entry.passage) + 2)

    def get(self, thread_id: str, post_id: str) -> Entry | None:
        key = Key("post", thread_id, post_id)
        if entry := self._cache.get(key):
            return entry
        post = self._store.get(key, Post)
        if post is None or post.body is None or post.reading is None:
            return None
        entry = self._cache[key] = Entry(thread_id, post_id, post, self._scorer.restored(post.body, post.reading))
        return entry

    def many(self, thread_id: str, post_ids: list[str]) -> list[Entry]:
        return [entry for post_id in post_ids if (entry := self.get(thread_id, post_id))]

    def put(self, key: Key, post: Post | None, passage: Passage | None = None) -> None:
        self._store.put(key, post)
        if post is None or passage is None:
            self._cache.pop(key, None)
        else:
            self._cache[key] = Entry(key.thread_id, key.name, post, passage)

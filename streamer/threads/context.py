"""The few other posts that a post's signals rest on, and in turn the few posts that rest on it.

A post's signals read what its neighbours say, never their signals, so a change spreads one step and stops.
"""

from dataclasses import dataclass
from itertools import islice

from streamer.scoring.bearings import Wanted
from streamer.scoring.examples import Reply
from streamer.scoring.quotations import quoted_units
from streamer.text.body import name_hash
from streamer.threads.entries import Entries, Entry
from streamer.threads.records import Post
from streamer.threads.store import Store

LOOK_BACK = 10
"""Quotations and mentions are matched among this many posts before."""
_MOST_ANSWERED = 3
_GUESSED = 2


@dataclass
class Context:
    entry: Entry
    window: list[Entry]
    """The author's entries before this one, nearest first."""
    answered: list[Entry]
    """Other authors' posts that this one answers, the likeliest first."""
    guessed: bool = False
    """Nothing says what it answers: those are merely the posts just before it."""
    continues: bool = False
    """Its parent is its own author's."""
    returning: bool = False
    """Its parent is an answer to its author; with no parent, its author has posted here before."""
    repeats_title: bool = False

    def reply(self, number: int) -> Reply:
        answered = self.answered[number]
        returning = self.returning and self.entry.post.parent_id in (None, answered.post_id)
        return Reply(self.entry.passage, answered.passage, returning)

    def wanted(self) -> Wanted:
        replies = [self.reply(number) for number in range(len(self.answered))]
        return Wanted(self.entry.passage, [earlier.passage for earlier in self.window], replies, self.guessed)


class Contexts:
    def __init__(self, store: Store, entries: Entries, window: int) -> None:
        self._store, self._entries, self._window = store, entries, window

    def of(self, entry: Entry) -> Context:
        thread_id, post, body = entry.thread_id, entry.post, entry.passage.body
        own = self._store.before(thread_id, post.place, self._window, post.author) if post.author else []
        context = Context(entry, self._entries.many(thread_id, own), [])
        linked = []
        if post.parent_id is not None:
            parent = self._entries.get(thread_id, post.parent_id)
            if parent is None or post.parent_id == entry.post_id:
                return context
            context.continues = entry.shares_author(parent)
            if post.author is not None and parent.post.parent_id is not None:
                grandparent = self._entries.get(thread_id, parent.post.parent_id)
                context.returning = grandparent is not None and entry.shares_author(grandparent)
            linked = [parent]
        before = self._store.before(thread_id, post.place, LOOK_BACK) if body.quotations or not linked else []
        linked += self._quoted(entry, linked, before)
        if post.parent_id is None:
            if before and entry.passage.title is not None:
                context.repeats_title = (
                    entry.passage.title == self._entries.many(thread_id, before[:1])[0].passage.title
                )
            linked = linked or self._mentioned(entry, before)
            context.guessed, context.returning = not linked, bool(context.window)
        found = linked or (self._entries.get(thread_id, post_id) for post_id in before)
        others = (other for other in found if other and other.passage.units and not entry.shares_author(other))
        context.answered = list(islice(others, _GUESSED if context.guessed else _MOST_ANSWERED))
        return context

    def resting_on(self, thread_id: str, post: Post) -> list[str]:
        """Ids of the posts whose context may hold this one, two levels of replies aside: those can be any number."""
        later = self._store.after(thread_id, post.place, LOOK_BACK)
        if len(later) < LOOK_BACK or not post.author:
            return later
        return self._store.after(thread_id, post.place, self._window, post.author) + later

    def _quoted(self, entry: Entry, known: list[Entry], before: list[str]) -> list[Entry]:
        unmatched = {quotation.before for quotation in entry.passage.body.quotations}
        for other in known:
            unmatched -= quoted_units(entry.passage, other.passage).keys()
        found = []
        for post_id in before:
            if not unmatched:
                break
            if post_id != entry.post.parent_id and (near := self._entries.get(entry.thread_id, post_id)):
                matched = unmatched & quoted_units(entry.passage, near.passage).keys()
                found += [near] if matched else []
                unmatched -= matched
        return found

    def _mentioned(self, entry: Entry, before: list[str]) -> list[Entry]:
        mentions = dict.fromkeys(entry.passage.body.mentions)
        posts = self._entries.many(entry.thread_id, before) if mentions else []
        latest = {name_hash(other.author): other for other in reversed(posts) if other.author}
        return [latest[name] for name in mentions if name in latest]

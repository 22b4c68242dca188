"""Labelled threads as the heads see them: each post split, encoded and put in the context that serving gives it."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field

from tqdm import tqdm

from streamer.scoring.scorer import Scorer
from streamer.text.markup import parse
from streamer.threads import versions
from streamer.threads.context import Context, Contexts
from streamer.threads.entries import Entries, Entry
from streamer.threads.records import Key, Post
from streamer.threads.store import Store
from streamer.training.labels import Label, LabelledThread


@dataclass
class Prepared:
    """One post that has units, with the labels that start in it."""

    thread: LabelledThread
    context: Context
    labels: list[Label] = field(default_factory=list)

    @property
    def entry(self) -> Entry:
        return self.context.entry


def prepare(threads: Iterable[LabelledThread], scorer: Scorer, window: int = 3) -> list[Prepared]:
    posts = []
    with closing(Store(":memory:")) as store:
        entries = Entries(store, scorer, cached_units=2**62)
        contexts = Contexts(store, entries, window)
        for number, thread in enumerate(tqdm(threads, "Reading", unit=" threads", leave=False, disable=None)):
            place = None
            for event, passage in zip(thread.events, scorer.passages(list(map(parse, thread.events))), strict=True):
                body, place = passage.body, versions.arrival_place(place, event.post_id)
                post = Post(None, place=place, parent_id=event.parent_id, author=event.author, body=body)
                entries.put(Key("post", str(number), event.post_id), post, passage)
            labels = defaultdict(list)
            for label in thread.labels:
                labels[label.span.post_id].append(label)
            for entry in entries.many(str(number), [event.post_id for event in thread.events]):
                if entry.passage.units:
                    posts.append(Prepared(thread, contexts.of(entry), labels[entry.post_id]))
    return posts

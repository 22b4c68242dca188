"""Arranges the rows of the table as threads, posts and statements, for the page and the terminal alike."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from streamer.signals import Signal, Span


@dataclass
class Statement:
    """A sentence or clause. One that is attacked or given a reason need not be a published claim."""

    span: Span
    claim: Signal | None = None
    links: list[Signal] = field(default_factory=list)
    """Its reasons, then support, then attacks, each strongest first."""


@dataclass
class Post:
    """Known from its own signals or, with no time and no url, only as the target of others'."""

    post_id: str
    author: str | None
    time: datetime | None = None
    url: str | None = None
    signals: list[Signal] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)

    def of_type(self, kind: str) -> list[Signal]:
        return [signal for signal in self.signals if signal.type == kind]


@dataclass
class Thread:
    thread_id: str
    community: str | None
    posts: list[Post]
    influences: list[Signal]
    """Highest first."""

    @property
    def title(self) -> str | None:
        """Signals hold a title only where it is a claim or a target."""
        spans = (statement.span for post in self.posts for statement in post.statements)
        return next((span.text for span in spans if span.field == "title"), None)

    def of_type(self, kind: str) -> list[Signal]:
        return [signal for post in self.posts for signal in post.of_type(kind)]


def role(signal: Signal) -> str:
    """What a signal is to a reader, to whom an attack and a support are different things."""
    return (signal.label or signal.type) if signal.type == "relation" else signal.type


def outline(rows: Iterable[Signal]) -> list[Thread]:
    grouped: dict[str, list[Signal]] = defaultdict(list)
    for row in rows:
        if row.thread_id is not None and row.type != "erasure":
            grouped[row.thread_id].append(row)
    return [_thread(thread_id, signals) for thread_id, signals in grouped.items()]


def _thread(thread_id: str, signals: list[Signal]) -> Thread:
    posts: dict[str, Post] = {}
    statements: dict[Span, Statement] = {}
    answered: dict[str, datetime] = {}
    for signal in signals:
        if signal.post_id is None:
            continue
        if target := signal.target:
            posts.setdefault(target.post_id, Post(target.post_id, target.author))
            if signal.time:
                answered[target.post_id] = min(signal.time, answered.get(target.post_id, signal.time))
        post = posts.setdefault(signal.post_id, Post(signal.post_id, signal.author))
        post.time, post.url = signal.time, signal.url
        post.signals.append(signal)
        if signal.type == "claim" and signal.span:
            statements.setdefault(signal.span, Statement(signal.span)).claim = signal
        elif signal.type in ("justification", "relation") and signal.span and target:
            statements.setdefault(target, Statement(target)).links.append(signal)
    for span in sorted(statements, key=lambda span: (span.field != "title", span.start or 0)):
        statements[span].links.sort(key=lambda link: (link.type, link.label == "attack", -(link.score or 0)))
        posts.setdefault(span.post_id, Post(span.post_id, span.author)).statements.append(statements[span])

    def place(post: Post) -> tuple[datetime, bool]:
        """A post with no signal of its own has no time, and stands just before the first answer to it."""
        time = post.time or answered.get(post.post_id) or datetime.max
        return time.replace(tzinfo=time.tzinfo or UTC), post.time is not None

    influences = [signal for signal in signals if signal.type == "influence"]
    return Thread(
        thread_id,
        next((signal.community for signal in signals if signal.community), None),
        sorted(posts.values(), key=place),
        sorted(influences, key=lambda signal: (-(signal.score or 0), signal.author or "")),
    )

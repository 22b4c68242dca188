"""A thread as the page's script reads it: arrays that point at each other by position, so each text is held once."""

from typing import Any

from streamer.report.outline import Thread, role
from streamer.signals import Signal, Span

_TITLE = 200


def summary(thread: Thread) -> dict[str, Any]:
    """Enough to list and rank the thread at any least score, without unpacking it."""
    replies = [signal for signal in thread.of_type("stance") if _answers_another(signal)]
    times = [post.time for post in thread.posts if post.time]
    first_claim = next((signal.span.text for signal in thread.of_type("claim") if signal.span), None)
    title = thread.title or first_claim or thread.thread_id
    return {
        "id": thread.thread_id,
        "title": title if len(title) <= _TITLE else title[:_TITLE] + "…",
        "community": thread.community,
        "last": times[-1] if times else None,
        "replies": len(replies),
        "disagreements": [signal.score or 0 for signal in replies if _disagrees(signal)],
        "concessions": [signal.score or 0 for signal in thread.of_type("concession")],
    }


def _answers_another(signal: Signal) -> bool:
    if signal.type != "stance" or signal.target is None:
        return False
    return signal.author is None or signal.author != signal.target.author


def _disagrees(signal: Signal) -> bool:
    return signal.label == "disagree" and _answers_another(signal)


def packed(thread: Thread) -> dict[str, Any]:
    """`unpack` in assets/data.js names the columns."""
    posts = {post.post_id: number for number, post in enumerate(thread.posts)}
    signals = [signal for post in thread.posts for signal in post.signals]
    numbers = {signal.id: number for number, signal in enumerate(signals)}
    spans: dict[Span, int] = {}

    def span(end: Span | None) -> int | None:
        return spans.setdefault(end, len(spans)) if end and end.post_id in posts else None

    def evidence(signal: Signal) -> list[int]:
        return [numbers[key] for key in signal.evidence or () if key in numbers]

    rows = [
        [
            role(signal),
            signal.score or 0,
            posts[signal.post_id or ""],
            span(signal.span),
            span(signal.target),
            int(_disagrees(signal)),
            *([] if signal.type in ("claim", "justification", "relation") else [signal.label, evidence(signal)]),
            *([signal.hypothesis] if signal.type == "entailment" else []),
        ]
        for signal in signals
    ]
    statements = [
        [span(each.span), numbers[each.claim.id] if each.claim else None, [numbers[link.id] for link in each.links]]
        for post in thread.posts
        for each in post.statements
    ]
    return {
        "posts": [[post.post_id, post.author, post.time, post.url] for post in thread.posts],
        "spans": [[posts[end.post_id], end.text, end.start] for end in spans],
        "signals": rows,
        "statements": statements,
        "influences": [[each.author, each.score or 0, each.parts or {}, evidence(each)] for each in thread.influences],
    }

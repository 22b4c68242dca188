"""Change My View with claims, premises and relations (Hidey et al. 2017, v2.0)."""

import html
import re
from pathlib import Path
from typing import NamedTuple

from streamer.events import Event
from streamer.signals import Field, Span
from streamer.training.labels import Label, LabelledThread, Task

# Five files are not well-formed XML, so the tags are scanned and not parsed.
_POST = re.compile(r"<(OP|reply)\b([^>]*)>(.*?)</\1>", re.DOTALL)
_TAG = re.compile(r"(</?(?:claim|premise)\b[^>]*>)")
_ATTRIBUTE = re.compile(r'(\w+)\s*=\s*"([^"]*)"')
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_SINGLE_BREAK = re.compile(r"(?<=[^\n])\n(?=[^\n])(?!&gt;)")


class _Tagged(NamedTuple):
    kind: str
    attributes: dict[str, str]
    span: Span


def read(corpora: Path) -> list[LabelledThread]:
    """One labelled thread for each file: an opening post and one chain of replies."""
    return [_thread(path) for path in sorted((corpora / "cmv-modes").glob("*/*.xml"))]


def _thread(path: Path) -> LabelledThread:
    source = _COMMENT.sub("", path.read_text(encoding="utf-8"))
    group = re.findall(r'<thread ID="([^"]+)"', source)[0]
    title = _untagged(re.findall(r"<title>(.*?)</title>", source, re.DOTALL)[0], "", None, "title")[0]
    events: list[Event] = []
    tagged: list[_Tagged] = []
    for number, (_, attributes, content) in enumerate(_POST.findall(source)):
        author = dict(_ATTRIBUTE.findall(attributes)).get("author")
        text, spans = _untagged(_joined(content), str(number), author, "text")
        tagged += spans
        events.append(
            Event(
                thread_id=f"{group}/{path.parent.name}/{path.stem}",
                post_id=str(number),
                parent_id=str(number - 1) if number else None,
                author=author,
                title=None if number else title,
                text=text,
            )
        )
    title_span = Span("0", events[0].author, "title", 0, len(title), title)
    return LabelledThread(group, events, _labels([_Tagged("claim", {"id": "title"}, title_span), *tagged]))


def _joined(content: str) -> str:
    """The files put one sentence on each line, which real posts do not."""
    return _SINGLE_BREAK.sub(" ", re.sub(r"[ \t]*\n[ \t]*", "\n", content).strip())


def _untagged(content: str, post_id: str, author: str | None, field: Field) -> tuple[str, list[_Tagged]]:
    text = ""
    opened: list[tuple[str, int]] = []
    found = []
    for number, piece in enumerate(_TAG.split(content)):
        if number % 2 == 0:
            text += html.unescape(piece)
        elif not piece.startswith("</"):
            opened.append((piece, len(text)))
        elif opened:
            tag, start = opened.pop()
            words = text[start:].strip()
            start = len(text) - len(text[start:].lstrip())
            span = Span(post_id, author, field, start, start + len(words), words)
            found.append(
                _Tagged("claim" if tag.startswith("<claim") else "premise", dict(_ATTRIBUTE.findall(tag)), span)
            )
    return text, found


def _labels(tagged: list[_Tagged]) -> list[Label]:
    labels = [Label("claim", item.span) for item in tagged if item.kind == "claim"]
    for number, item in enumerate(tagged):
        for ref in item.attributes.get("ref", "").split("_"):
            # Some files use an id twice; the nearer span is the one meant.
            named = [at for at, other in enumerate(tagged) if other.attributes.get("id") == ref and at != number]
            if named:
                target = tagged[min(named, key=lambda at: abs(at - number))].span
                if task := _task(item.attributes.get("rel", ""), item.span.author == target.author):
                    labels.append(Label(task, item.span, target))
    return labels


def _task(relation: str, same_author: bool) -> Task | None:
    if any(kind in relation for kind in ("rebuttal", "undercutter", "attack", "disagreement")):
        return "attack"
    if same_author:
        return "justification" if relation == "support" else None
    return "support" if relation == "support" or "agreement" in relation else None

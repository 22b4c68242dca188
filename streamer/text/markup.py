"""Finds the author's own words in Markdown or plain text."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from streamer.events import Event
from streamer.text import paragraphs
from streamer.text.asides import asides, masked
from streamer.text.body import MAX_QUOTATIONS, Block, Body, Quotation, name_hash, quotation
from streamer.text.inline import opaque, readable

__all__ = ["parse", "readable"]

_MOST_MENTIONS = 20
_LONGEST_SIGNATURE = 400
_MENTION = re.compile(r"(?<![\w/])(?:@|/?u/)(\w[\w-]*(?:\.\w[\w-]*)*)")
# A bare "--" or a row of underscores also parts a post's sections, so those count only with a few lines right below.
_SIGNATURE = re.compile(
    r"^(?:-- \r?\n(?!.*```)(?s:.*)|(?:--|_{10,})[ \t]*\r?\n(?:[^\n`]+\n?){1,4}+\s*"
    r"|(?:Sent from my|Sent via|Get Outlook for) [^\n.!?]{1,50}\.?\s*)\Z",
    re.MULTILINE,
)
_ATTRIBUTION = re.compile(
    r"(?:On .{5,80}\d(?: ?[AP]M)?,? (?P<dated>[^<\n]{1,60}?)(?: ?<[^>]{1,100}>)?\s+wrote:"
    r"|(?P<named>\S{1,60}(?: \S{1,30}){0,2}?) (?:wrote|said):|(?:Quote: )?Originally Posted by (?P<posted>.{1,60}))\s*"
)
_QUOTED_LINE = re.compile(r"([> \t]*)([^\r\n]*)(?:\r\n?|\n|$)")


class _Quote(NamedTuple):
    text: str
    author: str = ""


def parse(event: Event) -> Body:
    blocks: list[Block] = []
    quotations: list[Quotation] = []
    names: list[str] = []
    # Feeds repeat the thread's title on replies, where it is not the replier's claim.
    if event.title and event.parent_id is None and not event.title.lower().startswith("re:"):
        blocks.append(Block("title", 0, event.title))
        names += _mentioned(event.title)
    for part in _parts(event):
        if isinstance(part, Block):
            blocks.append(part)
            names += _mentioned(part.text)
            continue
        # "Ada wrote:" above a quotation names its author, and claims nothing.
        lead = _attributed(blocks[-1].text) if blocks and blocks[-1].field == "text" else ""
        if lead and not (quotations and quotations[-1].before == len(blocks)):
            blocks.pop()
            names.append(lead)
        if len(quotations) < MAX_QUOTATIONS:
            author, quoted = _outermost(part.text)
            names += filter(None, [part.author or author])
            quotations += [quotation(readable(words), len(blocks)) for words in quoted[:MAX_QUOTATIONS]]
    return Body(blocks, quotations[:MAX_QUOTATIONS], [name_hash(name) for name in names[:_MOST_MENTIONS]])


def _parts(event: Event) -> Iterator[Block | _Quote]:
    text = event.text
    found = deque(asides(text) if event.markup == "markdown" else ())
    visible = masked(text, list(found)) if found else text
    if signature := _SIGNATURE.search(visible, max(len(visible) - _LONGEST_SIGNATURE, 1)):
        visible = visible[: signature.start()]
    for start, end, quoted in (paragraphs.plain if event.markup == "plain" else paragraphs.markdown)(visible):
        while found and found[0].start < (start if quoted else end):
            aside = found.popleft()
            yield from _own(text, start, aside.start)
            if aside.quoted:
                yield _Quote(aside.quoted, aside.author)
            start = max(start, aside.end)
        if quoted:
            yield _Quote(visible[start:end])
        else:
            yield from _own(text, start, end)
    yield from (_Quote(aside.quoted, aside.author) for aside in found if aside.quoted)


def _own(text: str, start: int, end: int) -> Iterator[Block]:
    if piece := text[start:end].lstrip():
        yield Block("text", end - len(piece), piece.rstrip())


def _outermost(quote: str) -> tuple[str, list[str]]:
    """A quotation's named author, and the paragraphs of its outermost level that has any words."""
    lines, depth = [], 0
    for marks, words in _QUOTED_LINE.findall(quote):
        depth = marks.count(">") or (depth if words else 0)
        lines.append((depth, words))
    least = min((depth for depth, words in lines if words), default=0)
    runs = groupby(lines, key=lambda line: line[0] == least and bool(line[1]))
    found = [[words for _, words in run] for wanted, run in runs if wanted]
    if author := _attributed(found[0][0]) if found else "":
        del found[0][0]
    return author, ["\n".join(run) for run in found if run]


def _attributed(line: str) -> str:
    found = _ATTRIBUTION.fullmatch(readable(line)) if len(line) < _LONGEST_SIGNATURE else None
    return (found["dated"] or found["named"] or found["posted"]).strip().removeprefix("@") if found else ""


def _mentioned(text: str) -> list[str]:
    return _MENTION.findall(opaque(text, " ")) if "@" in text or "u/" in text else []

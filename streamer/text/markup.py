"""Finds the author's own words in Markdown or plain text."""

import re

from markdown_it import MarkdownIt

from streamer.events import Event
from streamer.text.body import MAX_QUOTATIONS, Block, Body, Quotation, name_hash, quotation

_BLOCKS = MarkdownIt("commonmark", {"html": False}).disable(["inline", "text_join"])
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_MARKER = re.compile(r"\s*(?:(?:[-+*]|\d{1,9}[.)]|#{1,6})\s+)*")
_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_MENTION = re.compile(r"(?<![\w/])(?:@|/?u/)(\w[\w-]*)")


def parse(event: Event) -> Body:
    blocks: list[Block] = []
    quotations: list[Quotation] = []
    # Feeds repeat the thread's title on replies, where it is not the replier's claim.
    if event.title and event.parent_id is None and not event.title.lower().startswith("re:"):
        blocks.append(Block("title", 0, event.title))
    text = event.text
    if event.markup == "plain":
        blocks += [Block("text", found.start(), found[0]) for found in _PARAGRAPH.finditer(text)]
    else:
        lines = [line.start() for line in _LINE.finditer(text)] + [len(text)]
        depth = 0
        for token in _BLOCKS.parse(text):
            if token.type.startswith("blockquote"):
                depth += token.nesting
            elif token.type == "inline" and token.map:
                start, end = lines[token.map[0]], lines[token.map[1]]
                if depth == 1:
                    quotations.append(quotation(readable(text[start:end]), len(blocks)))
                elif depth == 0 and (marker := _MARKER.match(text, start, end)):
                    blocks.append(Block("text", marker.end(), text[marker.end() : end].rstrip()))
    mentions = [name_hash(name) for block in blocks for name in _MENTION.findall(block.text)]
    return Body(blocks, quotations[:MAX_QUOTATIONS], mentions[:20])


_LINK = re.compile(r"\]\([^()\s]*(?:\([^()\s]*\)[^()\s]*)?\)|https?://\S+")
_CODE = re.compile(r"`+[^`]+`+")
_EMPHASIS = str.maketrans("’‘“”", "''\"\"", "*[]\\")


def readable(text: str) -> str:
    """The words of a unit as the models read them: no emphasis marks, inline code or link targets."""
    return _CODE.sub("code", _LINK.sub("", text)).translate(_EMPHASIS)

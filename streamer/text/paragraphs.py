"""The block structure of Markdown: which stretches are paragraphs, and which are quoted."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

_MOST_LEVELS = 100
_LINE_END = re.compile(r"\r\n?|\n")
_MARKER = re.compile(r"\s*(?:(?:[-+*•]|\d{1,9}[.)]|#{1,6})\s+)*+(?:\[[ xX]\]\s+)?")
_PARAGRAPH = re.compile(r"\S[^\r\n]*(?:(?:\r\n?+|\n)[^\S\r\n]*+\S[^\r\n]*)*")
# Most posts have no line that could open a block, and need no parser.
_OPENS_BLOCK = re.compile(r"(?:^|[\r\n])(?:[^\S\r\n]|[-+*•_=#>`~\[]|\d+[.)])")
# Reddit writes a spoiler as >!this!<.
_QUOTE_MARK = re.compile(r">(?!![^\n]*!<)")
_TAKES_NO_LAZY_LINE = re.compile(r"[>\s]*+(?:$|```|~~~|#{1,6}\s)")


class Paragraph(NamedTuple):
    start: int
    end: int
    quoted: bool = False
    """Then it is a whole blockquote, with its marks and all that is nested in it."""


def plain(text: str) -> Iterator[Paragraph]:
    return (Paragraph(*found.span()) for found in _PARAGRAPH.finditer(text))


def markdown(text: str) -> Iterator[Paragraph]:
    """Paragraphs, headings, list items and blockquotes. Code, rules and link definitions are left out."""
    if not _OPENS_BLOCK.search(text):
        yield from plain(text)
        return
    lines = [0, *(found.end() for found in _LINE_END.finditer(text)), len(text)]
    for token in _PARSER.parse(text):
        if token.type in ("inline", "quotation") and token.map:
            start, end = lines[token.map[0]], lines[token.map[1]]
            if marker := _MARKER.match(text, start, end):
                yield Paragraph(marker.end(), end, token.type == "quotation")


def _quotation(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Stands in for the library's rule, which parses the inside: that recurses, and is quadratic in lazy lines."""

    def begin(line: int) -> int:
        return state.bMarks[line] + state.tShift[line]

    if state.is_code_block(first) or not _QUOTE_MARK.match(state.src, begin(first), state.eMarks[first]):
        return False
    if silent:
        return True
    enders = state.md.block.ruler.getRules("blockquote")
    line, lazy = first, False
    while line < limit and not state.isEmpty(line):
        if state.src[begin(line)] == ">":
            lazy = not _TAKES_NO_LAZY_LINE.match(state.src, begin(line), state.eMarks[line])
        elif not lazy or any(rule(state, line, limit, True) for rule in enders):
            break
        line += 1
    state.push("quotation", "", 0).map = [first, line]
    state.line = line
    return True


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": _MOST_LEVELS}).disable(["inline", "text_join"])
    parser.block.ruler.at("blockquote", _quotation, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    return parser


_PARSER = _parser()

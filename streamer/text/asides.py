"""Stretches of a Markdown post that are set apart by tags: [quote], <blockquote>, [code], <pre>, comments."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

# Code comes first, so that a tag inside it is passed over.
_TOKEN = re.compile(
    r"^[ \t]*+(?P<fence>`{3,}+(?!.*`)|~{3,}+)|(?<!`)`{1,2}+[^`\n]++`{1,2}"
    r"|(?<!\\)(?:\[(?P<square>/?(?:quote|code))(?P<options>[= ][^\[\]\n]{0,300}+)?\](?!\()"
    r"|<(?P<angle>/?(?:blockquote|pre|code|summary))(?:\s[^<>]{0,300}+)?>|(?P<comment><!--))|(?P<uncomment>-->)",
    re.IGNORECASE | re.MULTILINE,
)
_SIGN = re.compile(r"\[quote|\[code|<blockquote|<pre|<code|<summary|<!--", re.IGNORECASE)
_AUTHOR = re.compile(r"""username:\s*([^,"]+)|^=\s*["'“]?([^,;"”]+)""")
_BLANK_LINE = re.compile(r"(?<=\S)[^\S\n]*+\n[^\S\n]*+\n")
_QUOTES = ("quote", "blockquote")


class Aside(NamedTuple):
    start: int
    end: int
    quoted: str
    """The words quoted, less those of quotations inside them. Empty for code and comments."""
    author: str


def asides(text: str) -> Iterator[Aside]:
    """The outermost ones. A tag that is never closed takes its paragraph if it starts a line, and is else only text."""
    tags = list(_tags(text)) if _SIGN.search(text) else []
    closers = _closers([name for name, _ in tags])
    done = 0
    for number, (name, token) in enumerate(tags):
        start = token.start()
        if start < done:
            continue
        if number in closers:
            done = tags[closers[number]][1].end()
            words = _outermost_words(text, tags[number : closers[number] + 1])
        elif name in _QUOTES and (start == done or text[start - 1] in "\r\n"):
            limit = tags[number + 1][1].start() if number + 1 < len(tags) else len(text)
            done = blank.start() if (blank := _BLANK_LINE.search(text, token.end(), limit)) else limit
            words = text[token.end() : done]
        else:
            continue
        named = _AUTHOR.findall(token["options"] or "")
        yield Aside(start, done, words if name in _QUOTES else "", "".join(named[-1]).strip("' ") if named else "")


def masked(text: str, found: list[Aside]) -> str:
    """Of the same length, with each aside a blank line if it starts one, and else a word."""
    pieces, done = [], 0
    for start, end, _, _ in found:
        blank = start in (0, done) or text[start - 1] in "\r\n"
        pieces += [text[done:start], " " * (end - start - 1) + "\n" if blank else "_" * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def _tags(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    fence = ""
    for token in _TOKEN.finditer(text):
        if token["fence"]:
            fence = token["fence"] if not fence else "" if token["fence"].startswith(fence) else fence
        elif not fence:
            comment = "comment" if token["comment"] else "/comment" if token["uncomment"] else ""
            if name := token["square"] or token["angle"] or comment:
                yield name.lower(), token


def _closers(names: list[str]) -> dict[int, int]:
    """For each opening tag that is closed, the number of the tag that closes it."""
    closers: dict[int, int] = {}
    waiting: dict[str, list[int]] = {}
    for number, name in enumerate(names):
        opened = waiting.setdefault(name.lstrip("/"), [])
        if name[0] == "/" and opened:
            closers[opened.pop()] = number
        elif name in _QUOTES or (name[0] != "/" and not opened):
            opened.append(number)
    return closers


def _outermost_words(text: str, tags: list[tuple[str, re.Match[str]]]) -> str:
    levels: dict[int, list[str]] = {}
    depth = 0
    for (name, token), (_, following) in pairwise(tags):
        depth += (name in _QUOTES) - (name[1:] in _QUOTES)
        if words := text[token.end() : following.start()].strip():
            levels.setdefault(depth, []).append(words)
    return "\n\n".join(levels[min(levels)]) if levels else ""

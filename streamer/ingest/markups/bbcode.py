"""BBCode to Markdown. Brackets that hold no known tag, as in [sic], stay text.

The `bbcode` package is not used: at the apostrophe in [quote=O'Brien] it takes the quotation for the author's words.
"""

import re
from collections.abc import Mapping
from types import MappingProxyType

from streamer.ingest.markups.writer import Kind, Writer

_TAGS: Mapping[Kind, str] = MappingProxyType(
    {
        "inline": "u color size font sub sup highlight email user mention spoiler ispoiler td th",
        "block": "center left right indent align table tr hr p",
        "break": "br",
        "heading": "h1 h2 h3 h4 heading",
        "list": "list ul",
        "numbers": "ol",
        "item": "* li",
        "quote": "quote",
        "strong": "b",
        "em": "i",
        "struck": "s strike",
        "link": "url",
        "code": "icode tt",
        "pre": "code php html pre noparse",
        "hidden": "img attach attachment video youtube media sig signature",
    }
)
_KINDS = MappingProxyType({tag: kind for kind, tags in _TAGS.items() for tag in tags.split()})
# phpBB stores tags with a suffix, as in [quote="ada":1x2y3z4w] and [/list:u:1x2y3z4w].
_TOKEN = re.compile(
    r"""\[(?P<closes>/?)(?P<tag>\*|[a-z]+[1-4]?)(?P<options>[=\s](?:"[^"\n]{0,200}+"|[^\[\]\n]){0,2000}+|:[\w:]+)?\]"""
    r"|\r\n?|\n",
    re.IGNORECASE,
)
_VALUE = re.compile(r"""(?:^|\b(?:author|name))=\s*(?:"([^"]*)"|'(.*?)'(?!\w)|(.*?)(?:\s\w+=|:[a-z0-9]{5,10}$|$))""")


def to_markdown(bbcode: str) -> str:
    writer = Writer()
    tokens = list(_TOKEN.finditer(bbcode))
    last_closed = {token["tag"].lower(): token.start() for token in tokens if token["closes"]}
    done, verbatim = 0, ""
    lists: list[Kind] = []
    for token in tokens:
        tag, closes = (token["tag"] or "br").lower(), token["closes"]
        kind = _KINDS.get(tag)
        if kind is None or (verbatim and not (closes and tag == verbatim)):
            continue
        # An index such as a[i] is no tag. An unclosed quotation still is: its words are someone else's.
        if not closes and last_closed.get(tag, -1) < token.start() and tag not in ("br", "*", "hr", "quote", "list"):
            continue
        writer.text(bbcode[done : token.start()])
        done = token.end()
        if closes:
            writer.close(lists.pop() if kind == "list" and lists else kind)
            verbatim = ""
            continue
        found = _VALUE.search(token["options"] or "")
        value = next(filter(None, found.groups()), "") if found else ""
        if kind == "list":
            kind = "numbers" if value else "list"
            lists.append(kind)
        elif kind == "quote":
            # vBulletin adds ";123" to the name, and XenForo ", post: 123".
            value = re.split("[;,]", value)[0]
        elif kind in ("pre", "code", "hidden"):
            verbatim = tag
        writer.open(kind, "#" if kind == "heading" else value)
        if tag in ("td", "th"):
            writer.text(" | ")
        elif tag in ("user", "mention") and not bbcode.startswith("@", done):
            writer.text("@")
    writer.text(bbcode[done:])
    return writer.markdown()

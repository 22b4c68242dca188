"""HTML to Markdown. libxml2 reads it as a stream, so depth costs no recursion."""

from collections.abc import Mapping
from types import MappingProxyType

from lxml import etree  # type: ignore[import-untyped, unused-ignore]

from streamer.errors import BadRecord
from streamer.ingest.markups.writer import Kind, Writer

MAX_DEPTH = 6_000
"""libxml2 searches all open elements for each stray end tag."""

# A refusal takes effect between chunks.
_CHUNK = 2**14
_TAGS: Mapping[Kind, str] = MappingProxyType(
    {
        "block": "p div section article aside header footer details summary figure figcaption table tr dl dt dd hr",
        "break": "br",
        "heading": "h1 h2 h3 h4 h5 h6",
        "list": "ul",
        "numbers": "ol",
        "item": "li",
        "quote": "blockquote",
        "strong": "b strong",
        "em": "i em",
        "struck": "s del strike",
        "link": "a",
        "code": "code kbd samp tt",
        "pre": "pre",
        "hidden": "script style head template noscript svg iframe object video audio button select textarea",
    }
)
_KINDS = MappingProxyType({tag: kind for kind, tags in _TAGS.items() for tag in tags.split()})
# What Discourse, phpBB, vBulletin, XenForo, Invision and mail clients call these things.
_QUOTE_CLASSES = frozenset({"quote", "bbcode_quote", "quotecontent", "gmail_quote"})
_HIDDEN_CLASSES = frozenset(
    {"signature", "sig", "message-signature", "gmail_signature", "moz-signature", "onebox", "lightbox-wrapper"}
)
_AUTHOR_ATTRIBUTES = ("data-username", "data-quote", "data-ipsquote-username", "data-author")


def to_markdown(html: str) -> str:
    elements = _Elements()
    parser = etree.HTMLParser(target=elements, encoding="utf-8", huge_tree=True)
    # Without the body tag, an empty text is an error.
    source = b"<body>" + html.encode()
    for start in range(0, len(source), _CHUNK):
        parser.feed(source[start : start + _CHUNK])
    parser.close()
    return elements.writer.markdown()


class _Elements:
    """An lxml parser target."""

    def __init__(self) -> None:
        self.writer = Writer()
        self._open: list[tuple[str, Kind]] = [("", "inline")]
        self._text: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_DEPTH:
            raise BadRecord(f"text has HTML elements nested deeper than the limit of {MAX_DEPTH:,}.")
        self.close()
        classes = attributes.get("class", "").split()
        kind, detail = _KINDS.get(tag, "inline"), ""
        if not _HIDDEN_CLASSES.isdisjoint(classes):
            kind = "hidden"
        elif self._open[-1] == ("aside", "quote"):
            # Discourse wraps the blockquote, and puts a title bar beside it.
            kind = "hidden" if "title" in classes else "block"
        elif kind == "quote" or (kind == "block" and not _QUOTE_CLASSES.isdisjoint(classes)):
            kind, detail = "quote", next(filter(None, map(attributes.get, _AUTHOR_ATTRIBUTES)), "")
        elif tag == "cite" and any(outer == "quote" for _, outer in self._open[-2:]):
            kind = "block"
        elif kind == "link" and "mention" not in classes:
            detail = attributes.get("href", "")
        elif kind == "heading":
            detail = "#" * int(tag[1])
        elif tag == "img" and "emoji" in classes:
            self.data(attributes.get("alt", ""))
        elif tag == "q":
            self.data("“")
        elif tag in ("td", "th"):
            self.data(" | ")
        self._open.append((tag, kind))
        self.writer.open(kind, detail)

    def end(self, tag: str) -> None:
        if tag == "q":
            self.data("”")
        self.close()
        self.writer.close(self._open.pop()[1])

    def data(self, text: str) -> None:
        self._text.append(text)

    def close(self) -> None:
        """Text arrives cut at each entity, and is escaped whole."""
        if self._text:
            self.writer.text("".join(self._text))
            self._text.clear()

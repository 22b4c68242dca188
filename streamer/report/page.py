"""One HTML page that needs no network. Users' text travels as JSON, and the script sets it only as text nodes."""

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from string import Template

import msgspec

from streamer.report.outline import outline
from streamer.report.packing import packed, summary
from streamer.signals import Signal

_SCRIPTS = ("dom.js", "data.js", "words.js", "people.js", "claims.js", "threads.js", "main.js")


def page(rows: list[Signal]) -> str:
    """`rows` is a folded table."""
    threads = outline(rows)
    index = {"threads": [summary(thread) for thread in threads], "models": sorted({row.model or "" for row in rows})}
    # A block for each thread: the browser parses only the one that is opened.
    blocks = [_block("index", index), *(_block(f"t{number}", packed(each)) for number, each in enumerate(threads))]
    style, script = _assets(["page.css"]), _assets(_SCRIPTS)
    return Template(_assets(["page.html"])).substitute(
        policy=f"default-src 'none'; base-uri 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'",
        style=style,
        script=script,
        blocks="\n".join(blocks),
    )


def _assets(names: Iterable[str]) -> str:
    return "".join((files("streamer.report") / "assets" / name).read_text("utf-8") for name in names)


def _block(name: str, value: object) -> str:
    """Only a `<` can end a script element, or keep it from ending."""
    text = msgspec.json.encode(value).decode().replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>'


def _hash(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"

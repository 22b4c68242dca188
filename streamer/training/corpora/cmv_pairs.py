"""Pairs of first replies to one Change My View post, of which one won a delta (Tan et al. 2016)."""

import csv
import html
import json
import re
from collections.abc import Iterator
from pathlib import Path

from streamer.events import Event
from streamer.text.body import words
from streamer.training.corpora.deltas import unmarked
from streamer.training.labels import LabelledThread

WINNER, LOSER = "winner", "loser"
_CHAT = re.compile(
    r"Op Title: (.*?)\n\nOp: (.*)\n\nResponse A Author: .*?Response A: (.*)\n\nResponse B Author: .*?Response B: (.*)"
    r"Which response is more successful",
    re.DOTALL,
)


def read(corpora: Path) -> list[LabelledThread]:
    """A thread of three posts for each distinct pair. The replies' ids and authors are WINNER and LOSER."""
    folder = corpora / "cmv-pairs"
    threads: dict[tuple[str, ...], LabelledThread] = {}
    for title, opening, *replies in (*_from_html(folder), *_from_chat(folder)):
        group = "pairs:" + "".join(words(title))
        thread_id = f"pairs:{len(threads)}"
        events = [Event(thread_id=thread_id, post_id="0", author="opener", title=title, text=unmarked(opening))]
        events += [
            Event(thread_id=thread_id, post_id=side, parent_id="0", author=side, text=unmarked(text))
            for side, text in zip((WINNER, LOSER), replies, strict=True)
        ]
        # One sample has lost its quotations, so a pair is known by the first words of the winner's own.
        opens = words(re.sub(r"(?m)^>.*", "", events[1].text))[:5]
        threads.setdefault((group, *opens), LabelledThread(group, events, tasks=()))
    return list(threads.values())


def _from_chat(folder: Path) -> Iterator[list[str]]:
    for line in (folder / "training_data.jsonl").read_bytes().splitlines():
        yield [html.unescape(part) for part in _CHAT.findall(json.loads(line)["messages"][1]["content"])[0]]


def _from_html(folder: Path) -> Iterator[list[str]]:
    with (folder / "direct_comments_html.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            sides = int(row["correct"]), 1 - int(row["correct"])
            replies = [_markdown(html.unescape(row[f"comment_{side}"])) for side in sides]
            yield [html.unescape(row["op_title"]), html.unescape(row["op_text"]).replace("  ", "\n\n"), *replies]


def _markdown(markup: str) -> str:
    markup = re.sub(
        r"<blockquote>(.*?)</blockquote>",
        lambda found: "\n\n&gt; " + re.sub("<[^>]*>", "", found[1]).strip() + "\n\n",
        markup,
    )
    markup = re.sub(r'<a href="([^"]*)"[^>]*>(.*?)</a>', r"[\2](\1)", markup)
    return html.unescape(re.sub("<[^>]*>", "", re.sub(r"\s*</?(?:p|li)>\s*", "\n\n", markup))).strip()

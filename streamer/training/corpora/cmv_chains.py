"""Change My View reply chains that end in a delta (Priniski and Horne 2018)."""

import csv
import html
import json
from pathlib import Path

from streamer.events import Event
from streamer.signals import Span
from streamer.training.corpora.deltas import unmarked
from streamer.training.labels import Label, LabelledThread

GIVER, WINNER = "giver", "winner"
DELTA_RATE = 0.0087
"""Deltas for each comment, over all of the corpus's threads."""
_GONE = ("[deleted]", "[removed]")


def read(corpora: Path) -> list[LabelledThread]:
    """There are no authors: the last two comments are the winner's and the giver's, and we take turns to alternate."""
    folder = corpora / "cmv-delta-chains"
    with (folder / "posts.csv").open(encoding="utf-8", newline="") as file:
        openers = {int(row["post_id"]): row for row in csv.DictReader(file)}
    threads = {}
    for line in (folder / "chains.jsonl").read_bytes().splitlines():
        chain = json.loads(line)
        *comments, bot = map(str, chain["comments"])
        texts = [unmarked(html.unescape(text)) for text in (openers[chain["post_id"]]["selftext"], *comments)]
        if not bot.startswith("Confirmed") or len(comments) < 2 or texts[-1] in ("", *_GONE):
            continue
        group, last = f"chains:{chain['post_id']}", len(comments)
        events = [
            Event(
                thread_id=f"{group}/{chain['row']}",
                post_id=str(number),
                parent_id=str(number - 1) if number else None,
                author=(WINNER if (last - number) % 2 else GIVER) if number or last % 2 == 0 else "opener",
                title=None if number else openers[chain["post_id"]]["title"],
                text=text,
            )
            for number, text in enumerate(texts)
        ]
        label = Label("concession", Span(str(last), GIVER), Span(str(last - 1), WINNER))
        threads[group, texts[-1]] = LabelledThread(group, events, [label], ("concession",))
    return list(threads.values())

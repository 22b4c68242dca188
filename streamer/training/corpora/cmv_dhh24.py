"""Change My View opening posts with the branches that won a delta (Helsinki Digital Humanities Hackathon 2024)."""

import csv
import html
from pathlib import Path

import numpy as np

from streamer.events import Event
from streamer.training.labels import LabelledThread


def read(corpora: Path) -> list[LabelledThread]:
    """One unlabelled excerpt for each winning comment: the opening post and the path down to it."""
    folder = corpora / "cmv-delta-dhh24"
    openers = {_id(row["id"]): row for row in _rows(folder / "cmw_submissions_sample_1.tsv")}
    comments = {_id(row["id"]): row for row in _rows(folder / "cmw_comments_sample_1_deltas_thread.tsv")}
    threads = []
    for winner, row in comments.items():
        group = _id(row["link_id"])
        if row["delta"] != "True" or group not in openers:
            continue
        thread_id, events, post_id = f"dhh24:{winner}", [], winner
        while comment := comments.get(post_id):
            parent = _id(comment["parent_comment_id"]) if comment["parent_comment_id"] else group
            text = html.unescape(comment["body"])
            events.append(
                Event(thread_id=thread_id, post_id=post_id, parent_id=parent, author=comment["author"], text=text)
            )
            post_id = parent
        opener = openers[group]
        title, text = html.unescape(opener["title"]), html.unescape(opener["selftext"])
        events.append(Event(thread_id=thread_id, post_id=group, author=opener["author"], title=title, text=text))
        threads.append(LabelledThread(group, events[::-1], tasks=()))
    return threads


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _id(decimal: str) -> str:
    return np.base_repr(int(decimal.removesuffix(".0")), 36).lower()

"""GitHub issue threads with claims marked (Wang et al. 2020). Text between the labelled quotes is missing."""

import csv
from itertools import groupby
from pathlib import Path

from streamer.events import Event
from streamer.signals import Span
from streamer.training.labels import Label, LabelledThread


def read(corpora: Path) -> list[LabelledThread]:
    with (corpora / "argulens" / "AuthorAssociation_data.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: (row["Document"], int(row["Start position"])))
    threads = []
    for document, quotes in groupby(rows, lambda row: row["Document"]):
        thread = LabelledThread(f"argulens:{document.partition('_')[0]}", [], tasks=("claim",))
        for (author, _), comment in groupby(quotes, lambda row: (row["author_cur"], row["time_cur"])):
            post_id, text = str(len(thread.events)), ""
            for row in comment:
                words = row["Text Content"].strip()
                if "_claim" in row["Codes"]:
                    span = Span(post_id, author, "text", len(text), len(text) + len(words), words)
                    thread.labels.append(Label("claim", span))
                text += words + " "
            thread.events.append(
                Event(thread_id=thread.group, post_id=post_id, author=author, text=text, markup="plain")
            )
        threads.append(thread)
    return threads

"""Reddit comments and replies, labelled agree, neutral or disagree (Pougué-Biyong et al. 2021)."""

import csv
import html
from pathlib import Path
from typing import Literal

from streamer.events import Event
from streamer.signals import Span
from streamer.training.labels import Label, LabelledThread

_STANCES = {"0": "disagree", "1": "neutral", "2": "agree"}


def read(corpora: Path, split: Literal["dev", "test"]) -> list[LabelledThread]:
    with (corpora / "debagreement" / f"{split}.csv").open(encoding="utf-8", newline="") as file:
        return [_thread(row) for row in csv.DictReader(file)]


def _thread(row: dict[str, str]) -> LabelledThread:
    parent, reply = (
        Event(
            thread_id=f"debagreement:{row['msg_id_child']}",
            post_id=row[f"msg_id_{side}"],
            # The first comment answers a post that the corpus does not hold.
            parent_id=row["msg_id_parent"] if side == "child" else row["submission_id"],
            author=row[f"author_{side}"],
            text=html.unescape(row[f"body_{side}"]),
            # Line breaks are gone, so a quotation mark would swallow the reply's own words.
            markup="plain",
        )
        for side in ("parent", "child")
    )
    stance = Label(
        "stance", Span(reply.post_id, reply.author), Span(parent.post_id, parent.author), _STANCES[row["label"]]
    )
    return LabelledThread(row["submission_id"], [parent, reply], [stance], ("stance",))

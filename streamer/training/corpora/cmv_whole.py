"""Ten whole Change My View threads with their deltas (Tan et al. 2016). For testing only."""

import html
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from streamer.events import Event
from streamer.signals import Span
from streamer.training.corpora.deltas import unmarked
from streamer.training.labels import Label, LabelledThread

Node = dict[str, Any]


def read(corpora: Path) -> list[LabelledThread]:
    """Each concession label runs from the reply that gave a delta to the comment that won it."""
    threads = []
    for tree in json.loads((corpora / "cmv-whole-threads" / "cmv_10_conversation_trees.json").read_bytes()):
        thread = LabelledThread(tree["conversation_id"].removeprefix("t3_"), [], tasks=("concession",))
        # Reddit's ids are base 36 and grow with time.
        root, *nodes = _walk(tree["tree"][0], None)
        for node, parent in [root, *sorted(nodes, key=lambda pair: int(pair[0]["id"].rpartition("_")[2], 36))]:
            if node["speaker"] == "DeltaBot":
                continue
            thread.events.append(
                Event(
                    thread_id=thread.group,
                    post_id=node["id"],
                    parent_id=parent["id"] if parent else None,
                    author=_author(node),
                    title=None if parent else tree["title"],
                    text=unmarked(html.unescape(node["text"])),
                )
            )
            bot = [child["text"] for child in node["children"] if child["speaker"] == "DeltaBot"]
            if parent and any(text.startswith("Confirmed") for text in bot):
                giver, winner = (Span(post["id"], _author(post)) for post in (node, parent))
                thread.labels.append(Label("concession", giver, winner))
        threads.append(thread)
    return threads


def _walk(node: Node, parent: Node | None) -> Iterator[tuple[Node, Node | None]]:
    yield node, parent
    for child in node["children"]:
        yield from _walk(child, node)


def _author(node: Node) -> str | None:
    return None if node["speaker"] == "[deleted]" else str(node["speaker"])

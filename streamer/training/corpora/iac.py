"""4forums threads of the Internet Argument Corpus (Walker et al. 2012). No labels that we use."""

import json
from collections import defaultdict
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

from streamer.events import Event
from streamer.training.corpora.archives import members
from streamer.training.labels import LabelledThread


def read(corpora: Path) -> list[LabelledThread]:
    files = members(corpora / "iac-4forums" / "data.tar.gz", "*.json")
    threads = []
    for name, content in files.items():
        if "discussions/" not in name:
            continue
        quoted = defaultdict(list)
        for post_id, (start, end, _) in json.loads(files.get(name.replace("discussions/", "ranges/quotes/"), "[]")):
            quoted[post_id].append((start, end))
        posts, _, metadata = json.loads(content)
        group = f"4forums:{Path(name).stem}"
        events = [
            Event(
                thread_id=group,
                post_id=str(post_id),
                parent_id=None if parent is None else str(parent),
                author=author,
                created_at=datetime.fromtimestamp(time, UTC),
                title=None if number else metadata["title"],
                text=_markdown(text, quoted[post_id]),
                community="4forums",
            )
            for number, (post_id, _, author, text, _, parent, _, time) in enumerate(posts)
        ]
        threads.append(LabelledThread(group, events, tasks=()))
    return threads


def _markdown(text: str, quoted: list[tuple[int, int]]) -> str:
    """The corpus leaves quotations unmarked in the text, and lists their ranges apart."""
    cuts = sorted({0, len(text), *(cut for bounds in quoted for cut in bounds)})
    pieces = []
    for start, end in pairwise(cuts):
        marks = "> " * sum(left <= start and end <= right for left, right in quoted)
        if piece := text[start:end].strip():
            pieces.append("\n".join((marks + line.strip()).rstrip() for line in piece.splitlines()))
    return "\n\n".join(pieces)

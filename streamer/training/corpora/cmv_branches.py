"""Change My View branches that end in a delta or an ad hominem (Habernal et al. 2018), as unlabelled excerpts."""

import html
import json
from pathlib import Path

from streamer.events import Event
from streamer.training.corpora.archives import members
from streamer.training.labels import LabelledThread


def read(corpora: Path) -> list[LabelledThread]:
    threads = []
    for name, content in members(corpora / "cmv-delta-branches" / "data.tar.gz", "*.json").items():
        comments = [json.loads(line) for line in content.splitlines()]
        events = [
            Event(
                thread_id=f"branch:{Path(name).stem}",
                post_id=comment["name"],
                parent_id=None if comment["name"].startswith("t3_") else comment["parent_id"],
                author=comment["author_name"],
                title=comment.get("title") or None,
                text=html.unescape(comment["body"]),
            )
            for comment in comments
        ]
        threads.append(LabelledThread(comments[-1]["link_id"].removeprefix("t3_"), events, tasks=()))
    return threads

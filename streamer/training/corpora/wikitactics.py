"""Wikipedia talk-page disputes (De Kock et al. 2022), as flat unlabelled threads."""

import json
from pathlib import Path

from streamer.events import Event
from streamer.training.labels import LabelledThread


def read(corpora: Path) -> list[LabelledThread]:
    threads = []
    for dispute in json.loads((corpora / "wikitactics" / "wikitactics.json").read_bytes()):
        group = f"wikitactics:{dispute['conv_id']}"
        events = [
            Event(thread_id=group, post_id=str(number), author=turn["username"], text=turn["text"], markup="plain")
            for number, turn in enumerate(dispute["utterances"])
        ]
        threads.append(LabelledThread(group, events, tasks=()))
    return threads

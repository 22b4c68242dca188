"""Comments on debt collection rules, with reasons linked to what they support (Park and Cardie 2018)."""

import json
from pathlib import Path
from typing import Literal

from streamer.events import Event
from streamer.signals import Span
from streamer.training.corpora.archives import members
from streamer.training.labels import Label, LabelledThread


def read(corpora: Path, split: Literal["train", "test"]) -> list[LabelledThread]:
    """The corpus has no claim label: a claim here is a proposition of policy, or one that is given a reason."""
    files = members(corpora / "cdcp" / "data.tar.gz", f"*{split}/*")
    threads = []
    for name in [name for name in files if name.endswith(".ann.json")]:
        text = files[name.replace(".ann.json", ".txt")].decode()
        marked = json.loads(files[name])
        spans = []
        for start, end in marked["prop_offsets"]:
            words = text[start:end].strip()
            first = text.index(words, start)
            spans.append(Span("0", "commenter", "text", first, first + len(words), words))
        links = [
            (source, target)
            for (first, last), target in marked["reasons"] + marked["evidences"]
            for source in range(first, last + 1)
        ]
        claims = {target for _, target in links} | {
            at for at, kind in enumerate(marked["prop_labels"]) if kind == "policy"
        }
        labels = [Label("claim", spans[at]) for at in sorted(claims)]
        labels += [Label("justification", spans[source], spans[target]) for source, target in links]
        group = f"cdcp:{Path(name).name.partition('.')[0]}"
        event = Event(thread_id=group, post_id="0", author="commenter", text=text, markup="plain")
        threads.append(LabelledThread(group, [event], labels, ("claim", "justification")))
    return threads

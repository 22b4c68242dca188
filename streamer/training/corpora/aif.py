"""Two corpora of argument maps, as flat threads with no reply links.

QT30 is broadcast debate (Hautli-Janisz et al. 2022), and Regulation Room is comments on airline rules (Konat et al.
2016). Neither marks claims as such.
"""

import json
import re
from collections import defaultdict
from itertools import groupby, product
from pathlib import Path
from typing import Any

from streamer.events import Event
from streamer.signals import Span
from streamer.training.corpora.archives import members
from streamer.training.labels import Label, LabelledThread, Task

_TASKS: tuple[Task, ...] = ("justification", "attack", "support")
_TURN_HEADER = re.compile(r"^[^\[]{0,40}\[[^\]]*\]:?|\[DONE\]")
_COMMENT = re.compile(r"([^:]+)\(\d+\)\s*:(.*)", re.DOTALL)


def regulation_room(corpora: Path) -> list[LabelledThread]:
    """Only the labelled segments are given, so a comment is its segments, joined."""
    threads = []
    for name, content in members(corpora / "regulation-room-aif" / "data.tar.gz", "*.json").items():
        graph, group = json.loads(content), f"regulation-room:{Path(name).stem}"
        said = [(node, found) for node, text in _locutions(graph) if (found := _COMMENT.fullmatch(text))]
        events: list[Event] = []
        spans = {}
        for author, segments in groupby(said, lambda item: item[1][1].strip()):
            post_id, text = str(len(events)), ""
            for node, found in segments:
                words = found[2].strip()
                spans[node] = Span(post_id, author, "text", len(text), len(text) + len(words), words)
                text += words + " "
            events.append(Event(thread_id=group, post_id=post_id, author=author, text=text, markup="plain"))
        if events:
            threads.append(LabelledThread(group, events, _labels(graph, spans), _TASKS))
    return threads


def qt30(corpora: Path) -> list[LabelledThread]:
    """A post is a line of the transcript. Maps made on one day are of one programme, and share a group."""
    files, threads = members(corpora / "qt30" / "data.tar.gz", "*nodeset*"), []
    for name in [name for name in files if name.endswith(".json")]:
        graph, thread_id = json.loads(files[name]), f"qt30:{Path(name).stem}"
        lines = files.get(name.replace(".json", ".txt"), b"").decode().splitlines()
        turns = [_TURN_HEADER.sub("", line).strip() for line in lines]
        spans = {}
        authors: dict[int, str] = {}
        for node, text in _locutions(graph):
            speaker, _, words = (part.strip() for part in text.partition(":"))
            number = next((number for number, turn in enumerate(turns) if words and words in turn), None)
            if number is not None:
                start, author = turns[number].index(words), authors.setdefault(number, speaker)
                spans[node] = Span(str(number), author, "text", start, start + len(words), words)
        events = [
            Event(thread_id=thread_id, post_id=str(number), author=author, text=turns[number], markup="plain")
            for number, author in sorted(authors.items())
        ]
        if events:
            day = min(node["timestamp"] for node in graph["nodes"])[:10]
            threads.append(LabelledThread(f"qt30:{day}", events, _labels(graph, spans), _TASKS))
    return threads


def _locutions(graph: dict[str, Any]) -> list[tuple[str, str]]:
    return [(node["nodeID"], node["text"]) for node in graph["nodes"] if node["type"] == "L"]


def _labels(graph: dict[str, Any], spans: dict[str, Span]) -> list[Label]:
    """Links join propositions, and each proposition is two edges on from the words that say it."""
    kinds = {node["nodeID"]: node["type"] for node in graph["nodes"]}
    before, after = defaultdict(list), defaultdict(list)
    for edge in graph["edges"]:
        before[edge["toID"]].append(edge["fromID"])
        after[edge["fromID"]].append(edge["toID"])
    said = {
        proposition: span
        for node, span in spans.items()
        for act in after[node]
        for proposition in after[act]
        if (kinds.get(act), kinds.get(proposition)) == ("YA", "I")
    }
    labels = []
    for link in [node for node, kind in kinds.items() if kind in ("RA", "CA")]:
        for source, target in product(*([said[end] for end in ends[link] if end in said] for ends in (before, after))):
            inferred: Task = "justification" if source.author == target.author else "support"
            labels.append(Label("attack" if kinds[link] == "CA" else inferred, source, target))
    return labels

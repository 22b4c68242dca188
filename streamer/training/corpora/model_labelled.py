"""Excerpts of the unlabelled corpora that a large language model labelled. Only ids and offsets are kept here.

A span is [place of the post in `posts`, start, end], with "title" after them where it lies in the title.
A `flat` excerpt was labelled without its reply links.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from streamer.events import Event
from streamer.signals import Span
from streamer.training.corpora import argulens, cmv_branches, cmv_chains, cmv_dhh24, debagreement, iac, wikitactics
from streamer.training.labels import ARGUMENT_TASKS, Label, LabelledThread, Task

_SPAN_TASKS: tuple[Task, ...] = (*ARGUMENT_TASKS, "concession")


@cache
def read(corpora: Path) -> list[LabelledThread]:
    readers = argulens, cmv_branches, cmv_chains, cmv_dhh24, iac, wikitactics
    sources = [thread for reader in readers for thread in reader.read(corpora)]
    sources += debagreement.read(corpora, "dev") + debagreement.read(corpora, "test")
    by_id = {thread.events[0].thread_id: thread for thread in sources}
    rows = map(json.loads, Path(__file__).with_suffix(".jsonl").read_bytes().splitlines())
    return [_excerpt(row, by_id[row["thread"]]) for row in rows]


def _excerpt(row: dict[str, Any], source: LabelledThread) -> LabelledThread:
    posts = {event.post_id: event for event in source.events}
    events = [replace(posts[post_id], thread_id=f"{row['thread']}#{row['posts'][0]}") for post_id in row["posts"]]
    if row.get("flat"):
        events = [replace(event, parent_id=None) for event in events]
    labels = [
        Label(task, _span(events, *source_end), _span(events, *target[0]) if target else None)
        for task in _SPAN_TASKS
        for source_end, *target in row.get(task, [])
    ]
    for number, stance in row.get("stance", []):
        reply = events[number]
        answered = next((event for event in events if event.post_id == reply.parent_id), events[number - 1])
        labels.append(
            Label("stance", Span(reply.post_id, reply.author), Span(answered.post_id, answered.author), stance)
        )
    return LabelledThread(source.group, events, labels, (*_SPAN_TASKS, "stance"), by_model=True)


def _span(events: list[Event], number: int, start: int, end: int, field: str = "text") -> Span:
    event = events[number]
    if field == "title":
        return Span(event.post_id, event.author, "title", start, end, (event.title or "")[start:end])
    return Span(event.post_id, event.author, "text", start, end, event.text[start:end])

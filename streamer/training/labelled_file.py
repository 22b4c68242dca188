"""Reads a user's labelled threads: JSON Lines of input events, and of the signals that are right about them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args

import msgspec
from msgspec.structs import replace

from streamer.config.input import Input
from streamer.errors import BadRecord, StreamerError
from streamer.events import Event
from streamer.ingest import framing, opening, payload
from streamer.ingest.records import Reader
from streamer.scoring.bearings import RELATIONS, STANCES
from streamer.signals import Field, SignalType, Span
from streamer.threads import versions
from streamer.threads.records import Post, microseconds
from streamer.training.labels import Label, LabelledThread, Task

_MOST_COMPLAINTS = 20
_LABELS = {"relation": RELATIONS, "stance": STANCES}
_LABELLING = ("claim", "justification", "relation", "stance", "concession")


class _End(msgspec.Struct):
    post_id: str | int | None = None
    field: Field | None = None
    start: int | None = None
    end: int | None = None
    text: str | None = None


class _Line(msgspec.Struct):
    """A signal, of which only this much need be written."""

    type: SignalType
    thread_id: str | int | None = None
    schema: Literal[1] = 1
    post_id: str | int | None = None
    retracted: bool = False
    span: _End | None = None
    target: _End | None = None
    label: str | None = None


def read(paths: Sequence[str], settings: Input) -> list[LabelledThread]:
    """Any fault stops the reading: a label that was silently dropped would count as a wrong answer."""
    reader, complaints = Reader(settings), []
    events: list[Event] = []
    lines: dict[str, _Line] = {}
    for where, text in _lines(paths, settings):
        try:
            record = payload.parse(text)
            if _is_signal(record):
                lines[where] = msgspec.convert(record, _Line)
            else:
                events += reader.events(record, {})
        except (BadRecord, msgspec.ValidationError) as error:
            complaints.append(f"{where}: {error}")
    posts, labels = _final(events), defaultdict(list)
    for where, line in lines.items():
        try:
            if line.retracted:
                raise BadRecord("this is a retraction. Label the output of `streamer replay --final`, which has none.")
            if line.type in _LABELLING:
                labels[str(line.thread_id)].append(_label(line, posts.get(str(line.thread_id), {})))
        except BadRecord as error:
            complaints.append(f"{where}: {error}")
    if complaints:
        raise StreamerError(f"{len(complaints)} lines cannot be used:\n" + "\n".join(complaints[:_MOST_COMPLAINTS]))
    if not labels:
        raise StreamerError("There are no labels. Give the posts, and the signals that are right about them.")
    found = {label.task for thread in labels.values() for label in thread}
    tasks: tuple[Task, ...] = tuple(task for task in get_args(Task) if task in found)
    return [
        LabelledThread(thread_id, list(thread.values()), list(dict.fromkeys(labels[thread_id])), tasks)
        for thread_id, thread in posts.items()
        if thread_id in labels
    ]


def _lines(paths: Sequence[str], settings: Input) -> Iterator[tuple[str, str]]:
    for path in paths:
        try:
            for number, line in framing.lines(opening.pieces(path, settings.encoding)):
                if isinstance(line, BadRecord):
                    raise StreamerError(f"{path}:{number}: {line}")
                if line.strip():
                    yield f"{path}:{number}", line
        except (UnicodeError, *opening.DAMAGE) as error:
            raise StreamerError(f"{path} cannot be read: {error}") from error


def _is_signal(record: Any) -> bool:
    return isinstance(record, dict) and "type" in record and "text" not in record and "action" not in record


def _final(events: list[Event]) -> dict[str, dict[str, Event]]:
    """Each thread's posts as they finally stand, in thread order."""
    held: dict[tuple[str, str], tuple[Post, Event]] = {}
    for event in events:
        key, version = (event.thread_id, event.post_id), versions.version(event)
        if event.action != "forget" and versions.supersedes(version, held[key][0] if key in held else None):
            held[key] = Post(version, deleted=event.action == "delete"), event
    standing = [event for post, event in held.values() if not post.deleted]
    if all(event.created_at for event in standing):
        standing.sort(key=lambda event: versions.dated_place(microseconds(event.created_at) or 0, event.post_id))
    threads: dict[str, dict[str, Event]] = defaultdict(dict)
    for event in standing:
        threads[event.thread_id][event.post_id] = event
    return threads


def _label(line: _Line, posts: dict[str, Event]) -> Label:
    allowed = _LABELS.get(line.type)
    if allowed and line.label not in allowed:
        raise BadRecord(f"the label of a {line.type} is one of: {', '.join(allowed)}.")
    own = line.span or _End()
    span = _span(own if own.post_id is not None else replace(own, post_id=line.post_id), posts)
    target = _span(line.target, posts) if line.target and line.type != "claim" else None
    if target is None and line.type not in ("claim", "concession"):
        raise BadRecord(f"a {line.type} needs a target.")
    if line.type in ("claim", "justification", "relation") and not all(end.field for end in (span, target) if end):
        raise BadRecord(f"each end of a {line.type} needs its text, or its start and end.")
    task: Any = line.label if line.type == "relation" else line.type
    return Label(task, span, target, line.label if line.type == "stance" else None)


def _span(end: _End, posts: dict[str, Event]) -> Span:
    post = posts.get(str(end.post_id))
    if post is None:
        raise BadRecord(f"the post {end.post_id} is not in this label's thread. Give the posts with the labels.")
    if end.text is None and end.start is None:
        return Span(post.post_id, post.author)
    field = end.field or "text"
    whole, start, stop = getattr(post, field) or "", end.start, end.end
    if start is None or stop is None:
        if not end.text or whole.count(end.text) != 1:
            raise BadRecord(
                f"the text is not in the {field} of post {post.post_id} exactly once. Give its start and end."
            )
        start = whole.index(end.text)
        stop = start + len(end.text)
    if not 0 <= start < stop <= len(whole) or end.text not in (None, whole[start:stop]):
        raise BadRecord(
            f"start and end do not give that text in post {post.post_id}. Leave them out, and they are found."
        )
    return Span(post.post_id, post.author, field, start, stop, whole[start:stop])

"""The words for each kind of signal, shared by the finished story and the live one."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from streamer.report.outline import role
from streamer.report.screen import Screen, Style
from streamer.signals import Signal, Span

_TAGS: dict[str, tuple[str, Style]] = {
    "claim": ("claim", "bold"),
    "justification": ("reason", "green"),
    "support": ("support", "blue"),
    "attack": ("attack", "red"),
    "stance": ("stance", "plain"),
    "persuasion": ("argues", "plain"),
    "concession": ("concedes", "magenta"),
    "entailment": ("shows", "blue"),
    "influence": ("influence", "faint"),
}
_STANCES = {"agree": "agrees with", "disagree": "disagrees with"}


def name(author: str | None) -> str:
    return author or "(anonymous)"


def where(span: Span) -> str:
    return f"{name(span.author)} #{span.post_id}"


def quoted(span: Span | None) -> str:
    return f"“{span.text}”" if span and span.text else ""


def figure(signal: Signal) -> str:
    return f"{signal.score or 0:.2f}"


def byline(post_id: str, author: str | None, time: datetime | None) -> str:
    return f"#{post_id} {name(author)}" + (f", {time:%Y-%m-%d %H:%M}" if time else "")


def stance(signal: Signal) -> str:
    return f"{_STANCES.get(signal.label or '', 'answers')} {where(signal.target)}" if signal.target else ""


def entailed(signal: Signal) -> str:
    return f"{signal.hypothesis} ({signal.label}): {quoted(signal.span)}"


def parts(signal: Signal) -> str:
    return ", ".join(f"{part} {value:.1f}" for part, value in (signal.parts or {}).items() if value)


def tagged(screen: Screen, indent: int, signal: Signal, text: str) -> str:
    tag, style = _TAGS.get(role(signal), (signal.type, "plain"))
    return screen.line(f"{' ' * indent}{tag:<7} {figure(signal)}  ", text, style)


def grounds(screen: Screen, indent: int, evidence: Iterable[Signal]) -> Iterator[str]:
    """The arguments that won a concession. A sentence that plays several parts is given once."""
    for text in dict.fromkeys(quoted(signal.span) for signal in evidence if signal.span):
        yield screen.line(f"{' ' * indent}moved by       ", text, "faint")

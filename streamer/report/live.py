"""The story as it happens: a line or two for each signal, under the post that caused it."""

from collections.abc import Iterable, Iterator, Mapping

from cachetools import FIFOCache

from streamer.report import phrases
from streamer.report.screen import Screen
from streamer.report.selection import Selection
from streamer.signals import Signal

_REMEMBERED = 50_000


def live(signals: Iterable[Signal], screen: Screen, selection: Selection) -> Iterator[str]:
    """Recent signals are remembered, selected or not, to quote the arguments that a concession names."""
    recent: FIFOCache[str, Signal] = FIFOCache(_REMEMBERED)

    def remembered() -> Iterator[Signal]:
        for signal in signals:
            recent[signal.id] = signal
            yield signal

    heading = None
    for signal in selection.changes(remembered()):
        if heading != (heading := (signal.thread_id, signal.post_id)):
            yield "\n" + screen.line(_heading(signal), style="bold")
        yield "".join(_told(signal, recent, screen))


def _heading(signal: Signal) -> str:
    thread = signal.thread_id or "every thread"
    if signal.post_id is None:
        return thread
    if signal.retracted or signal.type == "erasure":
        return f"{thread} #{signal.post_id}"
    return f"{thread} {phrases.byline(signal.post_id, signal.author, signal.time)}"


def _told(signal: Signal, recent: Mapping[str, Signal], screen: Screen) -> Iterator[str]:
    target = signal.target
    if signal.retracted:
        yield screen.line("  withdrawn     ", f"{signal.type} {signal.id[:8]}", "faint")
    elif signal.type == "erasure":
        what = "this post was deleted" if signal.post_id else f"{signal.author} asked to be forgotten"
        yield screen.line("  erased        ", what, "red")
    elif signal.type == "influence":
        yield phrases.tagged(screen, 2, signal, f"{signal.author}: {phrases.parts(signal) or 'nothing yet'}")
    elif signal.type == "entailment":
        yield phrases.tagged(screen, 2, signal, phrases.entailed(signal))
    elif signal.type == "stance":
        yield phrases.tagged(screen, 2, signal, phrases.stance(signal))
    elif signal.type == "persuasion" and target:
        yield phrases.tagged(screen, 2, signal, f"to {phrases.where(target)}")
    elif signal.type == "concession" and target:
        yield phrases.tagged(screen, 2, signal, f"to {phrases.where(target)}: {phrases.quoted(signal.span)}")
        yield from phrases.grounds(screen, 2, (recent[key] for key in signal.evidence or () if key in recent))
    else:
        yield phrases.tagged(screen, 2, signal, (signal.span and signal.span.text) or "")
        if target:
            way = "against" if signal.label == "attack" else "for"
            yield screen.line(f"    {way:<12}", f"{phrases.where(target)} {phrases.quoted(target)}", "faint")

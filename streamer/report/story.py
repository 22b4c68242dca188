"""The finished story of each thread, for a terminal: the arguments, who moved whom, and the influencers."""

from collections.abc import Iterable, Iterator, Mapping

from streamer.report import phrases
from streamer.report.outline import Post, Statement, Thread, outline
from streamer.report.screen import Screen
from streamer.report.selection import Selection
from streamer.signals import Signal

_BAR = 10


def story(rows: Iterable[Signal], screen: Screen, selection: Selection) -> Iterator[str]:
    """`rows` is the whole folded table: a concession's evidence is shown whether or not it is selected."""
    table = {row.id: row for row in rows}
    for thread in outline(filter(selection.wants, table.values())):
        yield screen.line(thread.title or thread.thread_id, style="bold")
        about = ", ".join(filter(None, (f"thread {thread.thread_id}", thread.community)))
        yield screen.line("", f"{about}. Scores run from 0 to 1.")
        for post in thread.posts:
            yield from _post(post, screen)
        if not selection.types or "concession" in selection.types:
            yield from _concessions(thread, table, screen)
        yield from _influencers(thread, screen)
        yield "\n"


def _post(post: Post, screen: Screen) -> Iterator[str]:
    manner = [f"{phrases.stance(signal)} ({phrases.figure(signal)})" for signal in post.of_type("stance")]
    manner += [f"strength {phrases.figure(signal)}" for signal in post.of_type("persuasion")]
    entailments = post.of_type("entailment")
    if manner or post.statements or entailments:
        yield "\n" + screen.line(phrases.byline(post.post_id, post.author, post.time) + "  ", ", ".join(manner), "bold")
    for statement in post.statements:
        yield from _statement(statement, screen)
    for signal in entailments:
        yield phrases.tagged(screen, 2, signal, phrases.entailed(signal))


def _statement(statement: Statement, screen: Screen) -> Iterator[str]:
    text = statement.span.text or "(the whole post)"
    yield phrases.tagged(screen, 2, statement.claim, text) if statement.claim else screen.line(f"  {'says':<14}", text)
    for link in statement.links:
        if span := link.span:
            source = "" if span.post_id == statement.span.post_id else f"{phrases.where(span)}: "
            yield phrases.tagged(screen, 4, link, f"{source}{span.text}")


def _concessions(thread: Thread, table: Mapping[str, Signal], screen: Screen) -> Iterator[str]:
    yield "\n" + screen.line("Who moved whom", style="bold")
    concessions = thread.of_type("concession")
    for signal in concessions:
        winner = phrases.where(signal.target) if signal.target else "somebody"
        yield screen.line("  ", f"{winner} moved {phrases.name(signal.author)} #{signal.post_id}")
        yield phrases.tagged(screen, 4, signal, phrases.quoted(signal.span))
        yield from phrases.grounds(screen, 4, (table[key] for key in signal.evidence or () if key in table))
    if not concessions:
        yield screen.line("  ", "Nobody was found to give ground.")


def _influencers(thread: Thread, screen: Screen) -> Iterator[str]:
    if thread.influences:
        yield "\n" + screen.line("Influencers", style="bold")
    width = min(max((len(phrases.name(signal.author)) for signal in thread.influences), default=0), 24)
    for signal in thread.influences:
        bar = "█" * min(round((signal.score or 0) * _BAR), _BAR)
        lead = f"  {phrases.name(signal.author):<{width}}  {phrases.figure(signal)} {bar:·<{_BAR}}  "
        yield screen.line(lead, phrases.parts(signal))

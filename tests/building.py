"""The one builder of test threads."""

from datetime import UTC, datetime, timedelta

from streamer.events import Event
from streamer.replay import replay
from streamer.signals import fold

START = datetime(2026, 3, 1, 9, tzinfo=UTC)

VIEW = (
    "I think the city should ban cars from the old town. "
    "Traffic there injured forty people last year, and the exhaust is eating away the cathedral's stone."
)
OBJECTION = (
    "> the city should ban cars from the old town\n\n"
    "No, I disagree, banning cars would be a terrible mistake. "
    "Most of the shops there depend on customers who drive in from the villages, where no bus runs."
)
AGREEMENT = "I completely agree with you. Banning cars is the right thing to do."
CONCESSION = "That's a good point, I hadn't thought about the villages. You have changed my mind on this."
BARE_CLAIM = "I think the library should stay open on Sundays."
LATER_REASON = "Because Sunday is the only day when most working parents have time to go to the library."


def at(minute):
    return START + timedelta(minutes=minute)


def post(post_id, author, text, to=None, thread="t", **fields):
    """Post number n is made at minute n, unless `created_at` says otherwise."""
    fields.setdefault("created_at", at(post_id) if isinstance(post_id, int) else START)
    parent_id = None if to is None else str(to)
    return Event(thread_id=thread, post_id=str(post_id), parent_id=parent_id, author=author, text=text, **fields)


def delete(post_id, thread="t", **fields):
    return Event(action="delete", thread_id=thread, post_id=str(post_id), **fields)


def forget(author, **fields):
    return Event(action="forget", author=author, **fields)


def debate(thread="t"):
    return [
        post(1, "ana", VIEW, thread=thread),
        post(2, "ben", OBJECTION, to=1, thread=thread),
        post(3, "cy", AGREEMENT, to=1, thread=thread),
        post(4, "ana", CONCESSION, to=2, thread=thread),
    ]


def standing(signals):
    """The folded table that must converge: erasures aside."""
    return {key: signal for key, signal in fold(signals).items() if signal.type != "erasure"}


def table(events, engine, batch=25):
    return standing(replay(events, engine, batch))


def of_type(rows, kind, **fields):
    signals = rows.values() if isinstance(rows, dict) else rows
    return [s for s in signals if s.type == kind and all(getattr(s, name) == value for name, value in fields.items())]

"""The cost of a post in a thread of 12,000 against one of 100."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import count, islice

from streamer.events import Event
from streamer.replay.lane import Lane
from tools.bench.bench import Bench
from tools.bench.clocks import timed
from tools.bench.figures import Row, against_targets
from tools.bench.posts import saying

_LONG, _SHORT = 12_000, 100
_TIMED = _SHORT // 2
_TURNS = 8
_REGULARS, _VISITORS = 10, 2000


def section(bench: Bench) -> Iterator[str]:
    size, rows = bench.scaled(_LONG), []
    yield (
        f"The same {_TIMED} posts end a thread of {_SHORT}, and are added to one of {size:,} or more, in turns. "
        f"Made-up posts of one sentence fill both. {_REGULARS} regulars write the timed posts and half of the rest, "
        "and every fifth post answers the opening one."
    )
    with closing(Lane(bench.engine(), bench.path())) as long, closing(Lane(bench.engine(), bench.path())) as short:
        feed(long, [_post("long", n, saying(n), n % 2 == 0) for n in range(size)])
        starts = count(size // _SHORT * _SHORT + _SHORT, _SHORT)
        for sample in bench.samples:
            events, spent = iter(sample.part()), {long: 0.0, short: 0.0}
            for turn in range(bench.scaled(_TURNS)):
                texts = [*map(saying, range(_SHORT - _TIMED)), *(event.text for event in islice(events, _TIMED))]
                turns = [(long, "long", next(starts)), (short, f"{sample.name}{turn}", 0)]
                # Whichever goes second finds the words in any cache.
                for lane, thread, start in turns[:: -1 if turn % 2 else 1]:
                    block = [_post(thread, start + n, text, regular=True) for n, text in enumerate(texts)]
                    feed(lane, block[: _SHORT - _TIMED])
                    spent[lane] += timed(partial(feed, lane, block[_SHORT - _TIMED :])).cpu
            each = [1000 * seconds / bench.scaled(_TURNS) / _TIMED for seconds in spent.values()]
            detail = "{:.2f} and {:.2f} ms of CPU a post".format(*each)
            rows.append(Row(f"{size:,} against {_SHORT}", sample.name, each[0] / each[1], most=1.2, detail=detail))
    yield against_targets(rows)


def feed(lane: Lane, events: Sequence[Event]) -> None:
    """Until the chores that they cause are done too."""
    for first in range(0, len(events), _SHORT):
        lane.step(events[first : first + _SHORT], time.time())
    while lane.busy:
        lane.step([], time.time())


def _post(thread: str, number: int, text: str, regular: bool) -> Event:
    parent = None if number == 0 else "0" if number % 5 == 0 else str(number - 1)
    author = f"regular {number // 2 % _REGULARS}" if regular else f"visitor {number // 2 % _VISITORS}"
    return Event(thread_id=thread, post_id=str(number), parent_id=parent, author=author, text=text)

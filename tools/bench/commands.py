"""Every other command, at a usual size and at ten times that."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import cycle, islice

from msgspec.structs import replace

from streamer.config.settings import Settings
from streamer.entailment import installation
from streamer.events import Event
from streamer.replay import replay
from streamer.replay.lane import Lane
from streamer.signals import Signal, fold
from streamer.training.tables import table
from tools.bench import posts
from tools.bench.bench import Bench
from tools.bench.clocks import command, cpu_seconds, timed
from tools.bench.cluster import Cluster
from tools.bench.threads import feed

_TINY = 4
_NOISE = 1.1


def section(bench: Bench) -> Iterator[str]:
    yield (
        f"CPU seconds, on short posts in one thread. The fixed cost is that of {_TINY} posts, and is taken off before "
        "the cost of a post is worked out: that should not rise with the size, but for a step where a thread outgrows "
        "the cache of posts. A restore is a daemon's start with an empty `state.dir`, until it is ready. For the edit, "
        "the posts are replies to the opening one."
    )
    jobs: dict[str, tuple[Callable[[Bench, int], float], int]] = {
        "`convert`": (_convert, 5000),
        "`publish`": (_publish, 5000),
        "`report`": (_report, 200),
        "`evaluate`": (_evaluate, 200),
        "`ask`": (_ask, 200),
        "a restore": (_restore, 800),
        "an edit of the opening post": (_edit, 500),
    }
    entailment, rows = Settings().entailment, []
    if not all(
        installation.location(entailment, part).is_dir() for part in (installation.SIGNALS, installation.ASKING)
    ):
        del jobs["`ask`"]
        yield "`ask` is not measured: run `streamer fetch` first."
    for name, (job, usual) in jobs.items():
        sizes = [times * max(bench.scaled(usual), 2 * _TINY) for times in (1, 10)]
        # The first run brings the job's files into memory.
        _, fixed, *spent = (job(bench, size) for size in (_TINY, _TINY, *sizes))
        whole = (f"{size:,} in {seconds:.2f}" for size, seconds in zip(sizes, spent, strict=True))
        each = (_a_post(seconds, fixed, size) for size, seconds in zip(sizes, spent, strict=True))
        rows.append((name, f"{fixed:.2f}", *whole, " and ".join(each)))
    yield table(("job", "fixed", "usual", "ten times", "ms a post"), rows)


def _a_post(seconds: float, fixed: float, size: int) -> str:
    return f"{1000 * (seconds - fixed) / (size - _TINY):.3f}" if seconds > fixed * _NOISE else "too little to tell"


def _thread(bench: Bench, size: int) -> list[Event]:
    return posts.in_one_thread(islice(cycle(event.text for event in bench.samples[0].part()), size))


def _table(bench: Bench, size: int) -> list[Signal]:
    return list(fold(replay(_thread(bench, size), bench.engine(), batch=100)).values())


def _convert(bench: Bench, size: int) -> float:
    return command("convert", bench.file(_thread(bench, size))).cpu


def _publish(bench: Bench, size: int) -> float:
    with Cluster(bench.broker.address, bench.path()) as cluster:
        return command("publish", bench.file(_thread(bench, size)), "--config", bench.file([cluster.settings_of()])).cpu


def _report(bench: Bench, size: int) -> float:
    return command("report", bench.file(bench.once(_table, bench, size)), "-o", "-").cpu


def _evaluate(bench: Bench, size: int) -> float:
    return command("evaluate", bench.file([*_thread(bench, size), *bench.once(_table, bench, size)])).cpu


def _ask(bench: Bench, size: int) -> float:
    return command("ask", bench.file(_thread(bench, size)), "a1 believes that the vote was a mistake").cpu


def _restore(bench: Bench, size: int) -> float:
    with Cluster(bench.broker.address, bench.path()) as cluster:
        daemon = cluster.add()
        cluster.drain(_thread(bench, size))
        daemon.stop()
        shutil.rmtree(daemon.state)
        daemon.start()
        seconds = cpu_seconds(daemon.ready().process.pid)
        if daemon.metric("restored_records_total") < size:
            raise RuntimeError(f"The daemon was ready before it had restored:\n{daemon.log}")
        return seconds


def _edit(bench: Bench, size: int) -> float:
    opening, *replies = _thread(bench, size + 1)
    with closing(Lane(bench.engine(), bench.path())) as lane:
        feed(lane, [opening, *(replace(reply, parent_id=opening.post_id) for reply in replies)])
        return timed(lambda: feed(lane, [replace(opening, text=f"{opening.text} I was wrong about this.")])).cpu

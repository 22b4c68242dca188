"""Bytes a post, and from them and a daemon's capacity what a feed needs."""

from collections.abc import Iterator
from math import ceil

from tqdm import tqdm

from streamer.config.settings import Settings
from streamer.kafka import topics
from streamer.training.tables import table
from tools.bench.bench import Bench
from tools.bench.steady import TOPICS, Steady, steady

_RATES = (100, 1_000, 10_000)


def section(bench: Bench) -> Iterator[str]:
    runs, settings = {sample.name: bench.once(steady, bench, sample) for sample in bench.samples}, Settings()
    yield (
        f"Bytes a post at half of capacity, as the broker stores them: with {settings.kafka.compression} and "
        "transaction markers, and before compaction. Capacity is one daemon's posts a second, by the clock."
    )
    yield table(
        ("posts", "capacity", "input", "routing", "changelog", "signals", "local disk"),
        (
            (name, *(f"{figure:,.0f}" for figure in (run.capacity, *map(run.stored.get, TOPICS), run.local)))
            for name, run in runs.items()
        ),
    )
    yield (
        "Worked out from those, not measured. Each daemon has a core and runs at half of its capacity. Partitions "
        f"leave room to double the daemons. State stays {settings.state.expire_after_days:g} days, and signals as long "
        "as their topic keeps them; threads that stay active longer need more. The broker's figures are for one "
        "replica and one subscriber, and its disk leaves out the input topic."
    )
    yield table(
        ("posts a second", "posts", "cores", "partitions", "local disk, in all", "broker disk", "written", "read"),
        ((f"{rate:,}", name, *needs(run, rate, settings)) for rate in _RATES for name, run in runs.items()),
    )


def needs(run: Steady, rate: int, settings: Settings) -> tuple[int | str, ...]:
    cores, step = ceil(rate / (run.capacity / 2)), settings.topics.partitions
    plans = {plan.name: plan for plan in topics.plans(settings, step)}
    state, signals = settings.state.expiry_seconds, int(plans[settings.topics.signals].config["retention.ms"]) / 1000
    written = sum(run.stored.values())
    return (
        cores,
        step * ceil(2 * cores / step),
        _bytes(rate * run.local * state),
        _bytes(rate * (run.stored["changelog"] * state + run.stored["signals"] * signals)),
        _bytes(rate * written) + "/s",
        # Only a restore reads the changelog.
        _bytes(rate * (written - run.stored["changelog"])) + "/s",
    )


def _bytes(count: float) -> str:
    return tqdm.format_sizeof(count, "B")

"""Words a CPU-second: the bare embedder, the daemon, and replay with each pack, in turns."""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from streamer.config.input import Input
from streamer.events import Event
from streamer.ingest.files import Files
from streamer.replay.spreading import spread
from streamer.report.lines import line
from streamer.training.tables import table
from tools.bench import posts
from tools.bench.bench import Bench
from tools.bench.clocks import Spent, timed
from tools.bench.cluster import Cluster
from tools.bench.embedder import Embedder
from tools.bench.figures import Row, against_targets

_TURNS = 2
# The embedder is slow, and has no fixed cost to spread. Five shares no factor with the threads' lengths.
_EMBEDDED = 5


def section(bench: Bench) -> Iterator[str]:
    yield (
        f"Short posts are of DEBAGREEMENT, and long ones of the Change My View pairs. Each sample is cut in {_TURNS}, "
        "and every part goes through all four in turn, after other posts have warmed them. `run` is Kafka to Kafka, "
        "without the broker's CPU. `replay` is from a file to JSON Lines, in one process, without loading. The "
        f"embedder has the batch size that proved fastest. It gets one post in {_EMBEDDED} before `run` and another "
        "after it, and its time is scaled by words."
    )
    rows, rates = [], []
    for sample in bench.samples:
        events = sample.part()
        embedder = Embedder(posts.texts(events[::_EMBEDDED]))
        bare, run_wall, run, replay_wall, replay, _, papers = np.array(list(_turns(bench, sample, embedder))).T
        for measure, theirs, ours, least in (
            ("`run` against the embedder, by CPU", bare, run, 2),
            ("`run` against `replay`, by CPU", replay, run, 0.9),
            ("`run` against `replay`, by the clock", replay_wall, run_wall, 0.9),
            ("`papers` against the default pack, by CPU", replay, papers, 2),
        ):
            turns = ", ".join(f"{ratio:.2f}" for ratio in theirs / ours)
            rows.append(Row(measure, sample.name, theirs.sum() / ours.sum(), least=least, detail=f"turns: {turns}"))
        words = posts.words(events)
        speeds = (f"{words / seconds.sum():,.0f}" for seconds in (bare, run, replay, papers))
        rates.append((f"{len(events):,} {sample.name}", words // len(events), embedder.batch, *speeds))
    yield against_targets(sorted(rows, key=lambda row: row.measure))
    yield "Words a CPU-second:"
    yield table(("posts", "words a post", "batch", "embedder", "`run`", "`replay`", "`replay --pack papers`"), rates)


def _turns(bench: Bench, sample: posts.Sample, embedder: Embedder) -> Iterator[tuple[float, ...]]:
    with Cluster(bench.broker.address, bench.path()) as cluster:
        cluster.add()
        cluster.drain(sample.warming)
        for pack in "default", "papers":
            _replayed(bench, sample.warming, pack)
        for turn in range(_TURNS):
            events = sample.part(1 / _TURNS, turn / _TURNS)
            before, after = events[::_EMBEDDED], events[1::_EMBEDDED]
            bare, run = embedder.seconds(posts.texts(before)), cluster.drain(events)
            bare += embedder.seconds(posts.texts(after))
            yield (
                bare * posts.words(events) / posts.words(before + after),
                *run,
                *_replayed(bench, events, "default"),
                *_replayed(bench, events, "papers"),
            )


def _replayed(bench: Bench, events: Sequence[Event], pack: str) -> Spent:
    batches = spread(Files([str(bench.file(events))], Input(), print), bench.engine(pack), jobs=1, live=False)
    return timed(lambda: deque((line(signal) for batch in batches for signal in batch.signals), maxlen=0))

"""Words a CPU-second on short and long posts: the bare embedder, replay with each pack, and the daemon."""

import argparse
import time
from collections import deque
from pathlib import Path

import msgspec
from nltk.tokenize.punkt import PunktSentenceTokenizer

from streamer import assembly
from streamer.config.settings import Models, Settings
from streamer.events import Event
from streamer.replay import replay
from streamer.training.corpora import cmv_pairs, debagreement
from streamer.training.tables import table
from tools.embedder import embedding_seconds
from tools.measure import clocks, default_rig, wait_for


def replay_seconds(events: list[Event], pack: str) -> float:
    engine, started = assembly.engine(Settings(models=Models(pack))), time.process_time()
    deque(map(msgspec.json.encode, replay(events, engine)), maxlen=0)
    return time.process_time() - started


def daemon_seconds(events: list[Event]) -> float:
    with default_rig() as rig:
        rig.create_input()
        daemon = rig.start().ready()
        before = clocks(daemon)
        rig.send(events)
        wait_for(daemon, len(events))
        return clocks(daemon)[1] - before[1]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("corpora", type=Path)
    corpora = parser.parse_args().corpora
    rows = []
    for name, threads in (
        ("debagreement", debagreement.read(corpora, "test")[:1500]),
        ("cmv-pairs", cmv_pairs.read(corpora)[:250]),
    ):
        events = [event for thread in threads for event in thread.events]
        words = sum(len(event.text.split()) for event in events)
        bare = embedding_seconds(
            [sentence for event in events for sentence in PunktSentenceTokenizer().tokenize(event.text)]
        )
        spent = bare, daemon_seconds(events), replay_seconds(events, "default"), replay_seconds(events, "papers")
        rates = (f"{words / seconds:,.0f} ({bare / seconds:.1f}x)" for seconds in spent)
        rows.append((f"{len(events)} of {name}", words // len(events), *rates))
    print(table(("posts", "words a post", "embedder", "`run`", "`replay`", "`replay --pack papers`"), rows))


if __name__ == "__main__":
    main()

"""Builds the engine that the settings describe."""

from streamer.config.settings import Settings
from streamer.entailment.loading import entailer
from streamer.errors import PackError
from streamer.pipeline import Engine
from streamer.scoring import folder
from streamer.scoring.scorer import Scorer
from streamer.text.body import Block, Body
from streamer.threads.influence import PARTS


def scorer(settings: Settings) -> Scorer:
    loaded = Scorer(folder.load(settings.models.pack))
    loaded.verify(Body([Block("text", 0, "This pack works. Every head of it has run.")], [], []))
    if missing := set(PARTS) - loaded.pack.influence.keys():
        raise PackError(
            f"The parts of the pack {loaded.pack.name} do not fit (no weight for {min(missing)}). Train it again."
        )
    return loaded


def engine(settings: Settings) -> Engine:
    loaded = scorer(settings)
    return Engine(
        loaded,
        window=settings.threads.window,
        ignored_authors=frozenset(name.casefold() for name in (*settings.authors.bots, *settings.authors.opted_out)),
        entailer=entailer(settings, loaded),
    )

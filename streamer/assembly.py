"""Builds the engine that the settings describe."""

from streamer.config.settings import Settings
from streamer.entailment.loading import entailer
from streamer.pipeline import Engine
from streamer.scoring import folder
from streamer.scoring.scorer import Scorer
from streamer.text.body import Block, Body


def scorer(settings: Settings) -> Scorer:
    loaded = Scorer(folder.load(settings.models.pack))
    loaded.verify(Body([Block("text", 0, "This pack works. Every head of it has run.")], [], []))
    return loaded


def engine(settings: Settings) -> Engine:
    loaded = scorer(settings)
    return Engine(
        loaded,
        window=settings.threads.window,
        ignored_authors=frozenset(name.casefold() for name in (*settings.authors.bots, *settings.authors.opted_out)),
        entailer=entailer(settings, loaded),
    )

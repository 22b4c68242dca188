"""Builds a shipped pack from the public corpora."""

from collections.abc import Sequence
from pathlib import Path

from streamer.scoring.encoder import MODEL
from streamer.scoring.pack import Pack
from streamer.scoring.scorer import Scorer
from streamer.training import crossvalidation, datasets, default, influence, persuasion
from streamer.training.corpora import cmv_chains, cmv_pairs
from streamer.training.influence import Excerpt
from streamer.training.labels import LabelledThread
from streamer.training.papers.recipe import recipe as papers_recipe
from streamer.training.recipe import Recipe


def recipe_for(pack: Pack, corpora: Path) -> Recipe:
    """The recipe that made a shipped pack. Its encoder, if it has one, is taken as it is."""
    return default.recipe(corpora, pack) if MODEL in pack.resources else papers_recipe(corpora)


def case_group(recipe: Recipe) -> str:
    return "case:encoder.unit" if "encoder.unit" in recipe.fixed else "case"


def build(recipe: Recipe, threads: Sequence[LabelledThread], corpora: Path) -> Scorer:
    scorer = crossvalidation.fitted(recipe, threads)
    pairs, group = datasets.pairs(corpora), case_group(recipe)
    scorer.pack.heads["persuasion"] = persuasion.fitted(list(persuasion.sides(pairs, scorer, group).values()), group)
    scorer.pack.influence = influence.fitted(_outcomes(corpora, pairs), scorer)
    return scorer


def _outcomes(corpora: Path, pairs: list[LabelledThread]) -> list[Excerpt]:
    """Whole threads are kept for testing, so the weights come from excerpts: chains that won, quarrels, and pairs."""
    chains = datasets.for_heads(datasets.chains(corpora))
    quarrels = [thread for thread in datasets.branches(corpora) if "_ah_" in thread.events[0].thread_id]
    return [
        *(Excerpt(thread, {cmv_chains.WINNER: True}, 0) for thread in chains),
        *(Excerpt(thread, {event.author or "": False for event in thread.events}, 0) for thread in quarrels),
        *(Excerpt(thread, {cmv_pairs.WINNER: True, cmv_pairs.LOSER: False}, 1) for thread in pairs[: len(chains)]),
    ]

"""Builds a recipe's pack, and measures it on threads that it was not fitted on."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
from tqdm import tqdm

from streamer.scoring.head import Head
from streamer.scoring.pack import Pack
from streamer.scoring.scorer import Scorer
from streamer.threads.influence import PARTS
from streamer.training.datasets import bucket
from streamer.training.evaluation import Results, evaluate
from streamer.training.fitting import fit_heads
from streamer.training.given import with_claims_given
from streamer.training.labels import LabelledThread
from streamer.training.preparation import Prepared, prepare
from streamer.training.recipe import Recipe

FOLDS = 5
_ARGUMENT_FREE = ("stance", "conceding", "concession")


def blank(recipe: Recipe) -> Scorer:
    """A pack with no fitted heads. Persuasion and influence are flat until building.py fits them."""
    heads = recipe.fixed | {"persuasion": Head({"turn": np.zeros((2, 1), np.float32)}, np.zeros(1, np.float32))}
    return Scorer(
        Pack(recipe.name, "unsaved", heads, dict(recipe.thresholds), dict.fromkeys(PARTS, 0.0), dict(recipe.resources))
    )


def fitted(recipe: Recipe, threads: Iterable[LabelledThread]) -> Scorer:
    scorer = blank(recipe)
    fit_heads(scorer, recipe.plans, prepare([*threads, *recipe.background], scorer))
    return scorer


def crossvalidate(recipe: Recipe, forums: Mapping[str, Sequence[LabelledThread]]) -> dict[str, Results]:
    """Heads and thresholds are fitted anew for each fold, on all forums. Their labels are of claims and links alone."""
    scorer, results = blank(recipe), {name: Results() for name in forums}
    background, labelled = prepare(recipe.background, scorer), prepare(chain(*forums.values()), scorer)
    # These read no argument labels, so they are the same in every fold.
    fit_heads(scorer, [plan for plan in recipe.plans if plan.name in _ARGUMENT_FREE], background)
    plans = [plan for plan in recipe.plans if plan.name not in _ARGUMENT_FREE]
    background = [post for post in background if _has_arguments(post)]
    for fold in tqdm(range(FOLDS), "Cross-validating", unit=" folds", leave=False, disable=None):
        training = [post for post in labelled if bucket(post.thread.group, FOLDS) != fold] + background
        tested = {
            name: [one for one in threads if bucket(one.group, FOLDS) == fold] for name, threads in forums.items()
        }
        fit_heads(scorer, plans, training)
        for name, threads in tested.items():
            evaluate(threads, scorer, results[name])
        for name, threads in tested.items():
            if claimed := [thread for thread in threads if "claim" in thread.tasks]:
                with_claims_given(scorer, plans, training, prepare(claimed, scorer), results[name])
    return results


def _has_arguments(post: Prepared) -> bool:
    return bool(set(post.thread.tasks) - set(_ARGUMENT_FREE))

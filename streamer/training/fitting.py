"""Fits a pack's heads in turn, each on what the heads before it would have said of posts that they had not seen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import numpy as np
from tqdm import tqdm

from streamer.scoring.bearings import STANCES
from streamer.scoring.examples import Floats, Pairs, Passage
from streamer.scoring.head import Head, sigmoid
from streamer.scoring.pack import Pack
from streamer.scoring.scorer import Scorer
from streamer.scoring.tables import UnitPairs
from streamer.training import linear
from streamer.training.datasets import bucket
from streamer.training.preparation import Prepared
from streamer.training.recipe import Plan

THRESHOLDED = ("claim", "justification", "later_justification", "attack", "support", "concession")
LEAST_EXAMPLES = 10
_GRID = np.arange(5, 91) / 100


def fit_heads(scorer: Scorer, plans: Sequence[Plan], posts: Sequence[Prepared], refit: bool = False) -> list[str]:
    """Put the heads and their thresholds into the scorer's pack, and return the names of those that were fitted.

    With `refit`, each head is corrected and not replaced, and stays as it is where there are too few labels.
    """
    pack, fitted = scorer.pack, []
    passages = [post.entry.passage for post in posts]
    for passage in passages:
        _forget_heads(passage, [plan.name for plan in plans])
    for plan in tqdm(plans, "Fitting", unit=" heads", leave=False, disable=None):
        if fit_head(pack, plan, posts, pack.heads[plan.name] if refit else None):
            fitted.append(plan.name)
        if plan.name == "claim":
            scorer.find_claims(passages)
        elif plan.name == "justification":
            scorer.find_reasons(passages)
    return fitted


def fit_head(pack: Pack, plan: Plan, posts: Sequence[Prepared], earlier: Head | None = None) -> bool:
    found = [(post, example, right) for post in posts for example, right in plan.rows(post)]
    right = np.concatenate([right for _, _, right in found]) if found else np.zeros(0, np.float32)
    if earlier and np.bincount(right.astype(int), minlength=max(len(earlier.bias), 2)).min() < LEAST_EXAMPLES:
        return False
    if all(post.thread.by_model for post, _, _ in found):
        plan = replace(plan, by_people=False)
    sizes = [len(example) for _, example, _ in found]
    table = linear.Labelled(
        [example for _, example, _ in found],
        right,
        np.repeat([post.thread.weight for post, _, _ in found], sizes).astype(np.float32),
        np.repeat([bucket("inner" + post.thread.group, linear.INNER_FOLDS) for post, _, _ in found], sizes),
        np.repeat([plan.by_people and post.thread.by_model for post, _, _ in found], sizes),
    )
    if plan.prevalence:
        yes = right > 0
        table.weights[yes] *= (
            plan.prevalence / (1 - plan.prevalence) * table.weights[~yes].sum() / table.weights[yes].sum()
        )
    pack.heads[plan.name], logits = linear.fit(pack, plan.groups, table, plan.estimator, earlier)
    each = np.split(logits, np.cumsum(sizes)[:-1])
    for example, own in zip(table.examples, each, strict=True):
        example.memo[f"head:{plan.name}"] = own
    if plan.name in THRESHOLDED:
        pack.thresholds[plan.name] = _threshold(plan, posts, table, sigmoid(logits[:, 0]))
    elif plan.name == "stance":
        # The likeliest stance alone would seldom be the rarest one.
        shares = np.bincount(right.astype(int), table.weights) / table.weights.sum()
        pack.thresholds |= dict(zip(STANCES, np.sqrt(shares).round(3).tolist(), strict=True))
    return True


def _threshold(plan: Plan, posts: Sequence[Prepared], table: linear.Labelled, scores: Floats) -> float:
    """Half of the best out-of-fold F1, which is where a probability starts to raise F1 (Lipton et al. 2014).

    The top of the curve is too flat and noisy to read the threshold off. Labelled items that are not among the
    candidates count too.
    """
    rows = np.arange(len(scores))
    if isinstance(table.examples[0], Pairs):
        starts = UnitPairs(cast(Sequence[Pairs], table.examples)).by_source.starts
        rows = np.array([run[scores[run].argmax()] for run in np.split(rows, starts[1:])])
    rows = rows[~table.aside[rows]]
    labelled = float(table.weights[rows] @ table.right[rows])
    if not plan.prevalence:
        counted = (post for post in posts if plan.name in post.thread.tasks)
        counted = (post for post in counted if not (plan.by_people and post.thread.by_model))
        whole = sum(post.thread.weight for post in counted for label in post.labels if label.task == plan.name)
        labelled = max(labelled, whole)
    published = (scores[rows] >= _GRID[:, None]) * table.weights[rows]
    f1 = 2 * (published @ table.right[rows]) / (published.sum(axis=1) + labelled)
    return round(float(max(f1.max() / 2, _GRID[0])), 3)


def _forget_heads(passage: Passage, names: list[str]) -> None:
    """Drop what an earlier fold's heads said."""
    passage.claims, passage.contenders, passage.reasons = {}, {}, []
    for group in [group for group in passage.memo if group.rpartition(":")[2] in names]:
        del passage.memo[group]

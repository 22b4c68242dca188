"""Measures justifications with the labelled claims given, as Biran and Rambow 2011 do."""

from collections.abc import Sequence

from streamer.scoring.scorer import Scorer
from streamer.training import baselines
from streamer.training.evaluation import Results
from streamer.training.fitting import fit_head
from streamer.training.labels import Label
from streamer.training.preparation import Prepared
from streamer.training.recipe import Plan
from streamer.training.rows import units_of

GIVEN = "justification, claims given"


def with_claims_given(
    scorer: Scorer, plans: Sequence[Plan], training: Sequence[Prepared], tested: Sequence[Prepared], results: Results
) -> None:
    """Fits the scorer's justification head again, for claims that are known, and adds its row to the results."""
    training = [post for post in training if "claim" in post.thread.tasks]
    for post in (*training, *tested):
        claims = [units_of(post.entry, label.span) for label in post.labels if label.task == "claim"]
        passage = post.entry.passage
        passage.claims = passage.contenders = dict.fromkeys(sorted({units[0] for units in claims if units}), 1.0)
    fit_head(scorer.pack, next(plan for plan in plans if plan.name == "justification"), training)
    scorer.find_reasons([post.entry.passage for post in tested])
    for post in tested:
        entry = post.entry
        found = [
            (Label("justification", entry.span(source), entry.span(target)), score)
            for source, target, score in entry.passage.reasons
        ]
        labels = [label for label in post.labels if label.task == "justification"]
        results.add(GIVEN, post.thread.group, found, list(baselines.nearest_claim(post)), labels)

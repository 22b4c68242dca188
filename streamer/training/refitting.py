"""Adapts a pack's heads to a user's labelled threads, with scikit-learn alone."""

from collections.abc import Sequence

from streamer.errors import StreamerError
from streamer.scoring.scorer import Scorer
from streamer.training import rows
from streamer.training.fitting import LEAST_EXAMPLES, fit_heads
from streamer.training.labels import LabelledThread
from streamer.training.preparation import prepare
from streamer.training.recipe import Plan, logistic

_ROWS = {
    "claim": rows.claims,
    "justification": rows.justifications,
    "later_justification": rows.later_justifications,
    "attack": rows.attacks,
    "support": rows.supports,
    "stance": rows.stances,
    "concession": rows.concessions,
}


def refit(scorer: Scorer, threads: Sequence[LabelledThread]) -> list[str]:
    """Correct the scorer's heads and choose their thresholds anew. Returns the heads that had labels enough."""
    plans = [Plan(name, found, tuple(scorer.pack.heads[name].weights), logistic(0.05)) for name, found in _ROWS.items()]
    fitted = fit_heads(scorer, plans, prepare(threads, scorer), refit=True)
    if not fitted:
        raise StreamerError(f"There are too few labels: a task needs at least {LEAST_EXAMPLES} of each answer.")
    return fitted

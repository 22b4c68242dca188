"""What a pack is made of: which heads, over which feature groups, fitted on what."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sklearn.linear_model import LogisticRegression

from streamer.scoring.head import Head
from streamer.training import rows
from streamer.training.labels import LabelledThread


def logistic(strength: float = 1.0) -> Callable[[], Any]:
    """`strength` is scikit-learn's C: the smaller, the closer to zero the weights are held."""
    return lambda: LogisticRegression(C=strength, max_iter=300, tol=1e-3)


@dataclass(frozen=True)
class Plan:
    """One head. A later plan's groups may name it, as `head:NAME`, and are then fitted on its out-of-fold logits."""

    name: str
    rows: rows.Rows
    groups: tuple[str, ...]
    estimator: Callable[[], Any] = field(default_factory=logistic)
    """Makes a linear scikit-learn classifier."""
    prevalence: float | None = None
    """The share of rows that are right in real threads, where the training data was collected at another."""
    by_people: bool = False
    """The scale and the threshold follow people's labels alone. A model's are easier to predict, and differ in rate."""


@dataclass
class Recipe:
    name: str
    resources: dict[str, bytes]
    plans: list[Plan]
    """In the order of fitting: claims before justifications, and those before the rest."""
    background: list[LabelledThread]
    """Fitted on in every fold, beside the threads that are cross-validated."""
    fixed: dict[str, Head] = field(default_factory=dict)
    """Heads that came with the encoder."""
    thresholds: dict[str, float] = field(default_factory=dict)
    """Those that are set and not fitted."""

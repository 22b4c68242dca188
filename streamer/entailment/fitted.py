"""The small fitted part of the entailment model, which ships in models/entailment."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from streamer.scoring.examples import Floats
from streamer.scoring.head import softmax

HEADS, GATE = "heads.json", "gate.npz"


class Linear(msgspec.Struct, frozen=True):
    """Logistic regression, with a row of weights and a bias for each class."""

    classes: list[str]
    weights: list[list[float]]
    bias: list[float]

    def chances(self, features: Sequence[float] | Floats) -> dict[str, float]:
        logits = np.array(self.weights) @ np.array(features) + self.bias
        return dict(zip(self.classes, softmax(logits).tolist(), strict=True))


class Heads(msgspec.Struct, frozen=True):
    label: Linear
    """The type of a hypothesis."""
    echo: Linear
    """Whether a reply takes over what it answers: same, agree or other."""
    statement: Linear
    """Whether one sentence shows a hypothesis of its author: yes or no."""
    thread: Linear
    """Whether a thread shows a hypothesis: yes or no."""


@dataclass(frozen=True)
class Tables:
    """The gate's. `rough` and `fine` are the vectors of a sample of forum sentences at each of its two stages."""

    tokens: Floats
    projection: Floats
    rough: Floats
    fine: Floats
    personal: Floats


def shipped() -> Path:
    """The wheel holds models/ inside the package, and a checkout beside it."""
    package = Path(__file__).parent.parent
    return (package if (package / "models").is_dir() else package.parent) / "models" / "entailment"


def heads(folder: Path) -> Heads:
    return msgspec.json.decode((folder / HEADS).read_bytes(), type=Heads)


def tables(folder: Path) -> Tables:
    """Each row is stored in 8 bits, with a scale."""
    with np.load(folder / GATE) as arrays:
        rows = {name: arrays[name] * arrays[f"{name}_scale"] for name in ("tokens", "projection", "rough", "fine")}
        return Tables(**rows, personal=arrays["personal"].astype(np.float32))

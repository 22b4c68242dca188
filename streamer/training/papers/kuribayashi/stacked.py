"""The paper's four models, for one outer fold of its nested cross-validation (sections 5 and 6.1)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from streamer.scoring.examples import Floats
from streamer.training.papers.design import Classes, Design, Mask, Rows
from streamer.training.papers.kuribayashi.texts import Texts

TASKS = ("support", "attack")
SIMPLE = "simple"
STACKED = {
    "subtask-stacked": ("subtasks",),
    "+ macro": ("subtasks", "macro"),
    "+ macro + flow": ("subtasks", "macro", "flow"),
}
INNER_FOLDS = 3
_OWN = ("lemmas", "tags", "opening", "sentence_length", "connectives")
_SEGMENT = ("place", *_OWN, *(f"{side}:{group}" for side in ("previous", "following") for group in _OWN))
_PAIR = ("offset", "shared_words", *(f"{end}:{group}" for end in ("source", "target") for group in _SEGMENT))
_SURFACE_C = (0.01, 0.1, 1.0)
_STACKED_C = (0.1, 1.0, 10.0)


def predict(texts: Texts, training: Mask) -> dict[str, dict[str, Mask]]:
    """By model and task, the answer for every pair. Only the answers for texts outside `training` are held out."""
    folds = np.where(training, training.cumsum() % INNER_FOLDS, -1)
    units, pairs = Tuner(texts.units, _SEGMENT, folds), Tuner(texts.pairs, _PAIR, folds)
    found = {SIMPLE: {task: pairs.logits(texts.truth[task], _SURFACE_C)[:, 0] > 0 for task in TASKS}}
    for head in ("claim", "function", "role", "attacked", "supported"):
        texts.units.preset(head, units.logits(texts.truth[head], _SURFACE_C))
    texts.pairs.preset("attachment", pairs.logits(texts.truth["attachment"], _SURFACE_C))
    rows = Rows(texts.pack, texts.all_pairs)
    for model, groups in STACKED.items():
        main = Tuner(rows, groups, folds)
        found[model] = {task: main.logits(texts.truth[task], _STACKED_C)[:, 0] > 0 for task in TASKS}
    return found


class Tuner:
    """Logistic regression with balanced classes, its C chosen for macro-F1 on the inner folds."""

    def __init__(self, rows: Rows, groups: Sequence[str], folds: NDArray[np.intp]) -> None:
        """`folds` has each example's inner fold, or -1 outside the training set."""
        self._rows, self._training = rows, rows.of(folds >= 0)
        self._whole = Design(rows, groups, self._training)
        self._held = [rows.of(folds == fold) for fold in range(INNER_FOLDS)]

    def logits(self, truth: Classes, strengths: Sequence[float]) -> Floats:
        """No row's logits come from a head that saw its text: training rows get theirs from the inner folds."""
        tried = {c: self._whole.out_of_fold(truth, c, self._held) for c in strengths}
        best = max(tried, key=lambda c: macro_f1(truth[self._training], _classes(tried[c])))
        logits = self._rows.logits(self._whole.logistic(truth, best))
        logits[self._training] = tried[best]
        return logits


def macro_f1(truth: Classes, guessed: Classes) -> float:
    sides = [(truth == each, guessed == each) for each in np.unique(truth)]
    return float(np.mean([2 * (real & said).sum() / (real.sum() + said.sum()) for real, said in sides]))


def _classes(logits: Floats) -> Classes:
    return logits[:, 0] > 0 if logits.shape[1] == 1 else logits.argmax(axis=1)

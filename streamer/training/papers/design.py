"""scikit-learn's naive Bayes and logistic regression, each turned into a linear head over feature groups."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from streamer.scoring.examples import Example, Floats, Matrix
from streamer.scoring.head import Head
from streamer.scoring.pack import Pack
from streamer.training.linear import linear_form, stacked
from streamer.training.papers.naive_bayes import NaiveBayes

Mask = NDArray[np.bool_]
Classes = NDArray[Any]


class Rows:
    """The rows of many examples, one under another, so that a cross-validation works each group out once."""

    def __init__(self, pack: Pack, examples: Sequence[Example]) -> None:
        self._pack, self._examples = pack, examples
        self._sizes = [len(example) for example in examples]
        self._groups: dict[str, Matrix] = {}

    def features(self, group: str) -> Matrix:
        if group not in self._groups:
            self._groups |= stacked(self._pack, [group], self._examples)
        return self._groups[group]

    def of(self, chosen: Sequence[bool] | Mask) -> Mask:
        """From a choice of examples to their rows."""
        return np.repeat(chosen, self._sizes)

    def split(self, values: NDArray[Any]) -> list[NDArray[Any]]:
        """From a value for each row to an array for each example."""
        return np.split(values, np.cumsum(self._sizes)[:-1])

    def logits(self, head: Head) -> Floats:
        return head.logits(lambda group, weights: self.features(group) @ weights)

    def preset(self, head: str, logits: Floats) -> None:
        """Make these what the head says of the examples, for the groups that stack on it."""
        for example, own in zip(self._examples, self.split(logits), strict=True):
            example.memo[f"head:{head}"] = own


class Design:
    """Some of the rows, in some of the groups, less the columns that are empty in them."""

    def __init__(self, rows: Rows, groups: Sequence[str], chosen: Mask) -> None:
        parts = [rows.features(group)[chosen] for group in groups]
        self._groups, self._chosen = groups, chosen
        self._ends = np.cumsum([part.shape[1] for part in parts])
        stack = sparse.hstack([sparse.csr_array(part) for part in parts], "csr")
        self._used = np.flatnonzero(np.bincount(stack.indices, minlength=stack.shape[1]))
        self.matrix = stack[:, self._used]

    def naive_bayes(self, truth: Classes) -> Head:
        return self.head(*linear_form(NaiveBayes().fit(self.matrix, truth[self._chosen])))

    def logistic(self, truth: Classes, c: float) -> Head:
        """With balanced classes. One logit for two classes; one for each of more."""
        return self.head(*linear_form(_logistic(self.matrix, truth[self._chosen], c)))

    def out_of_fold(self, truth: Classes, c: float, folds: Sequence[Mask]) -> Floats:
        """For each chosen row, the logits of such a head fitted on the other folds."""
        truth = truth[self._chosen]
        logits = np.zeros((len(truth), 1 if truth.dtype == bool else len(set(truth))), np.float32)
        for held in (fold[self._chosen] for fold in folds):
            weights, bias = linear_form(_logistic(self.matrix[~held], truth[~held], c))
            logits[held] = self.matrix[held] @ weights + bias
        return logits

    def by_column(self, of_group: dict[str, float]) -> NDArray[np.float64]:
        return np.repeat([of_group[group] for group in self._groups], np.diff(self._ends, prepend=0))[self._used]

    def head(self, weights: NDArray[Any], bias: NDArray[Any]) -> Head:
        """From weights with a row for each column of `matrix`."""
        full = np.zeros((self._ends[-1], weights.shape[1]), np.float32)
        full[self._used] = weights
        return Head(dict(zip(self._groups, np.split(full, self._ends[:-1]), strict=True)), bias.astype(np.float32))


def _logistic(matrix: Matrix, truth: Classes, c: float) -> Any:
    solver = "liblinear" if truth.dtype == bool else "newton-cg"
    return LogisticRegression(C=c, class_weight="balanced", solver=solver, tol=1e-3).fit(matrix, truth)

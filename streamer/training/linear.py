"""Fits one linear head with scikit-learn, with out-of-fold logits for choosing its threshold and for stacking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from streamer.scoring.examples import Example, Floats, Matrix
from streamer.scoring.head import Head
from streamer.scoring.pack import Pack
from streamer.scoring.tables import tables

INNER_FOLDS = 3
# Scaling up an earlier head's logits frees their weight from the penalty, so few labels leave that head much as it was.
_TRUST = 10


@dataclass
class Labelled:
    """Each array has an entry for each row of the examples, in their order."""

    examples: Sequence[Example]
    right: Floats
    weights: Floats
    folds: NDArray[np.intp]
    aside: NDArray[np.bool_]
    """These rows get a bias of their own while fitting, and the head is then scaled to the others (Platt 1999)."""


def fit(
    pack: Pack, groups: Sequence[str], labelled: Labelled, estimator: Callable[[], Any], earlier: Head | None = None
) -> tuple[Head, Floats]:
    """With an `earlier` linear head over the same groups, what is fitted is a correction to it."""
    blocks = stacked(pack, groups, labelled.examples)
    columns = list(blocks.values())
    if earlier:
        columns.append(_TRUST * earlier.logits(lambda group, weights: blocks[group] @ weights))
    columns.append(labelled.aside[:, None].astype(np.float32))
    matrix = (
        sparse.hstack([sparse.csr_array(part) for part in columns], "csr")
        if any(map(sparse.issparse, columns))
        else np.hstack(columns)
    )

    def fitted(rows: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        model = estimator().fit(matrix[rows], labelled.right[rows], sample_weight=labelled.weights[rows])
        weights, bias = linear_form(model)
        weights[-1] = 0
        return weights, bias

    weights, bias = fitted(np.ones(len(labelled.right), bool))
    logits = matrix @ weights + bias
    for fold in range(INNER_FOLDS):
        held = labelled.folds == fold
        if held.any() and set(np.unique(labelled.right[~held])) == set(np.unique(labelled.right)):
            inner_weights, inner_bias = fitted(~held)
            logits[held] = matrix[held] @ inner_weights + inner_bias
    if labelled.aside.any():
        kept = ~labelled.aside
        scaling = estimator().fit(logits[kept], labelled.right[kept], sample_weight=labelled.weights[kept])
        slopes, shift = linear_form(scaling)
        weights, bias, logits = weights @ slopes, bias @ slopes + shift, logits @ slopes + shift
    *parts, blend = np.split(weights[:-1], np.cumsum([block.shape[1] for block in blocks.values()]))
    head = Head(dict(zip(groups, parts, strict=True)), bias)
    if earlier:
        head = Head(
            {group: part + earlier.weights[group] @ blend * _TRUST for group, part in head.weights.items()},
            bias + earlier.bias @ blend * _TRUST,
        )
    return head, logits.astype(np.float32)


def linear_form(model: Any) -> tuple[Floats, Floats]:
    """The weights and bias of a fitted linear classifier: one column for two classes, else one for each."""
    return np.ascontiguousarray(model.coef_.T, np.float32), np.asarray(model.intercept_, np.float32)


def stacked(pack: Pack, groups: Sequence[str], examples: Sequence[Example]) -> dict[str, Matrix]:
    """By group, the rows of all the examples."""
    each = zip(*([pack.features(group, rows) for group in groups] for rows in tables(examples)), strict=True)
    return {
        group: sparse.vstack(parts, "csr") if sparse.issparse(parts[0]) else np.concatenate(parts)
        for group, parts in zip(groups, each, strict=True)
    }

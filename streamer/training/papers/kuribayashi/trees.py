"""Decodes each text as a tree, with heads fitted together for the likelihood of whole trees. Not in the paper."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from streamer.scoring.examples import Indices
from streamer.scoring.head import Head
from streamer.training.papers.design import Design, Mask
from streamer.training.papers.kuribayashi.arborescence import best_tree
from streamer.training.papers.kuribayashi.readings import ATTACKS, CENTRAL, LINKS, OPPONENTS, Doubles, Parts, Readings
from streamer.training.papers.kuribayashi.texts import Texts

_IS_ATTACK = np.isin(np.arange(LINKS), ATTACKS)
# A link's six scores are sums of shared ones (any link, attack, support, to the claim, not to it) and its own.
_SHARING: Doubles = np.vstack(
    (np.ones(LINKS), _IS_ATTACK, ~_IS_ATTACK, np.arange(LINKS) >= 4, np.arange(LINKS) < 4, np.eye(LINKS))
)
# By group, the standard deviation of the weights' prior. Chosen on the corpus's second part.
_UNIT = {
    "place": 0.5,
    "connectives": 1.0,
    "previous:connectives": 0.7,
    "following:connectives": 0.7,
    "opening": 0.5,
    "lemmas": 0.4,
    "tags": 0.2,
}
_LINK = {"offset": 0.5, "steering": 0.3, "shared_words": 0.3, "source:place": 0.2, "target:place": 0.2}
_STEPS = 40


class Heads(NamedTuple):
    unit: Head
    link: Head
    opponents: Head


class Trees:
    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._sizes = np.array([len(passage) for passage in texts.passages])
        self._readings = {size: Readings(size) for size in set(self._sizes.tolist())}
        self._gold = [
            self._readings[len(text.segments)].counts(text.opponent, {i: j for i, (j, _) in text.edges.items()})
            for text in texts.texts
        ]

    def fit(self, training: Mask) -> Heads:
        units = Design(self._texts.units, list(_UNIT), self._texts.units.of(training))
        links = Design(self._texts.pairs, list(_LINK), self._texts.pairs.of(training))
        unit_scale, link_scale = units.by_column(_UNIT)[:, None], links.by_column(_LINK)[:, None]
        gold = [
            np.concatenate([self._gold[at][part][0].reshape(-1, width) for at in np.flatnonzero(training)])
            for part, width in enumerate((3, LINKS, OPPONENTS))
        ]
        cuts = np.cumsum([len(unit_scale) * 3, len(link_scale) * len(_SHARING), LINKS])

        def unpacked(flat: Doubles) -> list[Doubles]:
            unit, link, bias, opponents = np.split(flat, cuts)
            return [
                unit.reshape(-1, 3) * unit_scale,
                link.reshape(-1, len(_SHARING)) @ _SHARING * link_scale,
                bias,
                opponents,
            ]

        def loss(flat: Doubles) -> tuple[float, Doubles]:
            """The negative log posterior and its gradient, with each weight in units of its prior's deviation."""
            unit, link, bias, opponents = unpacked(flat)
            scores = [units.matrix @ unit, links.matrix @ link + bias, np.tile(opponents, (training.sum(), 1))]
            partition, expected = self._expected(scores, self._sizes[training])
            errors = [ours - theirs for ours, theirs in zip(expected, gold, strict=True)]
            slopes = (
                units.matrix.T @ errors[0] * unit_scale,
                links.matrix.T @ errors[1] * link_scale @ _SHARING.T,
                errors[1].sum(axis=0),
                errors[2].sum(axis=0),
            )
            value = partition - sum(np.vdot(*pair) for pair in zip(scores, gold, strict=True)) + flat @ flat / 2
            return float(value), np.concatenate([slope.ravel() for slope in slopes]) + flat

        start = np.zeros(cuts[-1] + OPPONENTS)
        unit, link, bias, opponents = unpacked(
            minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS, "ftol": 1e-4}).x
        )
        return Heads(units.head(unit, np.zeros(3)), links.head(link, bias), Head({}, opponents.astype(np.float32)))

    def chances(self, heads: Heads) -> list[Doubles]:
        """The probabilities of Parts, with a row for every segment, pair and text."""
        logits = [
            self._texts.units.logits(heads.unit),
            self._texts.pairs.logits(heads.link),
            np.tile(heads.opponents.bias, (len(self._sizes), 1)),
        ]
        return self._expected([each.astype(float) for each in logits], self._sizes)[1]

    def predict(self, training: Mask) -> dict[str, Mask]:
        """By task, the answer for every pair: the tree that is expected to have the most links right."""
        units, links, _ = self.chances(self.fit(training))
        attack, support = links[:, _IS_ATTACK].sum(axis=1), links[:, ~_IS_ATTACK].sum(axis=1)
        linked = np.concatenate(list(self._decoded(units[:, CENTRAL], np.maximum(attack, support))))
        return {"support": linked & (support >= attack), "attack": linked & (support < attack)}

    def _decoded(self, central: Doubles, gains: Doubles) -> Iterator[Mask]:
        texts = self._texts
        for pairs, roots, each in zip(
            texts.all_pairs, texts.units.split(central), texts.pairs.split(gains), strict=True
        ):
            square = np.zeros((len(roots), len(roots)))
            square[pairs.i, pairs.j] = each
            tree = best_tree(square, int(roots.argmax()))
            yield np.array([tree.get(i) == j for i, j in zip(pairs.i, pairs.j, strict=True)])

    def _expected(self, scores: list[Doubles], sizes: Indices) -> tuple[float, list[Doubles]]:
        """Readings.expected for the rows of texts of mixed lengths."""
        partition, found = 0.0, [np.zeros_like(each) for each in scores]
        for size in np.unique(sizes).tolist():
            alike = sizes == size
            rows = np.repeat(alike, sizes), np.repeat(alike, sizes * (sizes - 1)), alike
            units, links, opponents = (each[chosen] for each, chosen in zip(scores, rows, strict=True))
            part, chances = self._readings[size].expected(
                Parts(units.reshape(-1, size, 3), links.reshape(alike.sum(), -1, LINKS), opponents)
            )
            partition += part
            for each, chosen, chance in zip(found, rows, chances, strict=True):
                each[chosen] = chance.reshape(-1, each.shape[1])
        return partition, found

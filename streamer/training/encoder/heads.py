"""The heads that are fine-tuned with the encoder. They mirror scoring/features/meaning.py, with gradients."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from streamer.scoring.head import Head
from streamer.training.encoder.batches import Batch, Rows
from streamer.training.encoder.lessons import HEADS, UNKNOWN
from streamer.training.encoder.network import WIDTH, Tensor

_HIDDEN = 96
_VECTORS = {"vector": 1, "neighbours": 2, "source:vector": 1, "target:vector": 1, "product": 1, "gist": 4}
# About the rows of each head in one batch, so that a batch with few of them does not give each a huge step.
_USUAL = {
    "encoder.unit": 50,
    "encoder.conceding": 25,
    "encoder.within": 80,
    "encoder.later": 80,
    "encoder.answer": 60,
    "encoder.stance": 20,
}


class Heads:
    def __init__(self, fixed_widths: Mapping[str, int]) -> None:
        self._widths = {group: WIDTH * count for group, count in _VECTORS.items()} | dict(fixed_widths)
        self._networks = {
            name: nn.Sequential(
                nn.Linear(sum(self._widths[group] for group in moving + fixed), _HIDDEN),
                nn.ReLU(),
                nn.Linear(_HIDDEN, outputs),
            )
            for name, (moving, fixed, outputs) in HEADS.items()
        }
        self.modules = nn.ModuleList(self._networks.values())

    def answers(self, vectors: Tensor, batch: Batch) -> dict[str, tuple[Tensor, Tensor]]:
        """By head: the probability of each answer in each row, and the loss."""
        found = {}
        for name, rows in batch.rows.items():
            logits = self._networks[name](torch.cat([*_moving(name, vectors, batch, rows), rows.fixed], dim=1))
            if name == "encoder.unit":
                losses = functional.binary_cross_entropy_with_logits(logits, rows.right, reduction="none")
                chances, loss = logits.sigmoid(), (losses * (rows.right != UNKNOWN)).sum(1) @ rows.weight
            elif name == "encoder.conceding":
                chances, loss = _any(logits[:, 0], batch.posts, rows)
            elif name == "encoder.stance":
                chances, loss = (
                    logits.softmax(1),
                    functional.cross_entropy(logits, rows.right, reduction="none") @ rows.weight,
                )
            else:
                chances, loss = _choice(logits, rows)
            found[name] = chances, loss / _USUAL[name]
        return found

    def load(self, heads: Mapping[str, Head]) -> None:
        for name, (first, _, last) in self._networks.items():
            head = heads[name]
            first.weight.data, first.bias.data = (
                torch.tensor(np.vstack(list(head.weights.values())).T.copy()),
                torch.tensor(head.bias),
            )
            output = torch.tensor(head.output)
            last.weight.data, last.bias.data = output[:-1].T.contiguous(), output[-1]

    def exported(self) -> dict[str, Head]:
        heads = {}
        for name, (first, _, last) in self._networks.items():
            groups = HEADS[name][0] + HEADS[name][1]
            parts = np.split(first.weight.detach().numpy().T, np.cumsum([self._widths[group] for group in groups])[:-1])
            output = np.vstack((last.weight.detach().numpy().T, last.bias.detach().numpy()))
            weights = {group: np.ascontiguousarray(part) for group, part in zip(groups, parts, strict=True)}
            heads[name] = Head(weights, first.bias.detach().numpy().copy(), output)
        return heads


def _moving(name: str, vectors: Tensor, batch: Batch, rows: Rows) -> list[Tensor]:
    if name in ("encoder.unit", "encoder.conceding"):
        joined = (batch.posts[1:] == batch.posts[:-1])[:, None]
        before, after = (
            functional.pad(vectors[:-1] * joined, (0, 0, 1, 0)),
            functional.pad(vectors[1:] * joined, (0, 0, 0, 1)),
        )
        return [part.index_select(0, _sources(rows)) for part in (vectors, before, after)]
    if name == "encoder.stance":
        own = torch.stack([vectors[part.source].mean(0) for part in rows.parts])
        answered = torch.stack([vectors[part.target].mean(0) for part in rows.parts])
        return [vectors[[int(part.source[0]) for part in rows.parts]], own, answered, own * answered]
    source = vectors.index_select(0, _sources(rows))
    target = vectors.index_select(0, torch.from_numpy(np.concatenate([part.target for part in rows.parts])))
    return [source, target, source * target]


def _choice(logits: Tensor, rows: Rows) -> tuple[Tensor, Tensor]:
    """Each source unit chooses one target and kind of link, or none, whose logit is 0."""
    opens = torch.from_numpy(np.concatenate([np.diff(part.source, prepend=-1) != 0 for part in rows.parts]))
    runs, empty = opens.cumsum(0) - 1, torch.zeros(int(opens.sum()))
    odds = logits.clamp(max=20).exp()
    whole = 1 + empty.index_add(0, runs, odds.sum(1))
    right = rows.right / empty.index_add(0, runs, rows.right.sum(1)).clamp(min=1)[runs, None]
    return odds / whole[runs, None], whole.log() @ rows.weight[opens] - (right * logits).sum(1) @ rows.weight


def _any(logits: Tensor, posts: Tensor, rows: Rows) -> tuple[Tensor, Tensor]:
    """Only the post is labelled. Its odds are the sum of its units', so the units learn which of them says so."""
    _, runs, sizes = posts[_sources(rows)].unique(return_inverse=True, return_counts=True)
    whole = torch.zeros(len(sizes)).index_add(0, runs, logits.clamp(-20, 20).exp()).log()[runs]
    losses = functional.binary_cross_entropy_with_logits(whole, rows.right[:, 0], reduction="none")
    return whole.sigmoid()[:, None], losses / sizes[runs] @ rows.weight


def _sources(rows: Rows) -> Tensor:
    return torch.from_numpy(np.concatenate([part.source for part in rows.parts]))

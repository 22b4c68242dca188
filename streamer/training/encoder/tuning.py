"""The training loop."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from tqdm import tqdm

from streamer.training.encoder.batches import Batch, batch, grouped
from streamer.training.encoder.heads import Heads
from streamer.training.encoder.lessons import Lesson
from streamer.training.encoder.network import Network, Tensor

_WARM_UP = 0.06
_IMITATION = 2.0


@dataclass
class Model:
    network: Network
    heads: Heads

    def vectors(self, step: Batch) -> Tensor:
        vectors = self.network.vectors(step.tokens, step.planes, step.marks)
        return self.network.in_context(vectors, step.places, step.distances, step.posts)

    def loss(self, step: Batch) -> Tensor:
        vectors = self.vectors(step)
        loss = torch.stack([loss for _, loss in self.heads.answers(vectors, step).values()]).sum()
        return loss if step.vectors is None else loss + _IMITATION * (vectors - step.vectors).square().mean()


def tune(model: Model, lessons: Sequence[Lesson], epochs: int, rate: float, head_rate: float = 2.5e-3) -> None:
    network, shuffler = model.network, random.Random(0)
    network.training = True
    steps = [group for _ in range(epochs) for group in grouped(shuffler.sample(lessons, len(lessons)))]
    body, fresh = list(network.body.parameters()), [*network.fresh.parameters(), *model.heads.modules.parameters()]
    optimisers = [
        torch.optim.AdamW([{"params": body, "lr": rate}, {"params": fresh, "lr": head_rate}], fused=True),
        torch.optim.SparseAdam(network.words.parameters(), lr=head_rate / 5),
    ]

    def pace(step: int) -> float:
        return min((step + 1) / (_WARM_UP * len(steps) + 1), 1 - step / len(steps))

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, pace) for optimiser in optimisers]
    for group in tqdm(steps, "Fine-tuning", unit=" steps", leave=False, disable=None):
        model.loss(batch(group)).backward()
        torch.nn.utils.clip_grad_norm_(body + fresh, 2, foreach=True)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()

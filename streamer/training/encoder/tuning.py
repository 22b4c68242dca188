"""The training loop, and the narrowing of a network."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from tqdm import tqdm

from streamer.training.encoder.batches import Batch, batch, grouped
from streamer.training.encoder.heads import Heads
from streamer.training.encoder.lessons import Lesson
from streamer.training.encoder.network import Network, Tensor

_WARM_UP = 0.06


@dataclass
class Model:
    network: Network
    heads: Heads

    def answers(self, step: Batch) -> dict[str, tuple[Tensor, Tensor]]:
        # Where the processor has no bfloat16, emulating it is slower than doing without.
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            vectors = self.network.vectors(step.tokens, step.units, len(step.posts))
        return self.heads.answers(vectors, step)


def tune(model: Model, lessons: Sequence[Lesson], epochs: int, rate: float, head_rate: float = 1.5e-3) -> None:
    network, shuffler = model.network, random.Random(0)
    network.training = True
    steps = [group for _ in range(epochs) for group in grouped(shuffler.sample(lessons, len(lessons)))]
    body, fresh = list(network.body.parameters()), [*network.projection.parameters(), *model.heads.modules.parameters()]
    optimisers = [
        torch.optim.AdamW([{"params": body, "lr": rate}, {"params": fresh, "lr": head_rate}], fused=True),
        torch.optim.SparseAdam(network.words.parameters(), lr=head_rate / 10),
    ]

    def pace(step: int) -> float:
        return min((step + 1) / (_WARM_UP * len(steps) + 1), 1 - step / len(steps))

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, pace) for optimiser in optimisers]
    for group in tqdm(steps, "Fine-tuning", unit=" steps", leave=False, disable=None):
        torch.stack([loss for _, loss in model.answers(batch(group)).values()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(body + fresh, 2)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()


def losses(model: Model, lessons: Sequence[Lesson]) -> dict[str, float]:
    model.network.training = False
    sums: Counter[str] = Counter()
    with torch.no_grad():
        for group in grouped(lessons):
            sums.update({name: float(loss) for name, (_, loss) in model.answers(batch(group)).items()})
    return dict(sums)


def narrow(model: Model, lessons: Sequence[Lesson], width: int) -> None:
    """Drop the feed-forward neurons whose removal would change the loss least (Molchanov et al. 2019)."""
    layers = model.network.layers
    scores = [torch.zeros(len(layer["up"].bias)) for layer in layers]
    for group in grouped(lessons):
        loss = torch.stack([loss for _, loss in model.answers(batch(group)).values()]).sum()
        weights = [layer["down"].weight for layer in layers]
        for score, weight, gradient in zip(scores, weights, torch.autograd.grad(loss, weights), strict=True):
            score += (weight.detach() * gradient).sum(0) ** 2
    model.network.narrow(scores, width)

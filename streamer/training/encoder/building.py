"""Puts an encoder and its heads into a pack: a new one from the corpora, or the pack's own, tuned further."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from streamer.errors import StreamerError
from streamer.scoring.encoder import MODEL, TOKENIZER, Chunker
from streamer.scoring.pack import Pack
from streamer.scoring.scorer import Scorer
from streamer.training import plain
from streamer.training.encoder import curriculum, tuning
from streamer.training.encoder.distilling import distil
from streamer.training.encoder.export import export, imported
from streamer.training.encoder.heads import Heads
from streamer.training.encoder.lessons import Lesson, fixed_widths, lessons
from streamer.training.encoder.network import Network, Tensor
from streamer.training.encoder.pretrained import pretrained
from streamer.training.encoder.pruning import narrowed
from streamer.training.labels import LabelledThread
from streamer.training.preparation import prepare

BASE = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS = 3
ATTENTION_HEADS = 6
FEED_FORWARD = 384
_TEACHER_LAYERS = 6
_TRUST = 0.25
_EPOCHS = 3
_RATE = 4e-4
_KEPT_BACK = 3


def from_corpora(corpora: Path) -> Pack:
    """A pack with only its resources and the encoder's own heads, distilled from all the layers of the base."""
    pack, model, labelled = _begun(plain.resources(corpora), curriculum.threads(corpora), _TEACHER_LAYERS)
    tuning.tune(model, labelled, epochs=1, rate=1e-4)
    unlabelled = _lessons(curriculum.unlabelled(corpora), pack)
    distil(model, labelled, _TRUST)
    distil(model, unlabelled, 0)
    del model.network.layers[LAYERS:]
    return _finished(pack, model, labelled + unlabelled, _EPOCHS)


def undistilled(resources: dict[str, bytes], threads: Sequence[LabelledThread]) -> Pack:
    """The same network from one pass with no teacher, which takes a fraction of the time."""
    return _finished(*_begun(resources, threads, LAYERS), epochs=1)


def adapted(pack: Pack, threads: Sequence[LabelledThread]) -> tuple[Scorer, list[LabelledThread]]:
    """The pack with its encoder tuned on most of the threads, and the rest, on which to refit the heads above it."""
    if len(threads) < _KEPT_BACK:
        raise StreamerError(
            f"--encoder needs at least {_KEPT_BACK} labelled threads, as some are kept back for the heads."
        )
    torch.manual_seed(0)
    model = _model(imported(pack.resources), pack)
    model.heads.load(pack.heads)
    tuned_on = [thread for number, thread in enumerate(threads) if number % _KEPT_BACK]
    tuning.tune(model, _lessons(tuned_on, pack), epochs=2, rate=5e-5, head_rate=2e-4)
    return Scorer(_holding(pack, model)), list(threads[::_KEPT_BACK])


def _begun(
    resources: dict[str, bytes], threads: Sequence[LabelledThread], layers: int
) -> tuple[Pack, tuning.Model, list[Lesson]]:
    torch.manual_seed(0)
    weights, tokenizer = pretrained(BASE, layers)
    pack = Pack("default", "unsaved", resources=resources | {TOKENIZER: tokenizer})
    return pack, _model(weights, pack), _lessons(threads, pack)


def _finished(pack: Pack, model: tuning.Model, taught: list[Lesson], epochs: int) -> Pack:
    drawn = random.Random(0)
    # A first short pass shows which parts these tasks need.
    tuning.tune(model, drawn.sample(taught, len(taught) // 12), epochs=1, rate=_RATE)
    model.network = narrowed(model, drawn.sample(taught, len(taught) // 40), ATTENTION_HEADS, FEED_FORWARD)
    tuning.tune(model, taught, epochs, _RATE)
    return _holding(pack, model)


def _model(weights: dict[str, Tensor], pack: Pack) -> tuning.Model:
    widths = fixed_widths(pack)
    return tuning.Model(Network(weights, widths["place"]), Heads(widths))


def _lessons(threads: Sequence[LabelledThread], pack: Pack) -> list[Lesson]:
    bare = replace(pack, resources={name: content for name, content in pack.resources.items() if name != MODEL})
    return lessons(prepare(threads, Scorer(bare)), bare, Chunker(pack.resources[TOKENIZER]))


def _holding(pack: Pack, model: tuning.Model) -> Pack:
    return replace(pack, resources=pack.resources | export(model.network), heads=pack.heads | model.heads.exported())

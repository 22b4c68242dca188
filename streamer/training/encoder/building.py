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
from streamer.training.encoder.export import export, imported
from streamer.training.encoder.heads import Heads
from streamer.training.encoder.lessons import Lesson, fixed_widths, lessons
from streamer.training.encoder.pretrained import pretrained
from streamer.training.labels import LabelledThread
from streamer.training.preparation import prepare

BASE = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS = 2
FEED_FORWARD = 768
_KEPT_BACK = 3


def from_corpora(corpora: Path) -> Pack:
    """A pack with only its resources and the encoder's own heads."""
    torch.manual_seed(0)
    drawn = random.Random(0)
    network, tokenizer = pretrained(BASE, LAYERS)
    pack = Pack("default", "unsaved", resources=plain.resources(corpora) | {TOKENIZER: tokenizer})
    model = tuning.Model(network, Heads(fixed_widths(pack)))
    arguments, replies = (_lessons(threads(corpora), pack) for threads in (curriculum.arguments, curriculum.replies))
    # A first short pass shows which neurons these tasks need.
    tuning.tune(model, drawn.sample(arguments, len(arguments) // 4) + replies[::8], epochs=1, rate=2e-4)
    tuning.narrow(model, drawn.sample(arguments + replies, 1200), FEED_FORWARD)
    tuning.tune(model, arguments + replies, epochs=2, rate=2e-4)
    return _holding(pack, model)


def adapted(pack: Pack, threads: Sequence[LabelledThread]) -> tuple[Scorer, list[LabelledThread]]:
    """The pack with its encoder tuned on most of the threads, and the rest, on which to refit the heads above it."""
    if len(threads) < _KEPT_BACK:
        raise StreamerError(
            f"--encoder needs at least {_KEPT_BACK} labelled threads, as some are kept back for the heads."
        )
    torch.manual_seed(0)
    model = tuning.Model(imported(pack.resources[MODEL]), Heads(fixed_widths(pack)))
    model.heads.load(pack.heads)
    tuned_on = [thread for number, thread in enumerate(threads) if number % _KEPT_BACK]
    tuning.tune(model, _lessons(tuned_on, pack), epochs=2, rate=5e-5, head_rate=2e-4)
    return Scorer(_holding(pack, model)), list(threads[::_KEPT_BACK])


def _lessons(threads: Sequence[LabelledThread], pack: Pack) -> list[Lesson]:
    bare = replace(pack, resources={name: content for name, content in pack.resources.items() if name != MODEL})
    return lessons(prepare(threads, Scorer(bare)), bare, Chunker(pack.resources[TOKENIZER]))


def _holding(pack: Pack, model: tuning.Model) -> Pack:
    return replace(
        pack, resources=pack.resources | {MODEL: export(model.network)}, heads=pack.heads | model.heads.exported()
    )

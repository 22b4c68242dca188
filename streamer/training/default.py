"""The pack `default`: linear heads that calibrate the encoder's own heads and weigh them against position."""

from pathlib import Path

import numpy as np

from streamer.scoring.head import Head
from streamer.scoring.pack import Pack
from streamer.training import datasets, rows
from streamer.training.corpora import cmv_chains
from streamer.training.recipe import Plan, Recipe, logistic

ENCODER_HEADS = "encoder."
_READ = ("source:head:claim", "target:head:claim", "source:head:encoder.unit", "target:head:encoder.unit")
_ENDS = (*_READ, "source:place", "target:place")
_WITHIN = ("choice:encoder.within", *_ENDS, "offset", "claims_between")
_LATER = ("choice:encoder.later", *_READ, "target:place", "shared_words", "quoting")
_ANSWER = (
    "choice:encoder.answer",
    *_ENDS,
    "quoting",
    "reply:head:encoder.stance",
    "source:head:encoder.conceding",
    "source:rivals:encoder.unit",
    "target:rivals:encoder.unit",
)

PLANS = (
    Plan("claim", rows.claims, ("head:encoder.unit", "rivals:encoder.unit", "place"), by_people=True),
    Plan("justification", rows.justifications, _WITHIN, by_people=True),
    Plan(
        "later_justification",
        rows.later_justifications,
        _LATER,
        logistic(0.3),
    ),
    Plan("attack", rows.attacks, _ANSWER, by_people=True),
    Plan("support", rows.supports, _ANSWER, by_people=True),
    Plan("stance", rows.stances, ("head:encoder.stance", "source:peak:head:encoder.unit"), by_people=True),
    Plan(
        "concession",
        rows.concessions,
        ("source:any:encoder.conceding", "head:encoder.stance", "turn"),
        prevalence=cmv_chains.DELTA_RATE,
    ),
)


def recipe(corpora: Path, encoded: Pack) -> Recipe:
    """`encoded` gives the encoder, its heads and the other resources."""
    labelled = datasets.for_heads(datasets.model_labelled_threads(corpora, 0.1))
    background = (
        labelled
        + datasets.cut_in_two(labelled, 0.25)
        + datasets.cut_in_two(labelled, 0.5, stay=1)
        + datasets.for_heads(datasets.stances(corpora) + datasets.concessions(corpora))
    )
    fixed = encoder_heads(encoded)
    # Only whole posts are labelled, so there is nothing to fit a choice of sentence on: the encoder's stands.
    fixed["conceding"] = Head({"head:encoder.conceding": np.ones((1, 1), np.float32)}, np.zeros(1, np.float32))
    return Recipe("default", encoded.resources, list(PLANS), background, fixed, {"contender": 0.1})


def encoder_heads(pack: Pack) -> dict[str, Head]:
    return {name: head for name, head in pack.heads.items() if name.startswith(ENCODER_HEADS)}

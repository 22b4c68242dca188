"""The hypotheses to look for, and the model that judges them."""

from typing import Literal

from streamer.config.section import Name, Section


class Hypothesis(Section):
    name: Name
    text: Name
    type: Literal["fact", "belief", "desire", "intent"] | None = None


class Entailment(Section):
    pass

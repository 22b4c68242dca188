"""Every setting, with its default. config.yaml explains them."""

from typing import Annotated

from msgspec import Meta, field

from streamer.config.daemon import Kafka, Metrics, State, Topics
from streamer.config.entailment import Entailment, Hypothesis
from streamer.config.input import Input
from streamer.config.section import Name, Section


class Models(Section, frozen=True):
    pack: Name = "default"


class Threads(Section, frozen=True):
    window: Annotated[int, Meta(ge=0, le=20)] = 3


class Authors(Section, frozen=True):
    bots: tuple[str, ...] = (
        "AutoModerator",
        "DeltaBot",
        "RemindMeBot",
        "discobot",
        "system",
        "github-actions[bot]",
        "dependabot[bot]",
        "stale[bot]",
        "codecov[bot]",
    )
    opted_out: tuple[str, ...] = ()


class Settings(Section, frozen=True):
    kafka: Kafka = field(default_factory=Kafka)
    topics: Topics = field(default_factory=Topics)
    state: State = field(default_factory=State)
    metrics: Metrics = field(default_factory=Metrics)
    input: Input = field(default_factory=Input)
    models: Models = field(default_factory=Models)
    threads: Threads = field(default_factory=Threads)
    authors: Authors = field(default_factory=Authors)
    hypotheses: tuple[Hypothesis, ...] = ()
    entailment: Entailment = field(default_factory=Entailment)

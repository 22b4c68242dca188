"""Forum threads, the hypotheses that are put to them, and model-made labels of what was found there."""

import csv
from collections.abc import Iterator
from itertools import cycle, product
from pathlib import Path
from typing import Literal, NamedTuple

from streamer.config.entailment import AUTHOR, Hypothesis
from streamer.entailment import reading
from streamer.entailment.statements import Statement
from streamer.events import Event
from streamer.pipeline import Engine
from streamer.training.corpora import argulens, iac
from streamer.training.entailment import examples

Split = Literal["dev", "test"]

_HYPOTHESES: dict[tuple[str, Split], dict[str, str]] = {
    ("4forums", "dev"): {
        "children": "{author} has children",
        "christian": "{author} is a Christian",
        "guns": "{author} believes that gun control does not work",
        "source": "{author} is asking for evidence",
        "marriage": "{author} wants gay marriage to be legal",
    },
    ("4forums", "test"): {
        "gun": "{author} owns a gun",
        "atheist": "{author} does not believe in God",
        "abortion": "{author} believes that abortion is wrong",
        "married": "{author} is married",
        "sorry": "{author} apologises",
    },
    ("GitHub", "dev"): {
        "leaving": "{author} wants to stop using the product",
        "folders": "{author} wants to open several folders in one window",
        "atom": "{author} uses Atom",
        "services": "{author} works with microservices",
        "important": "{author} believes that the feature is important",
    },
    ("GitHub", "test"): {
        "leaving": "{author} wants to stop using the product",
        "tabs": "{author} wants tabs",
        "sublime": "{author} uses Sublime Text",
        "confusing": "{author} thinks that the interface is confusing",
        "thanks": "{author} thanks the team",
    },
}
_DEBATES = 10
_STRIDE = 40
_DEV_ISSUE = "argulens:issue396"


class Sample(NamedTuple):
    site: str
    events: list[Event]
    hypotheses: tuple[Hypothesis, ...]


class Place(NamedTuple):
    """A hypothesis, and a post of whose author it may hold."""

    thread_id: str
    post_id: str
    hypothesis: str


def samples(corpora: Path, split: Split) -> Iterator[Sample]:
    """The splits share no thread, and one hypothesis."""
    threads = {
        "4forums": iac.read(corpora)[split == "test" :: _DEBATES],
        "GitHub": [thread for thread in argulens.read(corpora) if (thread.group == _DEV_ISSUE) == (split == "dev")],
    }
    for site, chosen in threads.items():
        hypotheses = tuple(Hypothesis(name, text) for name, text in _HYPOTHESES[site, split].items())
        yield Sample(site, [event for thread in chosen for event in thread.events], hypotheses)


def verdicts() -> dict[Place, tuple[int, bool]]:
    """Where the sentence that was read starts in the post's text, and whether it shows the hypothesis."""
    with Path(__file__).with_name("model_labelled.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))[1:]
    return {Place(thread, post, name): (int(start), right == "1") for thread, post, name, start, right in rows}


def labelled_sentences(corpora: Path, engine: Engine) -> Iterator[tuple[Statement, str, bool]]:
    """Each labelled sentence of the development threads, with its hypothesis and its label."""
    labelled = verdicts()
    for sample in samples(corpora, "dev"):
        for event, hypothesis in product(sample.events, sample.hypotheses):
            if verdict := labelled.get(Place(event.thread_id, event.post_id, hypothesis.name)):
                for turn in reading.read([event], engine):
                    for said in turn.said:
                        span = turn.entry.span(said.unit)
                        if (span.field, span.start) == ("text", verdict[0]):
                            yield said, hypothesis.text, verdict[1]


def excerpts(corpora: Path) -> Iterator[tuple[list[Event], str, bool]]:
    """Development posts to ask about by their author's name: those that show a hypothesis, and others with a
    hypothesis about a product, on a site that discusses none."""
    labelled = verdicts()
    unrelated = cycle(group.text for group in examples.read().statements if "children" not in group.text)
    for site, events, hypotheses in samples(corpora, "dev"):
        for number, event in enumerate(events):
            for hypothesis in hypotheses:
                if labelled.get(Place(event.thread_id, event.post_id, hypothesis.name), (0, False))[1]:
                    yield [event], hypothesis.text.replace(AUTHOR, event.author or ""), True
            if site == "4forums" and number % _STRIDE == 1:
                yield events[number - 1 : number + 1], next(unrelated).replace(AUTHOR, event.author or ""), False

"""Asks the networks about a hypothesis, a statement or a reply, and turns their answers into chances."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from streamer.config.entailment import AUTHOR
from streamer.entailment import wording
from streamer.entailment.embedding import Embedder
from streamer.entailment.fitted import Heads, Tables
from streamer.entailment.gate import Gate, Query
from streamer.entailment.inference import Inference
from streamer.entailment.installation import JUDGE
from streamer.entailment.statements import Statement

_HOPELESS = -3.0
_PROBES = ("The same is true for me.", "I agree.")
_PROBE_SCALE, _DOUBT_SCALE = 0.1, 3.0
_PREDICATE_WORDS = 3
_SUPPOSING = re.compile(r"\b(?:if|unless|suppose|maybe|perhaps|might)\b", re.IGNORECASE)


class Posed(NamedTuple):
    """A hypothesis as a sentence, with its type."""

    text: str
    label: str


class Judge:
    """Each `..._features` method gives what the head of that name was fitted on."""

    def __init__(self, folder: Path, heads: Heads, tables: Tables) -> None:
        self.heads = heads
        self.inference, self._embedder = Inference(folder / JUDGE), Embedder(folder)
        self.gate = Gate(self._embedder, tables)

    def pose(self, hypothesis: str, label: str | None = None) -> Posed:
        text = wording.sentence(hypothesis)
        if label is None:
            chances = self.heads.label.chances(self.label_features(text))
            label = max(chances, key=chances.__getitem__)
        return Posed(text, label)

    def query(self, hypothesis: Posed, share: float, examples: Sequence[str] = ()) -> Query:
        topic = hypothesis.text.removeprefix(AUTHOR).replace(AUTHOR, "someone").strip()
        return self.gate.query([topic, *examples], hypothesis.label != "belief", share)

    def label_features(self, hypothesis: str) -> list[float]:
        """The type is in the first words after the subject. The topic would only mislead."""
        predicate = hypothesis.removeprefix(f"{AUTHOR} ").split()[:_PREDICATE_WORDS]
        return [float(value) for value in self._embedder.embed(" ".join(predicate).replace(AUTHOR, "someone"))]

    def statement(self, said: Statement, hypothesis: Posed, question: str = "") -> float:
        """The chance that a statement, made in answer to any question given, shows a hypothesis of its author."""
        features = self.statement_features(said, hypothesis, question)
        return self.heads.statement.chances(features)["yes"]

    def statement_features(self, said: Statement, hypothesis: Posed, question: str = "") -> list[float]:
        """Read in the first person, and then, unless that was hopeless, as reported speech: they err differently.
        Both readings take too much for granted of questions, suppositions and talk of other people."""
        text, label = hypothesis
        direct = reported = min(self.inference.odds(f"{question} {said.sentence}".strip(), wording.first_person(text)))
        if direct >= _HOPELESS:
            names = wording.stand_ins(question, said.sentence, text)
            author, other = next(names), next(names)
            premise = wording.reported([(other, question)] * bool(question) + [(author, said.sentence)])
            reported = min(self.inference.odds(premise, text.replace(AUTHOR, author)))
        impersonal = label == "fact" and text.startswith(AUTHOR) and not (said.personal or question)
        doubts = impersonal, said.asks and label != "intent", _SUPPOSING.search(said.sentence) is not None
        return [direct, reported, *(_DOUBT_SCALE * doubt for doubt in doubts)]

    def echo(self, opening: str) -> dict[str, float]:
        return self.heads.echo.chances(self.echo_features(opening))

    def echo_features(self, opening: str) -> list[float]:
        probed = [_PROBE_SCALE * odds for probe in _PROBES for odds in self.inference.odds(opening, probe)]
        return [*self._embedder.embed(opening).tolist(), *probed]

    def denial(self, words: str, hypothesis: Posed) -> float:
        """The log odds that words contradict a hypothesis of their author, against being neutral on it."""
        odds = self.inference.odds(words, wording.first_person(hypothesis.text))
        return odds.neutral - odds.contradiction

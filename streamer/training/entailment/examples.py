"""The model-written examples in examples.yaml."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import msgspec

from streamer.config.entailment import AUTHOR
from streamer.training.corpora.conversation_entailment import Pair


class Statements(msgspec.Struct):
    text: str
    right: list[str]
    wrong: list[str]


class Examples(msgspec.Struct):
    statements: list[Statements]
    replies: dict[str, list[str]]
    types: dict[str, list[str]]

    def sentences(self) -> Iterator[tuple[str, str, bool]]:
        """Each sentence with its hypothesis, and whether it shows it."""
        for group in self.statements:
            yield from ((sentence, group.text, sentence in group.right) for sentence in group.right + group.wrong)

    def threads(self) -> Iterator[Pair]:
        """Each sentence as a post. A right one also with another hypothesis, with an echo, and with another reply."""
        same, other = cycle(self.replies["same"]), cycle(self.replies["other"])
        texts = [group.text for group in self.statements]
        for sentence, text, right in self.sentences():
            if right:
                yield Pair(text, (("ana", sentence),), texts[texts.index(text) - 1].replace(AUTHOR, "ana"), "", False)
            yield Pair(text, (("ana", sentence),), text.replace(AUTHOR, "ana"), "", right)
            for replies in (same, other) if right and not sentence.endswith("?") else ():
                turns = ("ana", sentence), ("ben", next(replies))
                yield Pair(text, turns, text.replace(AUTHOR, "ben"), "", replies is same)


def read() -> Examples:
    return msgspec.yaml.decode(Path(__file__).with_name("examples.yaml").read_bytes(), type=Examples)

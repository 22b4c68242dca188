"""Segments of telephone conversations, each with a hypothesis about its speakers (Zhang and Chai 2009)."""

from pathlib import Path
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from streamer.events import Event

TYPES = ("fact", "belief", "desire", "intent")


class Pair(NamedTuple):
    conversation: str
    turns: tuple[tuple[str, str], ...]
    """Speaker, as hypotheses name them, and words."""
    hypothesis: str
    type: str
    entailed: bool

    @property
    def events(self) -> list[Event]:
        """The segment as a thread, one post a turn."""
        return [
            Event(thread_id=self.conversation, post_id=str(number), author=speaker, text=text)
            for number, (speaker, text) in enumerate(self.turns)
        ]


def read(corpora: Path, split: Literal["dev", "test"]) -> list[Pair]:
    return [
        Pair(
            dialog.attrib["source"],
            tuple((f"Speaker{turn.attrib['speaker']}", turn.text or "") for turn in dialog),
            pair.findtext("h", "").strip(),
            pair.attrib["type"],
            pair.attrib["entailment"] == "1",
        )
        for pair in ElementTree.parse(corpora / "conversation-entailment" / f"{split}.xml").getroot()
        for dialog in pair.iter("dialog")
    ]

"""The Switchboard Dialog Act corpus (Jurafsky et al. 1997). Non-commercial: no shipped model may use it."""

from pathlib import Path
from typing import Literal, NamedTuple

from streamer.training.corpora.archives import members


class Utterance(NamedTuple):
    speaker: str
    text: str
    act: str


def read(corpora: Path, split: Literal["train", "test"]) -> list[list[Utterance]]:
    """Conversations, less the 50 that the conversation entailment pairs were cut from."""
    folder = corpora / "swda"
    left_out = set((folder / "conversation-entailment-conversations.txt").read_text(encoding="utf-8").split())
    return [
        [Utterance(*line.split("|")) for line in content.decode().splitlines()]
        for name, content in members(folder / "data.tar.gz", f"swda_data/{split}/*.txt").items()
        if Path(name).stem not in left_out
    ]

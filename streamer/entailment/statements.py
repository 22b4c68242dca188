"""What an author says in their own words, one unit at a time."""

import re
from collections import defaultdict
from typing import NamedTuple

from streamer.scoring.examples import Passage
from streamer.text.markup import readable

# Block quotations never reach a passage. Fewer than three words in quotation marks are a name or an emphasis.
_QUOTED = re.compile(r'"(?=\S)[^"]{1,600}"|“[^“”]{1,600}”')
_LEAST_QUOTED_WORDS = 3
_PERSONAL = re.compile(r"\b(?:i|im|ive|me|my|mine|we|our)\b", re.IGNORECASE)


class Statement(NamedTuple):
    unit: int
    text: str
    sentence: str
    """All of the sentence that holds it: "I thought of leaving, but I am staying" is two units."""

    @property
    def personal(self) -> bool:
        return _PERSONAL.search(self.text) is not None

    @property
    def asks(self) -> bool:
        return self.sentence.endswith("?")


def statements(passage: Passage, titled: bool = True) -> list[Statement]:
    blocks = [_QUOTED.sub(_blanked, block.text) for block in passage.body.blocks]
    sentences = defaultdict(list)
    for unit in passage.units:
        sentences[unit.sentence].append(unit)
    found = []
    for number, unit in enumerate(passage.units):
        block, whole = blocks[unit.block], sentences[unit.sentence]
        text = _plain(block[unit.start : unit.end])
        if any(map(str.isalnum, text)) and (titled or passage.body.blocks[unit.block].field != "title"):
            found.append(Statement(number, text, _plain(block[whole[0].start : whole[-1].end])))
    return found


def _blanked(quoted: re.Match[str]) -> str:
    """Of the same length, so that offsets hold."""
    return quoted[0] if len(quoted[0].split()) < _LEAST_QUOTED_WORDS else "…".ljust(len(quoted[0]))


def _plain(text: str) -> str:
    return " ".join(readable(text).replace("’", "'").split())

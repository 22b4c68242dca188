"""A sample of English Wikipedia, as sentences of lower-case words."""

import bz2
import re
from collections.abc import Iterator
from pathlib import Path

from streamer.text.body import words

# Edited prose, and 27 million words of it: the product's splitter would take minutes to find the same ends.
_SENTENCE_END = re.compile(r"[.!?](?<![ .][A-Z]\.)[\")]* (?=[\"(]?[A-Z])")


def sentences(corpora: Path) -> Iterator[list[str]]:
    for path in sorted((corpora / "enwiki").glob("*.bz2")):
        with bz2.open(path, "rt", encoding="utf-8") as file:
            for line in file:
                if line.strip() and not line.startswith(("<doc ", "</doc>")):
                    yield from map(words, _SENTENCE_END.split(line))

"""Finds a thread's authors in a hypothesis."""

import re
from collections.abc import Iterable

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from streamer.config.entailment import AUTHOR


def named(hypothesis: str, authors: Iterable[str]) -> dict[str, re.Pattern[str]]:
    """Each author who is named, in order, with a pattern for the name: `github:ada`, `Ada` and `@ada` are all one."""
    found, rest = [], hypothesis.replace(AUTHOR, " " * len(AUTHOR))
    folded = rest.casefold()
    likely = {author for author in authors if _short(author).casefold() in folded}
    # A name that is written in full and exactly wins over a namesake's, and a long one over a part of it.
    for author in sorted(likely, key=lambda author: (author not in rest, -len(author), author)):
        pattern = _pattern(author)
        if match := pattern.search(rest):
            found.append((match.start(), author, pattern))
            rest = pattern.sub(lambda taken: " " * len(taken[0]), rest)
    return {author: pattern for _, author, pattern in sorted(found, key=lambda name: name[0])}


def _short(author: str) -> str:
    return author.rpartition(":")[2] or author


def _pattern(author: str) -> re.Pattern[str]:
    short = re.escape(_short(author))
    if _short(author).casefold() in ENGLISH_STOP_WORDS:
        # Not every "will" is the author of that name.
        return re.compile(rf"(?:^|@){short}(?![\w-])")
    return re.compile(rf"(?<![\w:-])(?:{re.escape(author)}|(?:@|/?u/)?{short})(?![\w-])", re.IGNORECASE)

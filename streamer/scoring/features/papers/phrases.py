"""Finds any of a list of phrases in one pass over a sentence."""

from collections.abc import Iterator, Sequence
from typing import Any


class Phrases:
    def __init__(self, phrases: Sequence[str]) -> None:
        self.count = len(phrases)
        # A tree of words. Under None are the numbers of the phrases that end there.
        self._tree: dict[str | None, Any] = {}
        for number, phrase in enumerate(phrases):
            node = self._tree
            for word in phrase.split():
                node = node.setdefault(word, {})
            node.setdefault(None, []).append(number)

    def find(self, words: list[str]) -> Iterator[tuple[int, int, int]]:
        """The number, start and end of each use."""
        tree = self._tree
        for start in [at for at, word in enumerate(words) if word in tree]:
            node, end = tree, start
            while end < len(words) and words[end] in node:
                node, end = node[words[end]], end + 1
                for number in node.get(None, ()):
                    yield number, start, end

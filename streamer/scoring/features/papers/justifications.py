"""What marks a sentence as argumentative (Biran and Rambow 2011, sections 4 and 5.3)."""

from itertools import combinations
from typing import Any

import numpy as np

from streamer.scoring.examples import Floats, Matrix
from streamer.scoring.features import lexical
from streamer.scoring.features.group import Groups, Models, columns
from streamer.scoring.features.papers.phrases import Phrases
from streamer.scoring.tables import UnitPairs, Units

INDICATORS = "indicators.json"
VOCABULARY = "vocabulary.json"
_LENGTH_EDGES = [5, 9, 14, 20, 30]


def pairs_file(name: str) -> str:
    return f"word_pairs_{name}.json"


class WordPairs:
    """The pairs mined around each indicator.

    A pair's code is `first * len(words) + second`. The file holds each indicator's sorted codes as the gaps between
    them, which takes a third of the room.
    """

    def __init__(self, content: dict[str, Any]) -> None:
        self._numbers = {word: number for number, word in enumerate(content["words"])}
        listed = [np.cumsum(gaps, dtype=np.int64) for gaps in content["gaps"]]
        # The last code is one that no pair has, so that every search ends inside the array.
        self._codes = np.unique(np.concatenate([*listed, [len(self._numbers) ** 2]]))
        self._count = len(listed)
        self._of_pair = np.zeros((len(self._codes), (self._count + 7) // 8), np.uint8)
        self._of_word = np.zeros((len(self._numbers), self._of_pair.shape[1]), np.uint8)
        for indicator, codes in enumerate(listed):
            byte, bit = indicator // 8, np.uint8(128 >> indicator % 8)
            self._of_pair[np.searchsorted(self._codes, codes), byte] |= bit
            self._of_word[np.concatenate(divmod(codes, len(self._numbers))), byte] |= bit

    def fired(self, units: list[list[str]], strictness: str) -> Floats:
        """For each unit and indicator, whether it has one of the pairs: `ordered`, `unordered`, or as `unigrams`."""
        bits = np.zeros((len(units), self._of_pair.shape[1]), np.uint8)
        size = len(self._numbers)
        for row, words in enumerate(units):
            known = [self._numbers[word] for word in words if word in self._numbers]
            if strictness == "unigrams":
                bits[row] = np.bitwise_or.reduce(self._of_word[known])
            elif len(known) > 1:
                codes = [first * size + second for first, second in combinations(known, 2)]
                if strictness == "unordered":
                    codes += [second * size + first for first, second in combinations(known, 2)]
                wanted = np.array(codes)
                found = self._codes.searchsorted(wanted)
                bits[row] = np.bitwise_or.reduce(self._of_pair[found[self._codes[found] == wanted]])
        return np.unpackbits(bits, axis=1, count=self._count).astype(np.float32)


def indicators(models: Models, units: Units, _: str) -> Floats:
    phrases: Phrases = models.resource(INDICATORS, Phrases)
    matrix = np.zeros((len(units), phrases.count), np.float32)
    for row, words in enumerate(units.words):
        for number, _start, _end in phrases.find(words):
            matrix[row, number] = 1
    return matrix


def word_pairs(models: Models, units: Units, argument: str) -> Floats:
    """The argument is the list and the strictness, as in `word_pairs:sides:unordered`."""
    name, _, strictness = argument.partition(":")
    pairs: WordPairs = models.resource(pairs_file(name), WordPairs)
    return pairs.fired(units.words, strictness)


def bag_of_words(models: Models, units: Units, _: str) -> Matrix:
    numbers = models.resource(VOCABULARY, lambda words: {word: number for number, word in enumerate(words)})
    present = [[numbers[word] for word in words if word in numbers] for words in units.words]
    return lexical.indicators(present, len(numbers))


def sentence_length(_: Models, units: Units, __: str) -> Floats:
    """In bands, because naive Bayes here reads binary features."""
    bands = np.searchsorted(_LENGTH_EDGES, [len(words) for words in units.words], "right")
    return np.eye(len(_LENGTH_EDGES) + 1, dtype=np.float32)[bands]


def before_claim(_: Models, pairs: UnitPairs, __: str) -> Floats:
    within = np.array([example.source is example.target for example in pairs.examples])
    before = np.concatenate([example.i < example.j for example in pairs.examples])
    return columns(len(pairs), before & within[pairs.owners])


GROUPS: Groups = {
    "indicators": indicators,
    "word_pairs": word_pairs,
    "bag_of_words": bag_of_words,
    "sentence_length": sentence_length,
    "before_claim": before_claim,
}

"""The unsupervised stage, from the raw corpora to pack resources."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from tqdm import tqdm

from streamer.scoring.features.papers.justifications import INDICATORS, pairs_file
from streamer.training.corpora import enwiki, gum_rst
from streamer.training.papers.biran_rambow import indicators
from streamer.training.papers.biran_rambow.word_pairs import Contexts, PairList

LISTS = {
    "sides": (False, ENGLISH_STOP_WORDS),
    "anywhere": (True, ENGLISH_STOP_WORDS),
    "sides-no-stoplist": (False, frozenset()),
}


class Mined(NamedTuple):
    indicators: dict[str, list[str]]
    lists: dict[str, PairList]

    def resources(self) -> dict[str, bytes]:
        files = {pairs_file(name): found.resource for name, found in self.lists.items()}
        return files | {INDICATORS: msgspec.json.encode(indicators.distinct(self.indicators))}


def mine(corpora: Path, lists: Iterable[str] = LISTS) -> Mined:
    found = indicators.mine(gum_rst.read(corpora))
    sentences = tqdm(enwiki.sentences(corpora), "Reading Wikipedia", unit=" sentences", unit_scale=True, mininterval=1)
    contexts = Contexts(sentences, indicators.distinct(found))
    least = contexts.cut_off(ENGLISH_STOP_WORDS)
    return Mined(found, {name: contexts.pairs(*LISTS[name], least) for name in tqdm(lists, "Counting word pairs")})

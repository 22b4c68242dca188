"""Microtexts as the scoring path's examples, with the segments given, and the right answer for every subtask."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from streamer.scoring.examples import Pairs, Passage
from streamer.scoring.features.lexical import STOP_WORDS
from streamer.scoring.features.papers.context import FUNCTIONS
from streamer.scoring.features.papers.surface import SUFFIX, TAGGER
from streamer.scoring.pack import Pack
from streamer.text.body import Block, Body
from streamer.text.units import Unit
from streamer.training.corpora import gum_rst
from streamer.training.corpora.microtexts import Microtext
from streamer.training.papers.design import Classes, Rows


class Texts:
    """Rows for every segment and for every ordered pair of segments."""

    def __init__(self, pack: Pack, texts: Sequence[Microtext]) -> None:
        self.pack, self.texts = pack, texts
        self.passages = [passage(text.segments) for text in texts]
        self.all_pairs = [_all_pairs(each) for each in self.passages]
        self.units, self.pairs = Rows(pack, self.passages), Rows(pack, self.all_pairs)
        answers = [_answers(text, pairs) for text, pairs in zip(texts, self.all_pairs, strict=True)]
        self.truth: dict[str, Classes] = {task: np.concatenate([each[task] for each in answers]) for task in answers[0]}


def passage(segments: Sequence[str]) -> Passage:
    units, sentence, start = [], 0, 0
    for segment in segments:
        units.append(Unit(0, sentence, start, start + len(segment)))
        sentence += segment.rstrip("\"'”’)").endswith((".", "!", "?"))
        start += len(segment) + 1
    return Passage(Body([Block("text", 0, " ".join(segments))], [], []), units, np.zeros((len(units), 0), np.float32))


def blank_pack(corpora: Path) -> Pack:
    resources = {TAGGER: lexicon(gum_rst.tagged_words(corpora)), STOP_WORDS: sorted(ENGLISH_STOP_WORDS)}
    return Pack("kuribayashi", "", resources={name: msgspec.json.encode(each) for name, each in resources.items()})


def lexicon(tagged: Iterable[tuple[str, str]]) -> dict[str, dict[str, str]]:
    """The commonest tag of each word and of each ending."""
    counts: dict[str, dict[str, Counter[str]]] = {"words": defaultdict(Counter), "suffixes": defaultdict(Counter)}
    for word, tag in tagged:
        counts["words"][word][tag] += 1
        counts["suffixes"][word[-SUFFIX:]][tag] += 1
    return {kind: {key: tags.most_common(1)[0][0] for key, tags in each.items()} for kind, each in counts.items()}


def _all_pairs(text: Passage) -> Pairs:
    i, j = np.nonzero(~np.eye(len(text), dtype=bool))
    return Pairs(text, text, i, j)


def _answers(text: Microtext, pairs: Pairs) -> dict[str, Classes]:
    kinds = np.zeros((len(text.segments),) * 2, np.intp)
    for source, (target, kind) in text.edges.items():
        kinds[source, target] = FUNCTIONS.index(kind)
    attacks, supports = (kinds == FUNCTIONS.index(kind) for kind in ("attack", "support"))
    return {
        "claim": ~kinds.any(axis=1),
        "function": kinds.max(axis=1),
        "role": np.array(text.opponent),
        "attacked": attacks.any(axis=0),
        "supported": supports.any(axis=0),
        "attachment": kinds[pairs.i, pairs.j] > 0,
        "attack": attacks[pairs.i, pairs.j],
        "support": supports[pairs.i, pairs.j],
    }

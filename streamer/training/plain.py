"""The plainest recipe that has every head: words and position, with no encoder. Other recipes build on it."""

from collections import Counter
from pathlib import Path

import msgspec
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from streamer.scoring.features.case import COMMON_STEMS
from streamer.scoring.features.lexical import STOP_WORDS, content_stems
from streamer.scoring.scorer import ABBREVIATIONS
from streamer.text.body import words
from streamer.training import abbreviations, datasets, rows
from streamer.training.corpora import cmv_chains, iac
from streamer.training.recipe import Plan, Recipe, logistic

_COMMON = 250
_CONTRACTIONS = "i'm i've i'd it's that's don't doesn't didn't isn't aren't can't won't you're they're there's"
_ENDS = ("source:place", "target:place", "source:head:claim", "target:head:claim", "shared_words")
_ANSWER = (*_ENDS, "quoting", "source:ngrams")


def resources(corpora: Path) -> dict[str, bytes]:
    stop = {*ENGLISH_STOP_WORDS, *_CONTRACTIONS.split(), "just", "does", "did"}
    texts = (event.text for thread in iac.read(corpora)[::4] for event in thread.events)
    posts = (event.text for thread in datasets.branches(corpora) for event in thread.events)
    uses = Counter(stem for post in posts for stem in sorted(content_stems(words(post), stop)))
    return {
        ABBREVIATIONS: msgspec.json.encode(abbreviations.learn(texts)),
        STOP_WORDS: msgspec.json.encode(sorted(stop)),
        COMMON_STEMS: msgspec.json.encode(sorted(stem for stem, _ in uses.most_common(_COMMON))),
    }


def recipe(corpora: Path) -> Recipe:
    plans = [
        Plan("claim", rows.claims, ("place", "ngrams")),
        Plan("justification", rows.justifications, (*_ENDS, "offset", "claims_between")),
        Plan("later_justification", rows.later_justifications, _ANSWER),
        Plan("attack", rows.attacks, _ANSWER),
        Plan("support", rows.supports, _ANSWER),
        Plan("stance", rows.stances, ("exchange", "source:post_ngrams:3"), logistic(2)),
        Plan("conceding", rows.conceding, ("place", "ngrams"), logistic(10)),
        Plan("concession", rows.concessions, ("turn", "source:post_ngrams:40"), logistic(50), cmv_chains.DELTA_RATE),
    ]
    # Linear heads over words gain little from more, and take as much longer to fit. Pairs of comments have few links.
    labelled = [thread for thread in datasets.model_labelled_threads(corpora, 0.2) if len(thread.events) > 2][::2]
    background = labelled + datasets.stances(corpora) + datasets.concessions(corpora)
    return Recipe("plain", resources(corpora), plans, background + datasets.cut_in_two(background, 0.3))

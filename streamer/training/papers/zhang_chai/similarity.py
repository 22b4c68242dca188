"""How alike two terms are: the lexical features of Table 1."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise
from math import log

from nltk.corpus import wordnet
from nltk.stem import PorterStemmer

from streamer.errors import StreamerError
from streamer.training.papers.zhang_chai.clauses import SPEAKERS, Term

Measure = Callable[[str, str], float]
_SENSES = 3
_LEAST_COUNT = 2


class Similarity:
    def __init__(self, taxonomic: Measure, distributional: Measure) -> None:
        self._taxonomic, self._distributional = cache(taxonomic), cache(distributional)
        self._stem = cache(PorterStemmer().stem)

    def of_words(self, one: str, other: str) -> tuple[float, float, float]:
        """Stemmed equality, WordNet similarity and distributional similarity."""
        if one == other:
            return 1.0, 1.0, 1.0
        if one in SPEAKERS or other in SPEAKERS:
            return 0.0, 0.0, 0.0
        return (
            float(self._stem(one) == self._stem(other)),
            self._taxonomic(one, other),
            self._distributional(one, other),
        )

    def of_nouns(self, x: Term, y: Term) -> tuple[float, ...]:
        acronym = _abbreviates(x.word, y.word) or _abbreviates(y.word, x.word)
        entity = bool(x.entity) and x.entity == y.entity
        return *self.of_words(x.lemma, y.lemma), float(x.word == y.word), float(acronym), float(entity)

    def of_verbs(self, x: Term, y: Term) -> tuple[float, ...]:
        return *self.of_words(x.lemma, y.lemma), float(x.word == y.word), float(x.be == y.be)


def _abbreviates(short: str, long: str) -> bool:
    return " " in long and short.replace(".", "").replace(" ", "") == "".join(word[0] for word in long.split())


def wordnet_similarity() -> Measure:
    """One over one plus the shortest path between two words' commonest senses."""
    try:
        wordnet.ensure_loaded()
    except LookupError as error:
        raise StreamerError("WordNet is missing. Get it with: python -m nltk.downloader wordnet") from error

    def measure(one: str, other: str) -> float:
        scores = (
            a.path_similarity(b, simulate_root=False) or 0.0
            for part in "nva"
            for a in wordnet.synsets(one, part)[:_SENSES]
            for b in wordnet.synsets(other, part)[:_SENSES]
        )
        return max(scores, default=0.0)

    return measure


def lin_similarity(sentences: Iterable[Sequence[str]]) -> Measure:
    """Lin (1998): the information in the contexts that two words share, over that in all of their contexts.

    A context is the stem just before or just after.
    """
    stem = cache(PorterStemmer().stem)
    bigrams = Counter(bigram for sentence in sentences for bigram in pairwise(map(stem, sentence)))
    lefts: Counter[str] = Counter()
    rights: Counter[str] = Counter()
    for (left, right), count in bigrams.items():
        lefts[left] += count
        rights[right] += count
    total = bigrams.total()
    contexts: dict[str, dict[tuple[str, str], float]] = {}
    for (left, right), count in bigrams.items():
        information = log(count * total / (lefts[left] * rights[right]))
        if count >= _LEAST_COUNT and information > 0:
            contexts.setdefault(left, {})["before", right] = information
            contexts.setdefault(right, {})["after", left] = information

    def measure(one: str, other: str) -> float:
        a, b = contexts.get(stem(one), {}), contexts.get(stem(other), {})
        shared = sum(a[context] + b[context] for context in a if context in b)
        return shared and shared / (sum(a.values()) + sum(b.values()))

    return measure

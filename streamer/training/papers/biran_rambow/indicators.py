"""Mines the phrases that indicate argumentative relations from an RST treebank (section 5.1)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from math import log

from streamer.training.corpora.gum_rst import Relation

COUNT = 69
# The paper's analogy, consequence and example have no label of their own in GUM.
RELATIONS = {
    "adversative-antithesis": "antithesis",
    "causal-cause": "cause",
    "adversative-concession": "concession",
    "adversative-contrast": "contrast",
    "explanation-evidence": "evidence",
    "explanation-justify": "explanation-argumentative",
    "purpose-goal": "purpose",
    "purpose-attribute": "purpose",
    "explanation-motivation": "reason",
    "causal-result": "result",
}
_LONGEST = 4
_LEAST_DOCUMENTS = 3
_LEAST_SIGNALLING = 0.5


def mine(treebank: Iterable[Relation], count: int = COUNT) -> dict[str, list[str]]:
    """Each relation's indicators, best first. Relations take turns to name their next, until there are `count`."""
    lines = defaultdict(list)
    for line in treebank:
        if line.name in RELATIONS:
            lines[RELATIONS[line.name]].append(line)
    ranked = [
        [(relation, phrase) for phrase in sorted(_culled(lines[relation]), key=lambda p: (-scores[p], p))]
        for relation, scores in sorted(tf_idf(lines).items())
    ]
    chosen: dict[str, list[str]] = {relation: [] for relation in sorted(lines)}
    seen: set[str] = set()
    for turn in zip_longest(*ranked):
        for relation, phrase in filter(None, turn):
            if len(seen) < count:
                chosen[relation].append(phrase)
                seen.add(phrase)
    return chosen


def distinct(indicators: dict[str, list[str]]) -> list[str]:
    return sorted({phrase for phrases in indicators.values() for phrase in phrases})


def tf_idf(lines: dict[str, list[Relation]]) -> dict[str, dict[str, float]]:
    """tf* counts the lines that hold an n-gram, and is shared out among n-grams of one length.

    The idf is smoothed: among so few relations, "because" and "but" are in all, and would score 0.
    """
    holding = {
        relation: Counter(phrase for line in uses for phrase in {phrase for phrase, _ in _ngrams(line)})
        for relation, uses in lines.items()
    }
    spread = Counter(phrase for counts in holding.values() for phrase in counts)
    scores = {}
    for relation, counts in holding.items():
        totals: Counter[int] = Counter()
        for phrase, found in counts.items():
            totals[phrase.count(" ")] += found
        scores[relation] = {
            phrase: found / totals[phrase.count(" ")] * log(1 + len(lines) / spread[phrase])
            for phrase, found in counts.items()
        }
    return scores


def _culled(lines: list[Relation]) -> list[str]:
    """Stands in for the authors' cull by hand of the irrelevant, the ambiguous and the domain-specific.

    An n-gram stays if, in several documents and in most of its uses, it holds what GUM marks as the signal.
    """
    uses: Counter[str] = Counter()
    signalling = defaultdict(list)
    for line in lines:
        for phrase, signals in _ngrams(line):
            uses[phrase] += 1
            if signals:
                signalling[phrase].append(line.document)
    return [
        phrase
        for phrase, documents in signalling.items()
        if len(set(documents)) >= _LEAST_DOCUMENTS and len(documents) >= _LEAST_SIGNALLING * uses[phrase]
    ]


def _ngrams(line: Relation) -> Iterator[tuple[str, bool]]:
    """Each n-gram, and whether it holds a whole signal: "on the other hand" does, and "other hand" does not."""
    marks = line.signals
    for size in range(1, _LONGEST + 1):
        for start in range(len(line.words) - size + 1):
            words = line.words[start : start + size]
            # The treebank splits off "n't" and "'s", so an n-gram with one would match no raw text.
            if all(map(str.isalpha, words)):
                cut = any(0 < at < len(marks) and marks[at - 1] and marks[at] for at in (start, start + size))
                yield " ".join(words), any(marks[start : start + size]) and not cut

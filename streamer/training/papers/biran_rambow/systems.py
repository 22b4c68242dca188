"""The baselines and the hybrid systems (sections 4 and 5.3). Each chooses pairs in each entry."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from streamer.scoring.examples import Floats, Pairs
from streamer.scoring.head import Head
from streamer.scoring.pack import Pack
from streamer.training.measures import Tally, total
from streamer.training.papers.biran_rambow.entries import Entry, Pair
from streamer.training.papers.design import Design, Mask, Rows

HYBRID = ("before_claim", "source:sentence_length")


class Limits(NamedTuple):
    reach: int
    """The most units between a claim and its justification."""
    per_claim: int


def next_sentence(entry: Entry) -> set[Pair]:
    return {(claim + 1, claim) for claim in entry.claims if claim + 1 < len(entry.passage)}


def nearest_claim(entry: Entry, claims: Iterable[int]) -> set[Pair]:
    """Every other unit, joined to the last claim before it. Not in the paper."""
    ordered = sorted(set(claims))
    others = set(range(len(entry.passage))).difference(ordered)
    return {(unit, ordered[passed - 1]) for unit in others if (passed := bisect(ordered, unit))}


def heuristic(entry: Entry, reach: int) -> set[Pair]:
    return set(_listed(entry.candidates(reach)))


def limited(pairs: Pairs, logits: Floats, per_claim: int) -> set[Pair]:
    """The pairs classified as justifications, less all but the surest few of each claim (section 4.3)."""
    taken: Counter[int] = Counter()
    chosen = set()
    listed = _listed(pairs)
    # The features are few, so ties are common: the nearer unit wins them.
    for row in np.lexsort((np.abs(pairs.i - pairs.j), -logits)):
        claim = listed[row][1]
        if logits[row] > 0 and taken[claim] < per_claim:
            taken[claim] += 1
            chosen.add(listed[row])
    return chosen


def tally(entries: Sequence[Entry], chosen: Iterable[set[Pair]]) -> Tally:
    return total(
        Tally(len(pairs & entry.links), len(pairs), len(entry.links) + entry.out_of_reach)
        for entry, pairs in zip(entries, chosen, strict=True)
    )


class Hybrid:
    """The heuristic, then naive Bayes, then the limit for each claim."""

    def __init__(self, pack: Pack, entries: Sequence[Entry], reach: int) -> None:
        self._entries = entries
        self._pairs = {at: entry.candidates(reach) for at, entry in enumerate(entries) if entry.links}
        self._rows = Rows(pack, list(self._pairs.values()))
        self._truth = np.array(
            [pair in entries[at].links for at, pairs in self._pairs.items() for pair in _listed(pairs)]
        )

    def fit(self, groups: Sequence[str], training: Mask) -> Head:
        """`groups` describe the candidate: the paper never looks at the claim's words."""
        names = [*HYBRID, *(f"source:{group}" for group in groups)]
        return Design(self._rows, names, self._rows.of([training[at] for at in self._pairs])).naive_bayes(self._truth)

    def test(self, head: Head, per_claim: int, testing: Mask) -> Tally:
        logits = dict(zip(self._pairs, self._rows.split(self._rows.logits(head)[:, 0]), strict=True))
        tested = np.flatnonzero(testing).tolist()
        chosen = (limited(self._pairs[at], logits[at], per_claim) if at in logits else set() for at in tested)
        return tally([self._entries[at] for at in tested], chosen)


def _listed(pairs: Pairs) -> list[Pair]:
    return list(zip(pairs.i.tolist(), pairs.j.tolist(), strict=True))

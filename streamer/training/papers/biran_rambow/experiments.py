"""One data set under the paper's protocol: ten folds of the training threads, then the test threads (section 5.5)."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from streamer.scoring.pack import Pack
from streamer.training.measures import Tally, total
from streamer.training.papers.biran_rambow import systems
from streamer.training.papers.biran_rambow.entries import Entry, Pair
from streamer.training.papers.biran_rambow.systems import Hybrid, Limits
from streamer.training.papers.design import Design, Mask, Rows

FOLDS = 10
TEST = -1
_TRIED = range(1, 7)


class Result(NamedTuple):
    cross_validated: Tally
    test: Tally


class Experiment:
    def __init__(self, pack: Pack, entries: Sequence[Entry], folds: Sequence[int]) -> None:
        """`folds` has each entry's fold, or TEST."""
        self.pack, self.entries, self.folds = pack, entries, np.array(folds)

    @cached_property
    def limits(self) -> Limits:
        """Tuned as the paper tuned them: the reach for the heuristic, then the limit for the hybrid baseline."""
        reach = max(_TRIED, key=lambda far: self.rule(lambda entry: systems.heuristic(entry, far)).cross_validated.f1)
        hybrid = Hybrid(self.pack, self.entries, reach)
        return Limits(reach, max(_TRIED, key=lambda most: self._classified(hybrid, (), most).cross_validated.f1))

    def rule(self, choose: Callable[[Entry], set[Pair]]) -> Result:
        def run(_: Mask, testing: Mask) -> Tally:
            tested = [self.entries[at] for at in np.flatnonzero(testing).tolist()]
            return systems.tally(tested, map(choose, tested))

        return self._protocol(run)

    def hybrid(self, groups: Sequence[str]) -> Result:
        return self._classified(self._hybrid, groups, self.limits.per_claim)

    def transferred(self, groups: Sequence[str], other: "Experiment") -> Tally:
        """Trained on the whole of this data set and tested, with this one's limits, on the whole of the other."""
        head = self._hybrid.fit(groups, np.ones(len(self.entries), bool))
        tested = Hybrid(self.pack, other.entries, self.limits.reach)
        return tested.test(head, self.limits.per_claim, np.ones(len(other.entries), bool))

    def single_sentences(self, groups: Sequence[str]) -> Result:
        """Does the unit justify any claim? With no groups, every unit does."""
        rows = Rows(self.pack, [entry.passage for entry in self.entries])
        truth = np.array([at in entry.justifying for entry in self.entries for at in range(len(entry.passage))])

        def run(training: Mask, testing: Mask) -> Tally:
            chosen = tested = rows.of(testing)
            if groups:
                chosen = tested & (rows.logits(Design(rows, groups, rows.of(training)).naive_bayes(truth))[:, 0] > 0)
            return Tally(int((chosen & truth).sum()), int(chosen.sum()), int((tested & truth).sum()))

        return self._protocol(run)

    @cached_property
    def _hybrid(self) -> Hybrid:
        return Hybrid(self.pack, self.entries, self.limits.reach)

    def _classified(self, hybrid: Hybrid, groups: Sequence[str], per_claim: int) -> Result:
        return self._protocol(lambda training, testing: hybrid.test(hybrid.fit(groups, training), per_claim, testing))

    def _protocol(self, run: Callable[[Mask, Mask], Tally]) -> Result:
        training = self.folds != TEST
        folds = [run(training & (self.folds != fold), self.folds == fold) for fold in np.unique(self.folds[training])]
        return Result(total(folds), run(training, ~training))

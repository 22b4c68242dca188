"""The alignment model: which of a segment's terms stand for each term of a hypothesis (sections 3.1 and 6.1).

The paper's alignment labels were not published, so they are learnt. Where a hypothesis is entailed, each of its terms
should have a counterpart: the likest is taken as aligned, and the rest as not.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from sklearn.linear_model import LogisticRegression

from streamer.training.papers.zhang_chai.clauses import SPEAKERS, Clauses
from streamer.training.papers.zhang_chai.neighbours import Instance, Neighbours
from streamer.training.papers.zhang_chai.paths import FAR, Paths, distance
from streamer.training.papers.zhang_chai.similarity import Similarity

Alignment = dict[int, list[int]]
"""From each term of the hypothesis to terms of the segment."""

_LEAST_LIKENESS = 0.5
_NEIGHBOURS = 15
_LEAST_RULE_COUNT = 2


@dataclass(eq=False)
class Problem:
    segment: Clauses
    hypothesis: Clauses
    type: str = ""

    @cached_property
    def paths(self) -> Paths:
        return Paths(self.segment)


class NounAligner:
    def __init__(self, entailed: Sequence[Problem], similarity: Similarity) -> None:
        self._similarity = similarity
        rows, labels = [], []
        for problem in entailed:
            for y in problem.hypothesis.of_kind("N"):
                candidates = list(self._candidates(problem, y).values())
                likeness = [sum(numbers[:3] + numbers[4:]) for numbers in candidates]
                rows += candidates
                labels += [value >= max(*likeness, _LEAST_LIKENESS) for value in likeness]
        self._model = LogisticRegression(class_weight="balanced").fit(rows, labels)

    def align(self, problem: Problem) -> Alignment:
        alignment: Alignment = {}
        for y in problem.hypothesis.of_kind("N"):
            candidates = self._candidates(problem, y)
            decisions = self._model.predict(list(candidates.values())) if candidates else []
            alignment[y] = [x for x, aligned in zip(candidates, decisions, strict=True) if aligned]
        return alignment

    def _candidates(self, problem: Problem, y: int) -> dict[int, tuple[float, ...]]:
        segment, term = problem.segment, problem.hypothesis.terms[y]
        return {x: self._similarity.of_nouns(segment.terms[x], term) for x in segment.of_kind("N")}


class Aligner:
    """Nouns first, then verbs by their words and their arguments, then verbs with utterances."""

    def __init__(self, entailed: Sequence[Problem], nouns: NounAligner, similarity: Similarity, explicit: bool) -> None:
        self._nouns, self._similarity = nouns, similarity
        instances: list[Instance] = []
        labels = []
        seen: Counter[tuple[str, str]] = Counter()
        for problem in entailed:
            alignment = nouns.align(problem)
            for y in _inner_first(problem.hypothesis):
                candidates = self._candidates(problem, alignment, y)
                likeness = {x: _likeness(instance) for x, instance in candidates.items()}
                alignment[y] = [x for x in candidates if likeness[x] >= max(likeness.values())]
                instances += candidates.values()
                labels += [x in alignment[y] for x in candidates]
                if nearest := problem.paths.closest(
                    _utterances(problem, y), _counterparts(problem, alignment, y, "obj")
                ):
                    seen[problem.hypothesis.terms[y].lemma, problem.segment.terms[nearest[1]].lemma] += 1
        self.rules = {rule for rule, count in seen.items() if count >= _LEAST_RULE_COUNT}
        """The pseudo alignments: a hypothesis's verb, and a dialogue act that can stand for it."""
        self._neighbours = Neighbours(instances, labels, _NEIGHBOURS) if explicit else None
        self._regression = LogisticRegression(C=10).fit([_implicit(instance) for instance in instances], labels)

    def align(self, problem: Problem, least: float) -> Alignment:
        """A verb is aligned with each verb whose chance is at least `least`."""
        alignment = self._nouns.align(problem)
        for y in _inner_first(problem.hypothesis):
            verb = problem.hypothesis.terms[y].lemma
            verbs = [
                x for x, instance in self._candidates(problem, alignment, y).items() if self._chance(instance) >= least
            ]
            acts = [u for u in _utterances(problem, y) if (verb, problem.segment.terms[u].lemma) in self.rules]
            alignment[y] = verbs + acts
        return alignment

    def _chance(self, instance: Instance) -> float:
        if self._neighbours:
            return self._neighbours.chance(instance)
        return float(self._regression.predict_proba([_implicit(instance)])[0, 1])

    def _candidates(self, problem: Problem, alignment: Alignment, y: int) -> dict[int, Instance]:
        segment, verb = problem.segment, problem.hypothesis.terms[y]
        return {
            x: Instance(self._similarity.of_verbs(segment.terms[x], verb), tuple(consistency(problem, alignment, x, y)))
            for x in segment.of_kind("V")
        }


def consistency(problem: Problem, alignment: Alignment, x: int, y: int) -> Iterator[str]:
    """The paths from verb x to the nearest counterparts of y's subject and of y's object."""
    for role in ("subj", "obj"):
        if not problem.hypothesis.arguments(y, role):
            yield "V"
        else:
            nearest = problem.paths.closest([x], _counterparts(problem, alignment, y, role))
            yield nearest[0] if nearest else ""


def _counterparts(problem: Problem, alignment: Alignment, y: int, role: str) -> list[int]:
    return [x for argument in problem.hypothesis.arguments(y, role) for x in alignment.get(argument, [])]


def _utterances(problem: Problem, y: int) -> list[int]:
    """The utterances of y's subject, if that is a speaker and y takes a clause, as in "B agrees that ..."."""
    hypothesis, segment = problem.hypothesis, problem.segment
    if not any(hypothesis.terms[argument].kind == "V" for argument in hypothesis.arguments(y, "obj")):
        return []
    speakers = {hypothesis.terms[subject].lemma for subject in hypothesis.arguments(y, "subj")}.intersection(SPEAKERS)
    return [u for name, u, s in segment.relations if name == "speaker" and segment.terms[s].lemma in speakers]


def _inner_first(hypothesis: Clauses) -> list[int]:
    """In English a verb's clausal object follows it, and must be aligned before it."""
    return hypothesis.of_kind("V")[::-1]


def _implicit(instance: Instance) -> list[float]:
    return [*instance.numbers, *(distance(path) / FAR for path in instance.paths)]


def _likeness(instance: Instance) -> float:
    return sum(instance.numbers[:3]) + sum(0.5 / max(distance(path), 1) ** 2 for path in instance.paths)

"""The inference model: is each clause of a hypothesis entailed, given the alignment? (Sections 3.2 and 6.2 to 6.4.)

Only whole hypotheses are labelled. Every clause of an entailed one is entailed; of any other, the clauses with the
least support are taken as the ones that fail, and the rest teach nothing.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sklearn.linear_model import LogisticRegression

from streamer.training.papers.zhang_chai.alignment import Alignment, Problem
from streamer.training.papers.zhang_chai.neighbours import Instance, Neighbours
from streamer.training.papers.zhang_chai.paths import FAR, distance
from streamer.training.papers.zhang_chai.similarity import Similarity


class Evidence(NamedTuple):
    """What a segment offers for each clause of a hypothesis."""

    properties: list[tuple[float, ...]]
    relations: list[Instance]


def evidence(problem: Problem, alignment: Alignment, similarity: Similarity) -> Evidence:
    segment, hypothesis = problem.segment, problem.hypothesis
    properties: list[tuple[float, ...]] = []
    for y, term in enumerate(hypothesis.terms):
        offered = [word for x in alignment[y] for word in (segment.terms[x].lemma, *segment.terms[x].properties)]
        for wanted in term.properties:
            likest = max((similarity.of_words(word, wanted) for word in offered), default=(0.0, 0.0, 0.0))
            properties.append((*likest, float(bool(offered)), float(wanted == "not")))
    relations = []
    for name, x, y in hypothesis.relations:
        path, found = "", ("", "", "")
        if closest := problem.paths.closest(alignment[x], alignment[y]):
            path, start, end = closest
            found = (segment.terms[start].kind, segment.terms[end].kind, str(start < end))
        asked = (hypothesis.terms[x].kind, hypothesis.terms[y].kind, str(x < y), name, problem.type)
        relations.append(Instance(paths=(path,), categories=(*found, *asked)))
    return Evidence(properties, relations)


class Inference:
    """`size` is the number of neighbours in the explicit model, and the bound on distance in the implicit one."""

    def __init__(self, cases: Sequence[Evidence], entailed: Sequence[bool], explicit: bool, size: int) -> None:
        properties: list[tuple[tuple[float, ...], bool]] = []
        relations: list[tuple[Instance, bool]] = []
        for case, label in zip(cases, entailed, strict=True):
            gaps = [0.0 if row[0] else FAR for row in case.properties]
            lengths = [distance(instance.paths[0]) for instance in case.relations]
            worst = max([*gaps, *lengths], default=0)
            properties += [
                (row, label) for row, gap in zip(case.properties, gaps, strict=True) if label or gap == worst
            ]
            relations += [
                (row, label) for row, far in zip(case.relations, lengths, strict=True) if label or far == worst
            ]
        self._properties = LogisticRegression().fit([row for row, _ in properties], [label for _, label in properties])
        self._relations = Neighbours([row for row, _ in relations], [label for _, label in relations], size)
        self._explicit, self._bound = explicit, size
        self._by_nearness = Counter((self._near(row), label) for row, label in relations)

    def chances(self, case: Evidence) -> list[float]:
        """Of each clause."""
        properties = self._properties.predict_proba(case.properties)[:, 1].tolist() if case.properties else []
        return [*properties, *map(self._relation, case.relations)]

    def _relation(self, instance: Instance) -> float:
        if self._explicit:
            return self._relations.chance(instance)
        yes, no = (self._by_nearness[self._near(instance), label] for label in (True, False))
        return (yes + 0.5) / (yes + no + 1)

    def _near(self, instance: Instance) -> bool:
        return distance(instance.paths[0]) < self._bound

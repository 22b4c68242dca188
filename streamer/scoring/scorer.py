"""Asks a pack's heads about a post, and turns their scores into decisions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from streamer.errors import PackError
from streamer.scoring import candidates
from streamer.scoring.encoder import MODEL, TOKENIZER, Encoder
from streamer.scoring.examples import Floats, Link, Pairs, Passage, Reply
from streamer.scoring.head import sigmoid, softmax
from streamer.scoring.pack import Pack
from streamer.text.body import Body
from streamer.text.units import Splitter, Unit

ABBREVIATIONS = "abbreviations.json"
STANCES = ("agree", "disagree", "neutral")
RELATIONS = ("attack", "support")


class Reading(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """All that a pack made of one post by itself, so that restoring the post runs no encoder."""

    model: str
    units: list[Unit]
    vectors: bytes
    claims: dict[int, float]
    reasons: list[Link]


class Found(NamedTuple):
    """A link into one of several posts, named by its place among them."""

    post: int
    label: str
    link: Link


class Wanted(NamedTuple):
    """What will be asked about one post."""

    passage: Passage
    window: Sequence[Passage]
    """As it will be given to `later_reasons`."""
    targets: Sequence[tuple[Passage, int]]
    """As they will be given to `relations`."""
    replies: Sequence[Reply]
    """One for each target. These very objects are the ones to give to `stance`, `strength` and `concession`."""


class Scorer:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.model = f"{pack.name}@{pack.version}"
        self._splitter: Splitter = pack.resource(ABBREVIATIONS, Splitter)
        self._encoder = Encoder(pack.resources[MODEL], pack.resources[TOKENIZER]) if MODEL in pack.resources else None

    def passage(self, body: Body) -> Passage:
        """The body's units and their vectors, with nothing decided yet."""
        units = self._splitter.split(body)
        passage = Passage(body, units, np.zeros((len(units), 0), np.float32))
        if self._encoder:
            passage.vectors = self._encoder.encode(passage).astype("<f2").astype(np.float32)
        return passage

    def read(self, body: Body) -> Passage:
        passage = self.passage(body)
        self.find_claims(passage)
        self.find_reasons(passage)
        return passage

    def read_all(self, bodies: Sequence[Body]) -> list[Passage]:
        return [self.read(body) for body in bodies]

    def warm(self, wanted: Sequence[Wanted]) -> None:
        """Score for many posts at once what is then asked of each. No answer changes, and none needs this first."""

    def find_claims(self, passage: Passage) -> None:
        if passage.units:
            scores = self._claim_scores(passage)
            least = self.pack.thresholds["claim"]
            passage.claims = {unit: score for unit, score in enumerate(scores) if score >= least}
            least = self.pack.thresholds.get("contender", least)
            passage.contenders = [unit for unit, score in enumerate(scores) if score >= least]

    def find_reasons(self, passage: Passage) -> None:
        """Whatever is given a reason is a claim too, so each justification's target is a published claim."""
        pairs = candidates.within(passage, passage.contenders or passage.claims)
        passage.reasons = _acyclic(list(self._best("justification", pairs)))
        if justified := {link.target for link in passage.reasons} - passage.claims.keys():
            scores = self._claim_scores(passage)
            passage.claims = {unit: scores[unit] for unit in sorted(justified | passage.claims.keys())}

    def stored(self, passage: Passage) -> Reading:
        vectors = passage.vectors.astype("<f2").tobytes()
        return Reading(self.model, passage.units, vectors, passage.claims, passage.reasons)

    def restored(self, body: Body, reading: Reading) -> Passage:
        """Another pack's reading is made anew, so that its vectors never meet these heads."""
        if reading.model != self.model:
            return self.read(body)
        shape = len(reading.units), self._encoder.width if self._encoder else 0
        vectors = np.frombuffer(reading.vectors, "<f2").astype(np.float32).reshape(shape)
        return Passage(body, reading.units, vectors, claims=reading.claims, reasons=reading.reasons)

    def later_reasons(self, passage: Passage, window: Sequence[Passage]) -> list[Found]:
        """Justifications of claims in the author's earlier entries, nearest first, by units that justify none here."""
        return _strongest(
            Found(number, "justification", link)
            for number, entry in enumerate(window)
            for link in self._best("later_justification", later_pairs(passage, entry, number + 1))
        )

    def relations(self, passage: Passage, targets: Sequence[tuple[Passage, int]]) -> list[Found]:
        """For each unit, the statement that it most likely attacks or supports in these (post, how far back)."""
        return _strongest(
            Found(number, label, link)
            for number, (target, apart) in enumerate(targets)
            for pairs in [candidates.answering(passage, target, apart)]
            for label in RELATIONS
            for link in self._best(label, pairs)
        )

    def stance(self, reply: Reply) -> tuple[str, float]:
        scores = softmax(self.pack.logits("stance", reply))[0]
        return STANCES[scores.argmax()], float(scores.max())

    def strength(self, reply: Reply) -> float:
        return float(sigmoid(self.pack.logits("persuasion", reply))[0, 0])

    def concession(self, reply: Reply) -> tuple[int, float] | None:
        """The unit in which the author gives ground, and the score."""
        score = float(sigmoid(self.pack.logits("concession", reply))[0, 0])
        if score < self.pack.thresholds["concession"]:
            return None
        return int(self.pack.logits("conceding", reply.source).argmax()), score

    def verify(self, body: Body) -> None:
        """Run every head once, so that a pack whose parts do not fit is refused at the start and not at a post."""
        try:
            one, other = self.read(body), self.read(body)
            one.claims = other.claims = {0: 1.0}
            self.find_reasons(one)
            one.reasons = []
            self.later_reasons(one, [other])
            self.relations(one, [(other, 0)])
            for head in ("stance", "persuasion", "concession"):
                self.pack.logits(head, Reply(one, other))
            self.pack.logits("conceding", one)
            self.concession(Reply(one, other))
        except (KeyError, ValueError) as error:
            raise PackError(f"The parts of the pack {self.pack.name} do not fit ({error}). Train it again.") from error

    def _claim_scores(self, passage: Passage) -> list[float]:
        scores: list[float] = sigmoid(self.pack.features("head:claim", passage))[:, 0].tolist()
        return scores

    def _best(self, head: str, pairs: Pairs | None) -> Iterator[Link]:
        """Each source's best target, where that is good enough: a unit bears on one statement at most."""
        if pairs is None:
            return
        scores: Floats = sigmoid(self.pack.logits(head, pairs))[:, 0]
        rows = np.flatnonzero(scores >= self.pack.thresholds[head])
        best: dict[int, Link] = {}
        for link in map(Link, pairs.i[rows].tolist(), pairs.j[rows].tolist(), scores[rows].tolist()):
            if link.source not in best or link.score > best[link.source].score:
                best[link.source] = link
        yield from best.values()


def later_pairs(passage: Passage, entry: Passage, apart: int) -> Pairs | None:
    taken = {link.source for link in passage.reasons}
    titled = passage.title is not None
    free = (at for at, unit in enumerate(passage.units) if at not in taken and not (titled and unit.block == 0))
    repeated_title = titled and passage.title == entry.title
    claims = {at: score for at, score in entry.claims.items() if not (repeated_title and entry.units[at].block == 0)}
    return candidates.later(passage, entry, apart, free, claims)


def _strongest(found: Iterator[Found]) -> list[Found]:
    best: dict[int, Found] = {}
    for item in found:
        if item.link.source not in best or item.link.score > best[item.link.source].link.score:
            best[item.link.source] = item
    return [best[source] for source in sorted(best)]


def _acyclic(links: list[Link]) -> list[Link]:
    """A claim cannot rest on itself: of links that close a circle, the weakest goes."""
    kept: dict[int, Link] = {}
    for link in sorted(links, key=lambda link: -link.score):
        reached = link.target
        while reached in kept:
            reached = kept[reached].target
        if reached != link.source:
            kept[link.source] = link
    return sorted(kept.values())

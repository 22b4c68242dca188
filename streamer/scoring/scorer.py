"""Reads posts with a pack: their units, vectors, claims and reasons. bearings.py has what needs other posts."""

from collections.abc import Sequence

import msgspec
import numpy as np

from streamer.errors import PackError
from streamer.scoring import candidates, links
from streamer.scoring.bearings import Bearing, Wanted, bearings
from streamer.scoring.encoder import MODEL, Encoder
from streamer.scoring.examples import Link, Passage, Reply
from streamer.scoring.head import sigmoid
from streamer.scoring.pack import Pack
from streamer.scoring.tables import Units, tables
from streamer.text.body import Body
from streamer.text.units import Splitter, Unit

ABBREVIATIONS = "abbreviations.json"


class Reading(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """All that a pack made of one post by itself, so that restoring the post runs no encoder."""

    model: str
    units: list[Unit]
    vectors: bytes
    claims: dict[int, float]
    reasons: list[Link]


class Scorer:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.model = f"{pack.name}@{pack.version}"
        self._splitter: Splitter = pack.resource(ABBREVIATIONS, Splitter)
        self._encoder = Encoder(pack.file) if MODEL in pack.resources else None

    def passages(self, bodies: Sequence[Body]) -> list[Passage]:
        """Each body's units and their vectors, with nothing decided yet."""
        split = [(body, self._splitter.split(body)) for body in bodies]
        width = self._encoder.width if self._encoder else 0
        passages = [Passage(body, units, np.zeros((len(units), width), np.float32)) for body, units in split]
        if self._encoder and (said := [passage for passage in passages if passage.units]):
            units = Units(said)
            encoded = self._encoder.encode(said, units.split(self.pack.features("place", units)))
            for passage, vectors in zip(said, encoded, strict=True):
                passage.vectors = vectors.astype("<f2").astype(np.float32)
        return passages

    def read_all(self, bodies: Sequence[Body]) -> list[Passage]:
        passages = self.passages(bodies)
        self.find_claims(passages)
        self.find_reasons(passages)
        return passages

    def read(self, body: Body) -> Passage:
        return self.read_all([body])[0]

    def find_claims(self, passages: Sequence[Passage]) -> None:
        least = self.pack.thresholds["claim"]
        least_contender = self.pack.thresholds.get("contender", least)
        for units in tables([passage for passage in passages if passage.units]):
            each = units.split(sigmoid(self.pack.features("head:claim", units))[:, 0])
            for passage, own in zip(units.examples, each, strict=True):
                scores = list(enumerate(own.tolist()))
                passage.claims = {unit: score for unit, score in scores if score >= least}
                passage.contenders = {unit: score for unit, score in scores if score >= least_contender}

    def find_reasons(self, passages: Sequence[Passage]) -> None:
        """Whatever is given a reason is a claim too, so each justification's target is a published claim."""
        each = [candidates.within(passage, passage.contenders) for passage in passages]
        linked = links.best(self.pack, ("justification",), each)
        for passage, pairs in zip(passages, each, strict=True):
            passage.reasons = links.acyclic(linked.get((pairs, "justification"), []))
            if justified := {link.target for link in passage.reasons} - passage.claims.keys():
                claims = passage.claims | {unit: passage.contenders[unit] for unit in justified}
                passage.claims = dict(sorted(claims.items()))

    def bearings(self, wanted: Sequence[Wanted]) -> list[Bearing]:
        return bearings(self.pack, wanted)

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

    def verify(self, body: Body) -> None:
        """Run every head once, so that a pack whose parts do not fit is refused at the start and not at a post."""
        try:
            one, other = self.read_all([body, body])
            one.claims = one.contenders = other.claims = {0: 1.0}
            self.find_reasons([one])
            one.reasons = []
            self.bearings([Wanted(one, [other], [Reply(one, other)])])
            self.pack.logits("conceding", Units([one]))
        except (KeyError, ValueError) as error:
            raise PackError(f"The parts of the pack {self.pack.name} do not fit ({error}). Train it again.") from error

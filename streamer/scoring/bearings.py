"""How posts bear on the posts before them: later reasons, attacks and support, stance, strength and concession."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from streamer.scoring import candidates, links
from streamer.scoring.examples import Link, Pairs, Passage, Reply
from streamer.scoring.head import sigmoid, softmax
from streamer.scoring.pack import Pack
from streamer.scoring.tables import Replies, Units

STANCES = ("agree", "disagree", "neutral")
RELATIONS = ("attack", "support")


class Wanted(NamedTuple):
    """A post, and the posts that it may bear on."""

    passage: Passage
    window: Sequence[Passage]
    """Its author's earlier entries, nearest first."""
    replies: Sequence[Reply]
    """One for each post that it answers, the likeliest first."""
    guessed: bool = False
    """Nothing says what it answers: those are merely the posts just before it."""

    def later_pairs(self) -> list[Pairs | None]:
        return [candidates.later(self.passage, entry, apart) for apart, entry in enumerate(self.window, 1)]

    def answering_pairs(self) -> list[Pairs | None]:
        return [
            candidates.answering(self.passage, reply.target, apart * self.guessed)
            for apart, reply in enumerate(self.replies, 1)
        ]


class Found(NamedTuple):
    """A link into one of several posts, named by its place among them."""

    post: int
    label: str
    link: Link


class Verdict(NamedTuple):
    """On a reply as a whole."""

    post: int
    stance: str
    stance_score: float
    strength: float
    concession: tuple[int, float] | None
    """The unit in which the author gives ground, and the score."""


@dataclass
class Bearing:
    later_reasons: list[Found]
    relations: list[Found]
    verdict: Verdict | None = None


def bearings(pack: Pack, wanted: Sequence[Wanted]) -> list[Bearing]:
    later = _strongest(pack, ("later_justification",), [each.later_pairs() for each in wanted])
    relations = _strongest(pack, RELATIONS, [each.answering_pairs() for each in wanted])
    found = list(map(Bearing, later, relations))
    replying = [
        (bearing, each.replies, _likeliest(bearing.relations) if each.guessed else 0)
        for bearing, each in zip(found, wanted, strict=True)
        if each.replies and each.passage.units
    ]
    if replying:
        verdicts = _verdicts(pack, Replies([replies[post] for _, replies, post in replying]))
        for (bearing, _, post), verdict in zip(replying, verdicts, strict=True):
            bearing.verdict = Verdict(post, *verdict)
    return found


def _strongest(pack: Pack, heads: Sequence[str], posts: list[list[Pairs | None]]) -> Iterator[list[Found]]:
    """For each post, each unit's one best link into any of the other posts, each kind judged against its threshold."""
    linked = links.best(pack, heads, (pairs for post in posts for pairs in post))
    for post in posts:
        best: dict[int, tuple[float, Found]] = {}
        for number, pairs in enumerate(post):
            for head in heads:
                for link in linked.get((pairs, head), ()):
                    lead = link.score / pack.thresholds[head]
                    if link.source not in best or lead > best[link.source][0]:
                        best[link.source] = lead, Found(number, head, link)
        yield [best[source][1] for source in sorted(best)]


def _likeliest(relations: list[Found]) -> int:
    return max(relations, key=lambda found: found.link.score).post if relations else 0


def _verdicts(pack: Pack, replies: Replies) -> Iterator[tuple[str, float, float, tuple[int, float] | None]]:
    stances = softmax(pack.logits("stance", replies)).tolist()
    strengths, concessions = (
        sigmoid(pack.logits(head, replies))[:, 0].tolist() for head in ("persuasion", "concession")
    )
    for reply, scores, strength, concession in zip(replies.examples, stances, strengths, concessions, strict=True):
        conceded = None
        if concession >= pack.thresholds["concession"]:
            conceded = int(pack.logits("conceding", Units([reply.source])).argmax()), concession
        stance, score = max(zip(STANCES, scores, strict=True), key=lambda pair: pair[1] / pack.thresholds[pair[0]])
        yield stance, score, strength, conceded

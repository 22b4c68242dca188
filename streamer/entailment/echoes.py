"""Follows the conversation: "Same here" takes over the statement that it answers, and "Yes" answers a question."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from streamer.entailment.judge import Judge, Posed
from streamer.entailment.statements import Statement, statements
from streamer.scoring.examples import Passage
from streamer.scoring.quotations import quoted_units

_OPENING_UNITS = 2
_OPENING_WORDS = 7
_FOLLOWING_UNITS = 3
_LEAST_CHANCE = 0.6
_DENIED = 4.0
_MENTIONS = re.compile(r"^(?:(?:@|/?u/)[\w-]+\W*)+")
_PAUSE = re.compile(r"[,;:(–—]| - ")


class Echo(NamedTuple):
    said: Statement
    """Of the reply."""
    chance: float


def echo(judge: Judge, reply: Passage, answered: Passage, said: Statement, hypothesis: Posed) -> Echo | None:
    """Where the reply takes over, or says yes to, a statement of the answered post.

    "I agree" shares an opinion or a wish for the world. Only "Me too" shares a fact or a plan of the other's own.
    """
    label = hypothesis.label
    agreeing_counts = said.asks or label == "belief" or (label != "fact" and not said.personal)
    own = _answering(reply, answered, said.unit)
    for statement, opening in _openings(own):
        chances = judge.echo(opening)
        chance = chances["same"] + chances["agree"] * agreeing_counts
        if chance >= _LEAST_CHANCE:
            rest = [later.text for later in own if later.unit >= statement.unit][:_FOLLOWING_UNITS]
            more = " ".join(rest).partition(opening)[2].lstrip(",;:–—- ")
            return None if more and judge.denial(more, hypothesis) > _DENIED else Echo(statement, chance)
    return None


def answer(judge: Judge, found: Echo, said: Statement, hypothesis: Posed) -> float:
    """The chance that the hypothesis holds of one who echoes this statement."""
    shown = judge.statement(found.said, hypothesis, said.sentence) if said.asks else judge.statement(said, hypothesis)
    return min(found.chance, shown)


def _answering(reply: Passage, answered: Passage, unit: int) -> list[Statement]:
    """The reply's words from where it takes up that unit. Words under a quotation answer only what is quoted."""
    quoting = {quotation.before for quotation in reply.body.quotations}
    own = statements(reply, titled=False)
    for block, units in quoted_units(reply, answered).items():
        if unit in units:
            own, quoting = (
                [said for said in own if reply.units[said.unit].block >= block],
                {b for b in quoting if b > block},
            )
            break
    return [said for said in own if reply.units[said.unit].block < min(quoting, default=len(reply.body.blocks))]


def _openings(own: list[Statement]) -> Iterator[tuple[Statement, str]]:
    for statement in own[:_OPENING_UNITS]:
        text = _MENTIONS.sub("", statement.text)
        opening = text if len(text.split()) <= _OPENING_WORDS else _PAUSE.split(text)[0]
        if 0 < len(opening.split()) <= _OPENING_WORDS:
            yield statement, opening

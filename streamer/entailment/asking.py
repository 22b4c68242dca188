"""Answers one hypothesis about a whole thread."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import log
from typing import NamedTuple

import msgspec

from streamer.config.entailment import AUTHOR
from streamer.entailment import echoes, wording
from streamer.entailment.inference import Inference
from streamer.entailment.judge import Judge
from streamer.entailment.naming import named
from streamer.entailment.reading import Turn
from streamer.entailment.statements import Statement
from streamer.signals import Span

_MOST_RANKED = 64
_MOST_JUDGED = 4
_PREMISE_WORDS = 200


class Answer(msgspec.Struct, frozen=True):
    hypothesis: str
    entailed: bool
    score: float
    label: str
    span: Span | None = None
    """What shows it; null unless it is entailed."""
    thread_id: str | None = None


class Line(NamedTuple):
    """A statement that may count for the author of a turn: their own, or one in the post that they answer."""

    turn: Turn
    said: Statement
    own: bool = True


class Shown(NamedTuple):
    chance: float
    line: Line
    unit: int


class Inquiry:
    """What the turns offer for one hypothesis."""

    def __init__(self, judge: Judge, large: Inference, turns: Sequence[Turn], hypothesis: str) -> None:
        self._judge, self._large, self._turns, self._asked = judge, large, turns, hypothesis
        self._text = wording.sentence(hypothesis)
        self._names = named(self._text, (turn.entry.author for turn in turns if turn.entry.author))
        self._subject = None if AUTHOR in self._text else next(iter(self._names), None)
        self._posed = judge.pose(self._names[self._subject].sub(AUTHOR, self._text) if self._subject else self._text)
        self._query = judge.query(self._posed, share=1)
        self.shown = list(islice(self._shown(), _MOST_JUDGED))
        """The closest first."""

    def answer(self, threshold: float) -> Answer:
        """`threshold` is for `{author}`, which is judged as for a signal: of many authors, one would pass a lower bar
        by chance."""
        if not self.shown:
            return Answer(self._asked, False, 0.0, self._posed.label)
        best = self._best()
        if AUTHOR in self._text:
            score = best.chance
        else:
            score, threshold = self._judge.heads.thread.chances(self.features())["yes"], 0.5
        if score < threshold:
            return Answer(self._asked, False, round(score, 4), self._posed.label)
        entry = best.line.turn.entry
        return Answer(self._asked, True, round(score, 4), self._posed.label, entry.span(best.unit), entry.thread_id)

    def features(self) -> list[float]:
        """The best single statement; the exchange round it; and the named authors' words with what they took over."""
        best = self._best()
        lines = [Line(turn, said) for turn in self._turns for said in turn.said]
        own = [line for line in lines if not self._names or line.turn.entry.author in self._names]
        own += [shown.line for shown in self.shown if not (shown.line.own or shown.line.said.asks)]
        if _words(lines) > _PREMISE_WORDS:
            lines = [line for line in lines if line.turn in (best.line.turn, best.line.turn.answered)]
        exchange, words = self._excerpt(lines), self._excerpt(own)
        names = wording.stand_ins(self._text, *(line.said.text for line in exchange + words))
        authors = dict.fromkeys([*self._names, *(line.turn.entry.author for line in exchange + words)])
        stand_ins = dict(zip(authors, names, strict=False))

        def renamed(text: str) -> str:
            for author, pattern in sorted(self._names.items(), key=lambda name: -len(name[0])):
                text = pattern.sub(stand_ins[author], text)
            return text

        def spoken(excerpt: list[Line]) -> list[tuple[str, str]]:
            return [(stand_ins[line.turn.entry.author], renamed(line.said.text)) for line in excerpt]

        transcript, reported = wording.transcript(spoken(exchange)), wording.reported(spoken(words))
        readings = (self._large, transcript), (self._judge.inference, transcript), (self._judge.inference, reported)
        odds = [value for reader, premise in readings for value in reader.odds(premise, renamed(self._text))]
        return [*odds, log(best.chance / (1 - best.chance))]

    def _best(self) -> Shown:
        return max(self.shown, key=lambda shown: shown.chance)

    def _shown(self) -> Iterator[Shown]:
        judge, posed = self._judge, self._posed
        turns = [turn for turn in self._turns if self._concerns(turn.entry.author)]
        lines = [Line(turn, said) for turn in turns for said in turn.said]
        if self._subject:
            lines += [Line(turn, said, False) for turn in turns if turn.answered for said in turn.answered.said]
        for line in self._closest(lines):
            turn, said, own = line
            if own:
                yield Shown(judge.statement(said, posed), line, said.unit)
            elif turn.answered:
                reply, answered = turn.entry.passage, turn.answered.entry.passage
                if echo := echoes.echo(judge, reply, answered, said, posed):
                    yield Shown(echoes.answer(judge, echo, said, posed), line, echo.said.unit)

    def _concerns(self, author: str | None) -> bool:
        if self._subject and self._posed.text.startswith(AUTHOR):
            return author == self._subject
        return author is not None or AUTHOR not in self._text

    def _closest(self, lines: list[Line]) -> list[Line]:
        [places] = self._judge.gate.closest([line.said for line in lines], [self._query], _MOST_RANKED)
        return [lines[at] for at in places]

    def _excerpt(self, lines: list[Line]) -> list[Line]:
        """As many of the closest lines as fit, in their order."""
        if _words(lines) <= _PREMISE_WORDS:
            return lines
        kept: list[Line] = []
        for line in self._closest(lines):
            if kept and _words([*kept, line]) > _PREMISE_WORDS:
                break
            kept.append(line)
        return [line for line in lines if line in kept]


def _words(lines: Sequence[Line]) -> int:
    return sum(len(line.said.text.split()) for line in lines)

"""Cuts a body into sentences, and sentences into clauses, with exact offsets."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

import msgspec

from streamer.text.body import Body
from streamer.text.inline import opaque, readable
from streamer.text.punkt import Punkt

MAX_UNITS = 600
MAX_SPAN = 600
_LEAST_CLAUSE_WORDS = 3

# A line break ends a sentence unless it looks like wrapping: a long or unfinished line that runs on in lower case.
_LINE = re.compile(r"[^\r\n]+")
_WRAP_WIDTH = 55
# Each holds just after a space. Matching that space first is what makes the search quick.
_JOINTS = (
    r"(?=because\s)(?<!just\s)(?<!not\s)(?<!is\s)(?<!'s\s)(?<!only\s)(?<!simply\s)"
    r"|(?<!\w\s)(?:(?<=,\s)(?=(?:but|so|since|yet|therefore|thus|hence|and\s(?:so|therefore|thus)|which\sis\swhy)\b)"
    r"|(?<=;\s)|(?<=\s[-–—]\s)|(?<=\s--\s))"
)
_CLAUSE = re.compile(rf"\s(?:{_JOINTS})", re.IGNORECASE)
_CLOSED = re.compile(r"[.!?][*_”’]+\s")
# Emoji, with their joiners and variation selectors, stand in for a full stop before a capital.
_EMOJI = re.compile(
    r"(?<=[\w.!?])\s?[\u2600-\u27bf\U0001f300-\U0001faff][\u200d\ufe0f\u2600-\u27bf\U0001f300-\U0001faff]*+\s(?=[A-Z])"
)
_STOP_IN_EMPHASIS = re.compile(r"([.!?])([*_]++)(?!\S)")
_INNER_STOP = re.compile(r"[.!?](?!\s*+\Z)")
# With no punctuation to go by, a long run of words is cut at its conjunctions.
_RUN_ON_WORDS = 25
_UNPUNCTUATED = re.compile(r"[^A-Z.!?,;][^.!?,;]*+")
_RUN_ON_CLAUSE = re.compile(
    rf"\s(?:{_JOINTS}|(?=(?:but|anyway|(?:and|so|also|plus)\s(?:i|we|you|they|it|its|thats))\s))", re.IGNORECASE
)
_LETTER = re.compile(r"[^\W\d_]|^[+-]1\b")


class Unit(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A sentence or clause: `blocks[block].text[start:end]`. The clauses of one sentence share its number."""

    block: int
    sentence: int
    start: int
    end: int


class Splitter:
    def __init__(self, abbreviations: Iterable[str]) -> None:
        self._punkt = Punkt(abbreviations)

    def split(self, body: Body) -> list[Unit]:
        """The first MAX_UNITS units that hold words."""
        return list(islice(self._units(body), MAX_UNITS))

    def _units(self, body: Body) -> Iterator[Unit]:
        sentence = 0
        for number, block in enumerate(body.blocks):
            text = opaque(block.text)
            for bounds in [(0, len(text))] if block.field == "title" else self._sentences(text):
                for piece in _capped(text, *bounds):
                    if _LETTER.search(readable(block.text[slice(*piece)], code="")):
                        for start, end in [piece] if block.field == "title" else _clauses(text, *piece):
                            yield Unit(number, sentence, *_trimmed(text, start, end))
                        sentence += 1

    def _sentences(self, text: str) -> Iterator[tuple[int, int]]:
        for start, end in _unwrapped_lines(text):
            # Punkt keeps a closing bracket with its sentence, but not a closing emphasis mark.
            line = _STOP_IN_EMPHASIS.sub(lambda marks: marks[1] + ")" * len(marks[2]), text[start:end])
            # Punkt is the slow step, and has nothing to decide in a line whose only stop is at its end.
            for left, right in (
                self._punkt.span_tokenize(line) if _INNER_STOP.search(line) else [(0, len(line.rstrip()))]
            ):
                # Punkt misses a full stop inside curly quotes, and one that it takes for an abbreviation's.
                cuts = [closed.end() for closed in _CLOSED.finditer(text, start + left, start + right)]
                if not line.isascii():
                    cuts = sorted(cuts + [emoji.end() for emoji in _EMOJI.finditer(text, start + left, start + right)])
                yield from pairwise([start + left, *cuts, start + right])


def _unwrapped_lines(text: str) -> Iterator[tuple[int, int]]:
    start, unfinished, end = 0, True, 0
    for line in _LINE.finditer(text):
        if end and not (unfinished and line[0].lstrip()[:1].islower()):
            yield start, end
            start = line.start()
        end = line.end()
        unfinished = len(line[0]) >= _WRAP_WIDTH or line[0].rstrip().endswith(",")
    yield start, end


def _capped(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > MAX_SPAN:
        window = start + MAX_SPAN // 2, start + MAX_SPAN
        cut = text.rfind(", ", *window) + 1 or text.rfind(" ", *window) + 1 or window[1]
        yield start, cut
        start = cut
    yield start, end


def _clauses(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    runs_on = _UNPUNCTUATED.fullmatch(text, start, end) and text.count(" ", start, end) >= _RUN_ON_WORDS
    for joint in (_RUN_ON_CLAUSE if runs_on else _CLAUSE).finditer(text, start, end):
        cut = joint.end()
        left, right = text[start:cut], text[cut:end]
        enclosed = left.count("(") > left.count(")") or left.count('"') % 2 or left.count("“") > left.count("”")
        if not enclosed and min(len(left.split()), len(right.split())) >= _LEAST_CLAUSE_WORDS:
            yield start, cut
            start = cut
    yield start, end


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip().rstrip(",;-–—").rstrip())

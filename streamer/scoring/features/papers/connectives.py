"""Connectives by sense, and what each says about where a unit's link goes. Few columns, so few labels fit them."""

import re

import numpy as np

from streamer.scoring.examples import Floats
from streamer.scoring.features.group import Groups, Models, columns
from streamer.scoring.features.papers.phrases import Phrases
from streamer.scoring.tables import UnitPairs, Units

_LINKED = "and ", "but ", ""
# For each sense: the phrases that count where they open a unit, what may come before those, and the phrases that count
# anywhere. An apostrophe parts words here.
_SENSES = (
    ("but|yet|still", _LINKED, "however|nevertheless|nonetheless|on the other hand"),
    ("although|though|even though|even if|while|whilst|despite|in spite|whereas", (*_LINKED, "so "), ""),
    ("", (), "of course|admittedly|granted|surely|certainly|sure|yes|no doubt|true|naturally|undoubtedly|indeed"),
    ("", (), ""),
    ("because|since|as|for|given", _LINKED, "after all"),
    ("so", ("and ", ""), "therefore|thus|hence|consequently|accordingly|is why|that s why|reason|reasons|overall"),
    ("", (), "also|besides|moreover|furthermore|in addition|additionally|another|finally|secondly|plus"),
    ("and|or|nor", ("",), ""),
    ("", (), "for example|for instance|such as|in particular|especially"),
    ("this|that|these|those|such|which|it|they|then|otherwise", _LINKED, ""),
    ("if|when|unless", _LINKED, ""),
    ("", (), "should|shouldn t|ought|must"),
    ("", (), "i think|i believe|i feel|opinion|in favor|in favour|i am|i m|my view"),
    ("", (), "may|might|could|perhaps|maybe|seem|seems|possibly"),
    ("", (), "not|no|never|cannot"),
)
_CONTRAST, _OTHERS_VIEW, _NEGATION = 0, 3, 14
_REPORTED = re.compile(
    r" (?:some|many|critics|opponents|people|one|you)\b.{0,25}\b(?:say|argue|claim|think|object|believe|feel)"
)
_MARKERS = [
    (sense, phrase)
    for sense, (opening, leads, anywhere) in enumerate(_SENSES)
    for phrase in [*(f"^ {lead}{first}" for lead in leads for first in opening.split("|")), *anywhere.split("|")]
    if phrase
]
_PHRASES = Phrases([phrase for _, phrase in _MARKERS])


def connectives(_: Models, units: Units, __: str) -> Floats:
    matrix = np.zeros((len(units), len(_SENSES)), np.float32)
    for row, words in enumerate(units.words):
        line = " ".join(["^", *words])
        for number, _start, _end in _PHRASES.find(line.replace("'", " ").split()):
            matrix[row, _MARKERS[number][0]] = 1
        if len(words) > 1 and words[-1] == "though":
            matrix[row, _CONTRAST] = 1
        if _REPORTED.search(line):
            matrix[row, _OTHERS_VIEW] = 1
        if "n't" in line:
            matrix[row, _NEGATION] = 1
    return matrix


def steering(models: Models, pairs: UnitPairs, _: str) -> Floats:
    """Of two units in one post: each end's connectives, apart for each way in which the two can stand."""
    found = models.features("connectives", pairs.source)
    steps = pairs.i - pairs.j
    together = pairs.source.sentences[pairs.i] == pairs.source.sentences[pairs.j]
    ways = columns(
        len(pairs), steps == 1, steps == -1, steps > 1, steps < -1, together & (steps > 0), together & (steps < 0)
    )
    ends = np.hstack((found[pairs.i], found[pairs.j], np.ones((len(pairs), 1), np.float32)))
    crossed: Floats = (ways[:, :, None] * ends[:, None, :]).reshape(len(pairs), -1)
    return crossed


GROUPS: Groups = {"connectives": connectives, "steering": steering}

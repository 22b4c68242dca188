"""Connectives by sense, and what each says about where a unit's link goes. Few columns, so few labels fit them."""

import re

import numpy as np

from streamer.scoring.examples import Floats
from streamer.scoring.features.group import Groups, Models, columns
from streamer.scoring.tables import UnitPairs, Units

_SENSES = [
    re.compile(pattern)
    for pattern in (
        r"^(?:and |but )?(?:but|yet|still)\b|\b(?:however|nevertheless|nonetheless|on the other hand)\b|\w though$",
        r"^(?:and |but |so )?(?:although|though|even though|even if|while|whilst|despite|in spite|whereas)\b",
        r"\b(?:of course|admittedly|granted|surely|certainly|sure|yes|no doubt|true|naturally|undoubtedly|indeed)\b",
        r"\b(?:some|many|critics|opponents|people|one|you)\b.{0,25}\b(?:say|argue|claim|think|object|believe|feel)",
        r"^(?:and |but )?(?:because|since|as|for|given)\b|\bafter all\b",
        r"^(?:and )?so\b|\b(?:therefore|thus|hence|consequently|accordingly|is why|that's why|reasons?|overall)\b",
        r"\b(?:also|besides|moreover|furthermore|in addition|additionally|another|finally|secondly|plus)\b",
        r"^(?:and|or|nor)\b",
        r"\b(?:for example|for instance|such as|in particular|especially)\b",
        r"^(?:and |but )?(?:this|that|these|those|such|which|it|they|then|otherwise)\b",
        r"^(?:and |but )?(?:if|when|unless)\b",
        r"\b(?:should|shouldn't|ought|must)\b",
        r"\b(?:i think|i believe|i feel|opinion|in favou?r|i am|i'm|my view)\b",
        r"\b(?:may|might|could|perhaps|maybe|seems?|possibly)\b",
        r"\b(?:not|no|never|cannot)\b|n't\b",
    )
]


def connectives(_: Models, units: Units, __: str) -> Floats:
    lines = map(" ".join, units.words)
    return np.array([[sense.search(line) is not None for sense in _SENSES] for line in lines], np.float32)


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

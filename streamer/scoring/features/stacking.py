"""Groups made from other groups, and from other heads' outputs. The argument names the group or the head."""

from typing import Any

import numpy as np

from streamer.scoring.examples import Floats, Matrix, Reply
from streamer.scoring.features.group import Groups, Models, columns
from streamer.scoring.tables import Replies, Runs, Table, UnitPairs, Units


def head(models: Models, rows: Table[Any], name: str) -> Floats:
    return models.logits(name, rows)


def source(models: Models, rows: UnitPairs | Replies, group: str) -> Matrix:
    """A group of the source unit; for a reply, a group that has one row for its post."""
    found = models.features(group, rows.source)
    return found[rows.i] if isinstance(rows, UnitPairs) else found


def target(models: Models, rows: UnitPairs | Replies, group: str) -> Matrix:
    found = models.features(group, rows.target)
    return found[rows.j] if isinstance(rows, UnitPairs) else found


def reply(models: Models, pairs: UnitPairs, group: str) -> Matrix:
    """A group of the two posts as wholes, the same in each of their pairs' rows."""
    replies = Replies([Reply(example.source, example.target) for example in pairs.examples])
    return models.features(group, replies)[pairs.owners]


def peak(models: Models, units: Units, group: str) -> Floats:
    """A row for each post: the most that each column reaches in any of its units."""
    highest: Floats = np.maximum.reduceat(models.features(group, units), units.firsts)
    return highest


def any_unit(models: Models, units: Units, name: str) -> Floats:
    """A row for each post: the log of the sum of its units' odds."""
    whole: Floats = np.logaddexp.reduceat(models.features(f"head:{name}", units), units.firsts)
    return whole


def rivals(models: Models, units: Units, name: str) -> Floats:
    """How far each unit's first logit is behind the best of its sentence, of its paragraph and of its post."""
    logits, posts = models.features(f"head:{name}", units)[:, 0], units.owners << 32
    sentence, paragraph, post = (
        Runs(posts + numbers).each(np.maximum, logits) - logits for numbers in (units.sentences, units.blocks, 0)
    )
    return columns(len(units), sentence > 0, paragraph > 0, paragraph, post)


def choice(models: Models, pairs: UnitPairs, name: str) -> Floats:
    """A pair head read as each source's choice of one target or none: the log-odds of each pair, and of any."""
    odds = np.exp(np.minimum(models.features(f"head:{name}", pairs), 20))
    each = pairs.by_source.each(np.add, odds)
    others = 1 + np.maximum(each.sum(axis=1, keepdims=True) - odds, 0)
    log_odds: Floats = np.log(np.concatenate((odds / others, each), axis=1) + 1e-4)
    return log_odds


GROUPS: Groups = {
    "head": head,
    "source": source,
    "target": target,
    "reply": reply,
    "peak": peak,
    "any": any_unit,
    "rivals": rivals,
    "choice": choice,
}

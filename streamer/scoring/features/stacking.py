"""Groups made from other groups, and from other heads' outputs. The argument names the group or the head."""

import numpy as np

from streamer.scoring.examples import Example, Floats, Matrix, Pairs, Passage, Reply
from streamer.scoring.features.group import Groups, Models, columns


def head(models: Models, example: Example, name: str) -> Floats:
    return models.logits(name, example)


def source(models: Models, example: Pairs | Reply, group: str) -> Matrix:
    """A group of the source unit; for a reply, a group that has one row for its post."""
    rows = models.features(group, example.source)
    return rows[example.i] if isinstance(example, Pairs) else rows


def target(models: Models, example: Pairs | Reply, group: str) -> Matrix:
    rows = models.features(group, example.target)
    return rows[example.j] if isinstance(example, Pairs) else rows


def reply(models: Models, pairs: Pairs, group: str) -> Floats:
    """A group of the two posts as wholes, the same in each pair's row."""
    row = models.features(group, Reply(pairs.source, pairs.target))
    return np.broadcast_to(row, (len(pairs), row.shape[1]))


def peak(models: Models, passage: Passage, group: str) -> Floats:
    """One row: the most that each column reaches in any unit."""
    highest: Floats = models.features(group, passage).max(axis=0, keepdims=True)
    return highest


def any_unit(models: Models, passage: Passage, name: str) -> Floats:
    """One row: the log of the sum of the units' odds."""
    whole: Floats = np.logaddexp.reduce(models.features(f"head:{name}", passage), axis=0, keepdims=True)
    return whole


def rivals(models: Models, passage: Passage, name: str) -> Floats:
    """How far each unit's first logit is behind the best of its sentence, of its paragraph and of its post."""
    logits = models.features(f"head:{name}", passage)[:, 0]
    behind = []
    for numbers in (passage.sentences, passage.blocks):
        best = np.full(numbers[-1] + 1, -np.inf, np.float32)
        np.maximum.at(best, numbers, logits)
        behind.append(best[numbers] - logits)
    return columns(len(passage), behind[0] > 0, behind[1] > 0, behind[1], logits.max() - logits)


def choice(models: Models, pairs: Pairs, name: str) -> Floats:
    """A pair head read as each source's choice of one target or none: the log-odds of each pair, and of any."""
    odds = np.exp(np.minimum(models.features(f"head:{name}", pairs), 20))
    each = np.add.reduceat(odds, pairs.starts)[pairs.runs]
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

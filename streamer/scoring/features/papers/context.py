"""Argumentative context: what the subtask heads say of a pair's ends and their neighbours (Kuribayashi et al. 2018).

The heads are `claim` (the paper's cc), `function` (fu), `role` (ro), `attachment` (at), `attacked` and `supported`.
"""

from typing import Any

import numpy as np

from streamer.scoring.examples import Floats
from streamer.scoring.features.group import Groups, Models, columns, shifted
from streamer.scoring.head import sigmoid, softmax
from streamer.scoring.tables import Table, UnitPairs, Units

FUNCTIONS = ("none", "attack", "support")
_CLAIM, _ATTACKS, _SUPPORTS, _ATTACKED, _SUPPORTED, _OPPONENT, _PROPONENT = range(7)


def chance(models: Models, rows: Table[Any], head: str) -> Floats:
    """The probability of each of the head's classes but the first."""
    logits = models.features(f"head:{head}", rows)
    return sigmoid(logits) if logits.shape[1] == 1 else softmax(logits)[:, 1:]


def subtasks(models: Models, pairs: UnitPairs, _: str) -> Floats:
    """sf of section 5.1."""
    source, target = _states(models, pairs.source)[pairs.i].T, _states(models, pairs.target)[pairs.j].T
    roles = (source[own] * target[other] for own in (_OPPONENT, _PROPONENT) for other in (_OPPONENT, _PROPONENT))
    attached = models.features("chance:attachment", pairs)[:, 0]
    return columns(len(pairs), 1 - source[_CLAIM], source[_ATTACKS], source[_SUPPORTS], *roles, attached)


def macro(models: Models, pairs: UnitPairs, _: str) -> Floats:
    """mf of section 5.2: what the target does, and what is done to each end."""
    source, target = _states(models, pairs.source)[pairs.i], _states(models, pairs.target)[pairs.j]
    return np.hstack((target[:, _ATTACKS : _SUPPORTED + 1], source[:, _ATTACKED : _SUPPORTED + 1]))


def flow(models: Models, pairs: UnitPairs, _: str) -> Floats:
    """ff of section 5.3: all about the four neighbours, the roles of both ends, and whether the target is a claim."""
    source, target = _states(models, pairs.source), _states(models, pairs.target)
    sides = (pairs.source, source, pairs.i), (pairs.target, target, pairs.j)
    around = [shifted(units, states, step)[rows] for units, states, rows in sides for step in (-1, 1)]
    return np.hstack((*around, source[pairs.i, _OPPONENT:], target[pairs.j, _OPPONENT:], target[pairs.j, :_ATTACKS]))


def _states(models: Models, units: Units) -> Floats:
    heads = "claim", "function", "attacked", "supported", "role"
    found = [models.features(f"chance:{head}", units) for head in heads]
    return np.concatenate((*found, 1 - found[-1]), axis=1)


GROUPS: Groups = {"chance": chance, "subtasks": subtasks, "macro": macro, "flow": flow}

"""Argumentative context: what the subtask heads say of a pair's ends and their neighbours (Kuribayashi et al. 2018).

The heads are `claim` (the paper's cc), `function` (fu), `role` (ro), `attachment` (at), `attacked` and `supported`.
"""

import numpy as np

from streamer.scoring.examples import Example, Floats, Pairs, Passage
from streamer.scoring.features.group import Groups, Models, columns
from streamer.scoring.head import sigmoid, softmax

FUNCTIONS = ("none", "attack", "support")
_CLAIM, _ATTACKS, _SUPPORTS, _ATTACKED, _SUPPORTED, _OPPONENT, _PROPONENT = range(7)


def chance(models: Models, example: Example, head: str) -> Floats:
    """The probability of each of the head's classes but the first."""
    logits = models.features(f"head:{head}", example)
    return sigmoid(logits) if logits.shape[1] == 1 else softmax(logits)[:, 1:]


def subtasks(models: Models, pairs: Pairs, _: str) -> Floats:
    """sf of section 5.1."""
    source, target = _states(models, pairs.source)[pairs.i + 1].T, _states(models, pairs.target)[pairs.j + 1].T
    roles = (source[own] * target[other] for own in (_OPPONENT, _PROPONENT) for other in (_OPPONENT, _PROPONENT))
    attached = models.features("chance:attachment", pairs)[:, 0]
    return columns(len(pairs), 1 - source[_CLAIM], source[_ATTACKS], source[_SUPPORTS], *roles, attached)


def macro(models: Models, pairs: Pairs, _: str) -> Floats:
    """mf of section 5.2: what the target does, and what is done to each end."""
    source, target = _states(models, pairs.source)[pairs.i + 1], _states(models, pairs.target)[pairs.j + 1]
    return np.hstack((target[:, _ATTACKS : _SUPPORTED + 1], source[:, _ATTACKED : _SUPPORTED + 1]))


def flow(models: Models, pairs: Pairs, _: str) -> Floats:
    """ff of section 5.3: all about the four neighbours, the roles of both ends, and whether the target is a claim."""
    source, target = _states(models, pairs.source), _states(models, pairs.target)
    i, j = pairs.i + 1, pairs.j + 1
    ends = source[i, _OPPONENT:], target[j, _OPPONENT:], target[j, :_ATTACKS]
    return np.hstack((source[i - 1], source[i + 1], target[j - 1], target[j + 1], *ends))


def _states(models: Models, passage: Passage) -> Floats:
    """A row for each unit, between two rows of zeros for the neighbours that the first and the last lack."""
    found = [
        models.features(f"chance:{head}", passage) for head in ("claim", "function", "attacked", "supported", "role")
    ]
    states = np.zeros((len(passage) + 2, _PROPONENT + 1), np.float32)
    np.concatenate((*found, 1 - found[-1]), axis=1, out=states[1:-1])
    return states


GROUPS: Groups = {"chance": chance, "subtasks": subtasks, "macro": macro, "flow": flow}

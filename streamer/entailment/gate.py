"""Picks the few statements that are worth the judge's time.

A sum of token vectors makes a rough cut, and a small sentence encoder a fine one. Each cut is set for each hypothesis
so that a given share of ordinary forum sentences passes: a vague hypothesis then costs no more than a sharp one.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from streamer.entailment.embedding import Embedder, normalised
from streamer.entailment.fitted import Tables
from streamer.entailment.statements import Statement
from streamer.scoring.examples import Floats

_ROUGH_WIDER = 8
_PERSONAL_BONUS = 0.1
_MOST_ENCODED = 4


class Query(NamedTuple):
    """`rough` and `fine` have a column for each wording."""

    rough: Floats
    fine: Floats
    bonus: float
    least_rough: float
    least_fine: float


class Gate:
    def __init__(self, embedder: Embedder, tables: Tables) -> None:
        self._embedder, self._tables = embedder, tables

    def query(self, wordings: Sequence[str], personal: bool, share: float) -> Query:
        """`personal` favours statements in the first person."""
        tables, bonus = self._tables, _PERSONAL_BONUS * personal
        fine = np.stack([self._embedder.embed(wording) for wording in wordings], axis=1)
        rough = normalised(fine.T @ tables.projection).T

        def cut(sample: Floats, vectors: Floats, passing: float) -> float:
            closeness = (sample @ vectors).max(axis=1) + bonus * tables.personal
            return float(np.quantile(closeness, 1 - passing)) if passing < 1 else -np.inf

        return Query(rough, fine, bonus, cut(tables.rough, rough, share * _ROUGH_WIDER), cut(tables.fine, fine, share))

    def closest(
        self, said: Sequence[Statement], queries: Sequence[Query], most: int = _MOST_ENCODED
    ) -> list[list[int]]:
        """For each query, the places of at most `most` statements that pass both cuts, the closest first."""
        if not said:
            return [[] for _ in queries]
        tokens = [self._embedder.tokens(statement.text) for statement in said]
        sums = normalised(np.stack([self._tables.tokens[row].sum(axis=0) for row in tokens]))
        personal = np.array([statement.personal for statement in said])
        vector = cache(lambda at: self._embedder.vector(tokens[at]))
        found = []
        for query in queries:
            rough = (sums @ query.rough).max(axis=1) + query.bonus * personal
            passed = [at for at in np.argsort(-rough, kind="stable")[:most].tolist() if rough[at] >= query.least_rough]
            fine = {at: (vector(at) @ query.fine).max() + query.bonus * personal[at] for at in passed}
            found.append(sorted((at for at in passed if fine[at] >= query.least_fine), key=lambda at: -fine[at]))
        return found

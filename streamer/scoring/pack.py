"""A pack in memory: its heads, and the feature groups that they read. Training and serving both score through it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec
import numpy as np

from streamer.errors import PackError
from streamer.scoring.examples import Floats, Matrix
from streamer.scoring.features import GROUPS
from streamer.scoring.head import Doubles, Head, product
from streamer.scoring.tables import Table, UnitPairs, table

# These stay with each example, for the later tables that it is in. Training puts out-of-fold logits there too.
_KEPT = ("head", "place")


@dataclass
class Pack:
    name: str
    version: str
    heads: dict[str, Head] = field(default_factory=dict)
    thresholds: dict[str, float] = field(default_factory=dict)
    """By task: the least score that is published. By stance: what its chance is divided by, to choose among them."""
    influence: dict[str, float] = field(default_factory=dict)
    """The weight of each part of an author's influence."""
    resources: dict[str, bytes] = field(default_factory=dict)
    """By file name: the splitter's abbreviations, vocabularies, the encoder."""
    _derived: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    def logits(self, head: str, rows: Table[Any]) -> Floats:
        """A row for each of the table's, and a column for each of the head's outputs."""

        def term(group: str, weights: Doubles) -> Doubles:
            end, _, own = group.partition(":")
            if isinstance(rows, UnitPairs) and end in ("source", "target"):
                # Once for each unit, and not for each of its pairs.
                units, chosen = (rows.source, rows.i) if end == "source" else (rows.target, rows.j)
                return product(self.features(own, units), weights).take(chosen, axis=0)
            return product(self.features(group, rows), weights)

        return self.heads[head].logits(term)

    def features(self, group: str, rows: Table[Any]) -> Matrix:
        """The columns of a group, worked out once for each table. `kind:argument` passes the argument to `kind`."""
        found = rows.memo.get(group)
        if found is None:
            kind, _, argument = group.partition(":")
            found = rows.memo[group] = self._kept(group, rows) if kind in _KEPT else GROUPS[kind](self, rows, argument)
        return found

    def _kept(self, group: str, rows: Table[Any]) -> Matrix:
        kind, _, argument = group.partition(":")
        if missing := list({example: None for example in rows.examples if group not in example.memo}):
            fresh = rows if len(missing) == len(rows.examples) else table(missing)
            found = GROUPS[kind](self, fresh, argument)
            for example, own in zip(missing, fresh.split(found), strict=True):
                # A view would hold the whole table's rows for as long as one post is cached.
                example.memo[group] = own.copy()
            if fresh is rows:
                return found
        return np.concatenate([example.memo[group] for example in rows.examples])

    def resource(self, name: str, build: Callable[[Any], Any] = lambda content: content) -> Any:
        """A JSON resource, passed once through `build`."""
        if name not in self._derived:
            self._derived[name] = build(msgspec.json.decode(self.file(name)))
        return self._derived[name]

    def file(self, name: str) -> bytes:
        if name not in self.resources:
            raise PackError(f"The pack {self.name} lacks {name}. Train it again with `streamer train`.")
        return self.resources[name]

"""A pack in memory: its heads, and the feature groups that they read. Training and serving both score through it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec

from streamer.errors import PackError
from streamer.scoring.examples import Example, Floats, Matrix
from streamer.scoring.features import GROUPS
from streamer.scoring.head import Head


@dataclass
class Pack:
    name: str
    version: str
    heads: dict[str, Head] = field(default_factory=dict)
    thresholds: dict[str, float] = field(default_factory=dict)
    """By task: the least score that is published."""
    influence: dict[str, float] = field(default_factory=dict)
    """The weight of each part of an author's influence."""
    resources: dict[str, bytes] = field(default_factory=dict)
    """By file name: the splitter's abbreviations, vocabularies, the encoder."""
    _derived: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    def logits(self, head: str, example: Example) -> Floats:
        """A row for each of the example's, and a column for each of the head's outputs."""
        return self.heads[head].logits(lambda group: self.features(group, example))

    def features(self, group: str, example: Example) -> Matrix:
        """The columns of a group, worked out once for each example. `kind:argument` passes the argument to `kind`."""
        found = example.memo.get(group)
        if found is None:
            kind, _, argument = group.partition(":")
            found = example.memo[group] = GROUPS[kind](self, example, argument)
        return found

    def resource(self, name: str, build: Callable[[Any], Any] = lambda content: content) -> Any:
        """A JSON resource, passed once through `build`."""
        if name not in self._derived:
            if name not in self.resources:
                raise PackError(f"The pack {self.name} lacks {name}. Train it again with `streamer train`.")
            self._derived[name] = build(msgspec.json.decode(self.resources[name]))
        return self._derived[name]

"""Feature groups, by the names that manifests use. A group maps (pack, table, argument) to a matrix."""

from collections.abc import Callable
from typing import Any

from streamer.scoring.examples import Matrix
from streamer.scoring.features import case, layout, lexical, meaning, papers, replies, stacking

GROUPS: dict[str, Callable[[Any, Any, str], Matrix]] = (
    case.GROUPS | layout.GROUPS | lexical.GROUPS | meaning.GROUPS | papers.GROUPS | replies.GROUPS | stacking.GROUPS
)

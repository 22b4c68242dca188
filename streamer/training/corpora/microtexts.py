"""Argumentative microtexts (Peldszus and Stede 2015; Skeppstedt et al. 2018). Non-commercial: for tables only."""

import json
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from streamer.training.corpora.archives import members

_KINDS = {"sup": "support", "exa": "support", "reb": "attack", "und": "attack"}


class Microtext(NamedTuple):
    name: str
    segments: list[str]
    opponent: list[bool]
    edges: dict[int, tuple[int, str]]
    """From each segment but the central claim: its target, and `support` or `attack`."""


def first_part(corpora: Path) -> list[Microtext]:
    return [converted(path.read_bytes()) for path in sorted((corpora / "arg-microtexts-1" / "en").glob("*.xml"))]


def second_part(corpora: Path) -> list[Microtext]:
    """Less the texts whose central claim is unstated, or whose units and segments are not one to one."""
    files = members(corpora / "arg-microtexts-2" / "data.tar.gz", "*.xml").values()
    plain = (xml for xml in files if b"implicit=" not in xml)
    return [converted(xml) for xml in plain if xml.count(b"<edu ") == xml.count(b"<adu ") == xml.count(b'"seg"')]


def held_out(corpora: Path) -> list[list[str]]:
    folds: list[list[str]] = json.loads((corpora / "arg-microtexts-1" / "folds.json").read_bytes())
    return folds


def converted(xml: bytes) -> Microtext:
    """An undercut attacks the source of the edge that it points at. An added premise shares that edge's target and
    kind (Kuribayashi et al. 2018, section 3)."""
    graph = ElementTree.fromstring(xml)
    edges = {edge.attrib["id"]: edge.attrib for edge in graph.iter("edge")}
    unit_of = {edge["src"]: edge["trg"] for edge in edges.values() if edge["type"] == "seg"}
    units = [unit_of[segment.attrib["id"]] for segment in graph.iter("edu")]
    roles = {unit.attrib["id"]: unit.attrib["type"] for unit in graph.iter("adu")}

    def resolved(edge: dict[str, str]) -> tuple[int, str]:
        if edge["type"] == "add":
            return resolved(edges[edge["trg"]])
        return units.index(edges[edge["trg"]]["src"] if edge["trg"] in edges else edge["trg"]), _KINDS[edge["type"]]

    return Microtext(
        graph.attrib["id"],
        [(segment.text or "").strip() for segment in graph.iter("edu")],
        [roles[unit] == "opp" for unit in units],
        {units.index(edge["src"]): resolved(edge) for edge in edges.values() if edge["type"] != "seg"},
    )

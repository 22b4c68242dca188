"""The development set of the third Recognizing Textual Entailment challenge (Giampiccolo et al. 2007)."""

from pathlib import Path
from xml.etree import ElementTree


def entailed(corpora: Path) -> list[tuple[str, str]]:
    """Each text with the hypothesis that it entails."""
    pairs = ElementTree.parse(corpora / "rte3-dev" / "rte3_dev.xml").getroot()
    return [(pair.findtext("t", ""), pair.findtext("h", "")) for pair in pairs if pair.attrib["entailment"] == "YES"]

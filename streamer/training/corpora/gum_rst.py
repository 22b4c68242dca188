"""Rhetorical relations of the GUM corpus (Zeldes 2017), with the words that signal them (Zeldes et al. 2024)."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from streamer.training.corpora.archives import members

_NON_COMMERCIAL = ("essay", "letter", "podcast", "fiction", "whow")
_MARK = re.compile(r"(pos1|head_pos|head_id)=([^|]+)")
_SIGNAL = re.compile(r"(?:^|;)(?:dm|lexical)-[^;]*?-(\d[\d,-]*)-(?:gold|_)")


class Relation(NamedTuple):
    """One use of a relation: the words of the two units that it joins, in the order of the text."""

    name: str
    document: str
    words: list[str]
    signals: list[bool]
    """For each word, whether it is marked as a discourse marker or lexical signal of this relation."""


def read(corpora: Path) -> list[Relation]:
    return [relation for document, rsd in _documents(corpora).items() for relation in relations(document, rsd)]


def tagged_words(corpora: Path) -> list[tuple[str, str]]:
    """The only words that these files give a part of speech: the first and the head of each unit."""
    found = []
    for rsd in _documents(corpora).values():
        passed = 0
        for row in (line.split("\t") for line in rsd.splitlines() if line):
            tokens = row[1].lower().split()
            marks = dict(_MARK.findall(row[5]))
            tags = {0: marks["pos1"], int(marks["head_id"]) - passed - 1: marks["head_pos"]}
            found += [(tokens[at], tag) for at, tag in tags.items() if 0 <= at < len(tokens)]
            passed += len(tokens)
    return found


def _documents(corpora: Path) -> dict[str, str]:
    files = {Path(name).stem: rsd for name, rsd in members(corpora / "gum-rst" / "data.tar.gz", "*.rsd").items()}
    return {name: rsd.decode() for name, rsd in files.items() if name.split("_")[1] not in _NON_COMMERCIAL}


def relations(document: str, rsd: str) -> Iterator[Relation]:
    rows = [line.split("\t") for line in rsd.splitlines() if line]
    units, passed = {}, 0
    for row in rows:
        tokens = row[1].lower().split()
        units[row[0]] = [(at, token) for at, token in enumerate(tokens, passed + 1) if any(map(str.isalnum, token))]
        passed += len(tokens)
    for row in rows:
        if row[6] in units:
            marked = {at for ranges in _SIGNAL.findall(row[9]) for at in _numbers(ranges)}
            places, words = [], []
            for at, word in sorted(units[row[0]] + units[row[6]]):
                places.append(at in marked)
                words.append(word)
            yield Relation(row[7].rpartition("_")[0], document, words, places)


def _numbers(ranges: str) -> Iterator[int]:
    for piece in ranges.split(","):
        bounds = piece.split("-")
        yield from range(int(bounds[0]), int(bounds[-1]) + 1)

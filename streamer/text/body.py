"""A post reduced to its author's own words. This, and never the text as sent, is what is stored."""

import re
from zlib import crc32

import msgspec

from streamer.signals import Field

MAX_QUOTATIONS = 100
_SHINGLE = 3
_SHINGLES_KEPT = 96
_WORD = re.compile(r"\w+(?:'\w+)*")


class Block(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A title, paragraph, heading or list item: exactly `field[start:start + len(text)]`."""

    field: Field
    start: int
    text: str


class Quotation(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Someone else's words, as hashes, so that erasing their post leaves no copy in the posts that quote it."""

    before: int
    """Index of the block that follows it."""
    shingles: list[int]


class Body(msgspec.Struct, frozen=True, array_like=True, gc=False):
    blocks: list[Block]
    quotations: list[Quotation]
    mentions: list[int]
    """`name_hash` of each person whom the post names, in order."""

    @property
    def characters(self) -> int:
        return sum(len(block.text) for block in self.blocks)


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def shingles(tokens: list[str]) -> list[int]:
    """Hashes of each run of three words; of the whole, where there are fewer."""
    runs = max(len(tokens) - _SHINGLE + 1, 1) if tokens else 0
    return [crc32(" ".join(tokens[at : at + _SHINGLE]).encode()) for at in range(runs)]


def quotation(text: str, before: int) -> Quotation:
    """Of a long quotation only the end is kept: that is what the next lines answer."""
    return Quotation(before, shingles(words(text)[-_SHINGLES_KEPT:]))


def name_hash(name: str) -> int:
    """The same for `@Ada` in a post and for an author that a reader has prefixed, as in `github:ada`."""
    return crc32(name.rpartition(":")[2].replace(" ", "").casefold().encode())

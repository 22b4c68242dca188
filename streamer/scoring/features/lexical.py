"""The words themselves: which a unit has, and which two units share."""

from collections.abc import Container, Iterable, Sequence
from itertools import chain
from zlib import crc32

import numpy as np

from streamer.scoring.examples import Floats, Matrix, Passage
from streamer.scoring.features.group import Groups, Models, columns
from streamer.scoring.tables import UnitPairs, Units

STOP_WORDS = "stop_words.json"
_HASHED = 1 << 15
_TOPICS = 512
_STEM = 5


def indicators(rows: Sequence[Iterable[int]], width: int, scaled: bool = False) -> Matrix:
    """A sparse matrix with a 1 in the given columns of each row; if `scaled`, rows of unit length."""
    # Importing this takes a tenth of a second, which a pack with no sparse groups is spared.
    from scipy.sparse import csr_array

    present = [sorted(set(row)) for row in rows]
    sizes = np.array([len(row) for row in present], np.int32)
    flat = np.fromiter(chain.from_iterable(present), np.int32)
    values = np.repeat(np.maximum(sizes, 1) ** -0.5 if scaled else np.ones(len(rows)), sizes).astype(np.float32)
    return csr_array((values, flat, np.concatenate(([0], sizes.cumsum()), dtype=np.int32)), shape=(len(rows), width))


def _ngram_columns(passage: Passage) -> list[list[int]]:
    found: list[list[int]] | None = passage.memo.get("ngram_columns")
    if found is None:
        found = passage.memo["ngram_columns"] = list(map(_grams, passage.words))
    return found


def _grams(tokens: list[str]) -> list[int]:
    """A pair's checksum goes on from its first word's, as if a space joined them."""
    spaced = [f" {token}".encode() for token in tokens]
    single = [crc32(token[1:]) for token in spaced]
    return [checksum % _HASHED for checksum in (*single, *map(crc32, spaced, [crc32(b"^"), *single]))]


def ngrams(_: Models, units: Units, __: str) -> Matrix:
    """Each unit's words and pairs of words, hashed."""
    return indicators([row for passage in units.examples for row in _ngram_columns(passage)], _HASHED, scaled=True)


def post_ngrams(_: Models, units: Units, count: str) -> Matrix:
    """A row for each post, of its first few units."""
    rows = [chain.from_iterable(_ngram_columns(passage)[: int(count)]) for passage in units.examples]
    return indicators(rows, _HASHED, scaled=True)


def content_stems(tokens: list[str], stop: Container[str]) -> set[str]:
    return {word[:_STEM] for word in tokens if word not in stop}


def stems(models: Models, passage: Passage) -> list[set[str]]:
    """The first letters of each unit's content words."""
    found: list[set[str]] | None = passage.memo.get("stems")
    if found is None:
        stop = models.resource(STOP_WORDS, frozenset)
        found = passage.memo["stems"] = [content_stems(unit, stop) for unit in passage.words]
    return found


def _topics(models: Models, units: Units) -> list[Floats]:
    """For each post: its units' content words, hashed into rows of about unit length. Those it repeats count less."""
    if missing := list({passage: None for passage in units.examples if "topics" not in passage.memo}):
        fresh = Units(missing)
        hashed = [{crc32(stem.encode()) % _TOPICS for stem in unit} for post in missing for unit in stems(models, post)]
        rows = np.arange(len(fresh)).repeat([len(unit) for unit in hashed])
        places = np.fromiter(chain.from_iterable(map(sorted, hashed)), np.intp)
        in_post = fresh.owners[rows] * _TOPICS + places
        squares = 1 / np.bincount(in_post)[in_post]
        matrix = np.zeros((len(fresh), _TOPICS), np.float32)
        matrix[rows, places] = np.sqrt(squares / (1 + np.bincount(rows, squares)[rows]))
        for passage, own in zip(missing, fresh.split(matrix), strict=True):
            passage.memo["topics"] = own.copy()
    return [passage.memo["topics"] for passage in units.examples]


def shared_words(models: Models, pairs: UnitPairs, _: str) -> Floats:
    ends = zip(pairs.examples, _topics(models, pairs.source), _topics(models, pairs.target), strict=True)
    shared = np.concatenate([(source @ target.T)[example.i, example.j] for example, source, target in ends])
    return columns(len(pairs), 3 * shared, np.sqrt(shared), 3 * (pairs.by_source.each(np.maximum, shared) - shared))


GROUPS: Groups = {"ngrams": ngrams, "post_ngrams": post_ngrams, "shared_words": shared_words}

"""The words themselves: which a unit has, and which two units share."""

from collections.abc import Container, Iterable, Sequence
from itertools import chain, pairwise
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from streamer.scoring.examples import Floats, Matrix, Pairs, Passage
from streamer.scoring.features.group import Groups, Models

STOP_WORDS = "stop_words.json"
_HASHED = 1 << 15
_TOPICS = 512
_STEM = 5


def indicators(rows: Sequence[Iterable[int]], width: int, scaled: bool = False) -> Matrix:
    """A sparse matrix with a 1 in the given columns of each row; if `scaled`, rows of unit length."""
    present = [sorted(set(row)) for row in rows]
    sizes = np.array([len(row) for row in present], np.int32)
    flat = np.array([column for row in present for column in row], np.int32)
    values = np.repeat(np.maximum(sizes, 1) ** -0.5 if scaled else np.ones(len(rows)), sizes).astype(np.float32)
    return csr_array((values, flat, np.concatenate(([0], sizes.cumsum()), dtype=np.int32)), shape=(len(rows), width))


def _ngram_columns(passage: Passage) -> list[list[int]]:
    found: list[list[int]] | None = passage.memo.get("ngram_columns")
    if found is None:
        grams = ([*tokens, *map(" ".join, pairwise(["^", *tokens]))] for tokens in passage.words)
        found = passage.memo["ngram_columns"] = [[crc32(gram.encode()) % _HASHED for gram in unit] for unit in grams]
    return found


def ngrams(_: Models, passage: Passage, __: str) -> Matrix:
    """Each unit's words and pairs of words, hashed."""
    return indicators(_ngram_columns(passage), _HASHED, scaled=True)


def post_ngrams(_: Models, passage: Passage, units: str) -> Matrix:
    """One row, for the post's first few units."""
    return indicators([chain.from_iterable(_ngram_columns(passage)[: int(units)])], _HASHED, scaled=True)


def content_stems(tokens: list[str], stop: Container[str]) -> set[str]:
    return {word[:_STEM] for word in tokens if word not in stop}


def stems(models: Models, passage: Passage) -> list[set[str]]:
    """The first letters of each unit's content words."""
    found: list[set[str]] | None = passage.memo.get("stems")
    if found is None:
        stop = models.resource(STOP_WORDS, frozenset)
        found = passage.memo["stems"] = [content_stems(unit, stop) for unit in passage.words]
    return found


def topics(models: Models, passage: Passage, _: str) -> Floats:
    """Content words, hashed into rows of unit length. A word that the post uses often counts for less."""
    matrix = np.zeros((len(passage), _TOPICS), np.float32)
    for row, unit in enumerate(stems(models, passage)):
        matrix[row, [crc32(stem.encode()) % _TOPICS for stem in unit]] = 1
    matrix /= np.sqrt(np.maximum(matrix.sum(axis=0), 1))
    matrix /= np.sqrt((matrix * matrix).sum(axis=1, keepdims=True) + 1)
    return matrix


def shared_words(models: Models, pairs: Pairs, _: str) -> Floats:
    similarity = models.features("topics", pairs.source) @ models.features("topics", pairs.target).T
    shared: Floats = similarity[pairs.i, pairs.j]
    best = np.maximum.reduceat(shared, pairs.starts)[pairs.runs]
    return np.stack((3 * shared, np.sqrt(shared), 3 * (best - shared)), axis=1)


GROUPS: Groups = {"ngrams": ngrams, "post_ngrams": post_ngrams, "topics": topics, "shared_words": shared_words}

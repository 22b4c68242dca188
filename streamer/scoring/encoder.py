"""Turns a post's units into short vectors: a small transformer over tokens, then a layer over the post's units."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from streamer.scoring.examples import Floats, Indices, Passage
from streamer.scoring.runtime import session

MODEL = "encoder.onnx"
CONTEXT = "context.onnx"
TOKENIZER = "tokenizer.json"

MAX_TOKENS = 128
_UNIT_TOKENS = 96
# Unused entries of BERT's vocabulary. One opens each unit and says how the unit joins what came before.
MARKS = range(1, 7)
_TITLE, _FIRST, _PARAGRAPH, _AFTER_QUOTATION, _SENTENCE, _CLAUSE = MARKS
_FARTHEST = 8
DISTANCES = 2 * (2 * _FARTHEST + 1)


class Chunk(NamedTuple):
    """Neighbouring units that are read together, so that each is read in its context."""

    tokens: list[int]
    starts: list[int]


class Chunker:
    def __init__(self, tokenizer: bytes) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer.decode()).compile()

    def chunks(self, passage: Passage) -> list[Chunk]:
        chunks: list[Chunk] = []
        for mark, text in zip(_marks(passage), passage.texts, strict=True):
            encoded = self._tokenizer.encode(text, add_special_tokens=False, padding=None, truncation=None)
            tokens = [mark, *encoded.ids[:_UNIT_TOKENS]]
            if not chunks or len(chunks[-1].tokens) + len(tokens) > MAX_TOKENS:
                chunks.append(Chunk([], []))
            chunks[-1].starts.append(len(chunks[-1].tokens))
            chunks[-1].tokens.extend(tokens)
        return chunks


def _marks(passage: Passage) -> Iterator[int]:
    quoting = {quotation.before for quotation in passage.body.quotations}
    block = sentence = -1
    for unit in passage.units:
        if unit.block == block:
            yield _CLAUSE if unit.sentence == sentence else _SENTENCE
        elif passage.body.blocks[unit.block].field == "title":
            yield _TITLE
        else:
            yield _AFTER_QUOTATION if unit.block in quoting else _FIRST if block < 0 else _PARAGRAPH
        block, sentence = unit.block, unit.sentence


def _pooling(starts: Sequence[int], length: int) -> Floats:
    """The matrix that averages each unit's tokens."""
    matrix = np.zeros((len(starts), length), np.float32)
    for row, (start, end) in enumerate(zip(starts, [*starts[1:], length], strict=True)):
        matrix[row, start:end] = 1 / (end - start)
    return matrix


def distances(blocks: Indices) -> Indices:
    """For each two units: how far apart they are, and whether they share a paragraph. Below DISTANCES."""
    numbers = np.arange(len(blocks))
    steps = np.minimum(np.maximum(numbers[:, None] - numbers, -_FARTHEST), _FARTHEST)
    apart: Indices = 2 * (steps + _FARTHEST) + (blocks[:, None] == blocks)
    return apart


class Encoder:
    def __init__(self, file: Callable[[str], bytes]) -> None:
        self._tokens, self._units = session(file(MODEL)), session(file(CONTEXT))
        self._chunker = Chunker(file(TOKENIZER))
        self.width: int = self._units.get_outputs()[0].shape[1]

    def encode(self, passages: Sequence[Passage], places: Sequence[Floats]) -> list[Floats]:
        """One chunk a call: int8 ranges come from the whole input, so a batch would let posts shift each other.

        Each step is done for all the posts before the next, while its weights are in the processor's cache.
        """
        fed = [list(map(_feed, self._chunker.chunks(passage))) for passage in passages]
        read = [[self._tokens.run(None, chunk)[0] for chunk in post] for post in fed]
        posts = [
            {"vectors": np.concatenate(vectors), "places": place, "distances": distances(passage.blocks)}
            for passage, vectors, place in zip(passages, read, places, strict=True)
        ]
        return [self._units.run(None, post)[0] for post in posts]


def _feed(chunk: Chunk) -> dict[str, Floats | Indices]:
    tokens, starts = chunk
    return {"tokens": np.array([tokens]), "starts": np.array(starts), "pooling": _pooling(starts, len(tokens))}

"""Fits the gate's rough stage: token vectors whose sum points where the sentence encoder's vector does."""

import random
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge
from tqdm import tqdm

from streamer.entailment import fitted
from streamer.entailment.embedding import Embedder, normalised
from streamer.entailment.statements import Statement, statements
from streamer.scoring.examples import Floats, Passage
from streamer.text.markup import parse
from streamer.text.units import Splitter
from streamer.training.corpora import cmv_branches, debagreement

_VOCABULARY = 30_522
_WIDTH = 192
_SENTENCES = 40_000
_SAMPLE = 5_000
_SMOOTHING = 1e-3


def distil(corpora: Path, embedder: Embedder, folder: Path) -> None:
    said = _sentences(corpora)
    tokens = [embedder.tokens(statement.text) for statement in said]
    alone = np.stack([embedder.vector([token]) for token in tqdm(range(_VOCABULARY), desc="tokens")])
    taught = np.stack([embedder.vector(row) for row in tqdm(tokens, desc="sentences")])
    flat = np.concatenate(tokens).astype(np.int32)
    starts = np.cumsum([0, *map(len, tokens)], dtype=np.int32)
    counts = sparse.csr_array((np.ones(len(flat), np.float32), flat, starts), shape=(len(tokens), _VOCABULARY))

    # A token that the sample lacks keeps its own vector, weighted by its rarity.
    centred = normalised(alone - alone.mean(axis=0))
    projection = np.linalg.svd(centred, full_matrices=False).Vh[:_WIDTH].T
    rarity = _SMOOTHING / (_SMOOTHING + np.bincount(flat, minlength=_VOCABULARY) / len(flat))
    prior = (centred @ projection * rarity[:, None]).astype(np.float32)
    scaled = sparse.diags_array(1 / np.maximum(np.linalg.norm(counts @ prior, axis=1), 0.3)) @ counts
    wanted = normalised((taught - taught.mean(axis=0)) @ projection) - scaled @ prior
    ridge = Ridge(alpha=0.5, fit_intercept=False, solver="sparse_cg", tol=1e-2).fit(scaled[_SAMPLE:], wanted[_SAMPLE:])
    table = prior + ridge.coef_.T

    rows = {
        "tokens": table,
        "projection": projection,
        "rough": normalised(counts[:_SAMPLE] @ table),
        "fine": taught[:_SAMPLE],
    }
    scales = {name: _scale(matrix) for name, matrix in rows.items()}
    arrays = {name: np.rint(matrix / scales[name]).astype(np.int8) for name, matrix in rows.items()}
    arrays |= {f"{name}_scale": scale for name, scale in scales.items()}
    arrays["personal"] = np.array([statement.personal for statement in said[:_SAMPLE]])
    np.savez_compressed(folder / fitted.GATE, allow_pickle=False, **arrays)


def _scale(matrix: Floats) -> Floats:
    return np.asarray(np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-9) / 127, np.float32)


def _sentences(corpora: Path) -> list[Statement]:
    """From Reddit. The feature is measured on other sites."""
    events = {
        event.text: event
        for thread in debagreement.read(corpora, "dev") + cmv_branches.read(corpora)
        for event in thread.events
    }
    posts = random.Random(0).sample(list(events.values()), min(len(events), _SENTENCES // 4))
    splitter = Splitter([])
    passages = (Passage(body, splitter.split(body), np.zeros((0, 0), np.float32)) for body in map(parse, posts))
    said = list({statement.text: statement for passage in passages for statement in statements(passage)}.values())
    return random.Random(0).sample(said, min(len(said), _SENTENCES))

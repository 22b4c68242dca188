"""Fits the four heads, each on what those before it make of the development data."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from tqdm import tqdm

from streamer.config.entailment import AUTHOR, Entailment
from streamer.entailment import loading, reading, wording
from streamer.entailment.asking import Inquiry
from streamer.entailment.fitted import Heads, Linear
from streamer.entailment.judge import Judge
from streamer.entailment.statements import Statement
from streamer.pipeline import Engine
from streamer.training.corpora import conversation_entailment
from streamer.training.entailment import examples, forums

BLANK = Heads(*[Linear([], [], [])] * 4)

Row = tuple[Sequence[float], str, str, str]
"""Features, class, the group that is held out together, and the source that it is reported under."""

_FOLDS = 8
_SPEAKER = re.compile(r"Speaker[AB]")


def fit(corpora: Path, judge: Judge, engine: Engine, tell: Callable[[str], None]) -> Heads:
    steps = {
        "label": (_labels(corpora, judge), 10.0),
        "echo": (_echoes(judge), 100.0),
        "statement": (_statements(corpora, judge, engine), 0.1),
        "thread": (_threads(corpora, judge, engine), 1.0),
    }
    for name, (rows, looseness) in steps.items():
        features, classes, groups, sources = map(np.array, zip(*tqdm(rows, desc=name), strict=True))
        model = LogisticRegression(C=looseness, max_iter=1_000)
        right = cross_val_predict(model, features, classes, groups=groups, cv=GroupKFold(_FOLDS)) == classes
        for source in np.unique(sources):
            among = right[sources == source]
            tell(f"{name}: {among.mean():.1%} of {len(among)} {source}, cross-validated")
        judge.heads = replace(judge.heads, **{name: _linear(model.fit(features, classes))})
    return judge.heads


def _linear(model: LogisticRegression) -> Linear:
    weights, bias = model.coef_, model.intercept_
    if len(model.classes_) == 2:
        weights, bias = np.vstack([0 * weights, weights]), np.append(0, bias)
    return Linear(model.classes_.tolist(), weights.round(4).tolist(), bias.round(4).tolist())


def _labels(corpora: Path, judge: Judge) -> Iterator[Row]:
    for pair in conversation_entailment.read(corpora, "dev"):
        yield judge.label_features(_SPEAKER.sub(AUTHOR, pair.hypothesis, 1)), pair.type, pair.conversation, "dev pairs"
    for kind, predicates in examples.read().types.items():
        for predicate in predicates:
            yield judge.label_features(wording.sentence(f"{AUTHOR} {predicate}")), kind, predicate, "examples"


def _echoes(judge: Judge) -> Iterator[Row]:
    for kind, replies in examples.read().replies.items():
        for reply in replies:
            for spelling in sorted({reply, reply.lower().rstrip(".!")}):
                yield judge.echo_features(spelling), kind, reply.lower().rstrip(".!"), "examples"


def _statements(corpora: Path, judge: Judge, engine: Engine) -> Iterator[Row]:
    for sentence, text, right in examples.read().sentences():
        yield (
            judge.statement_features(Statement(0, sentence, sentence), judge.pose(text)),
            _yes(right),
            text,
            "examples",
        )
    for said, text, right in forums.labelled_sentences(corpora, engine):
        yield judge.statement_features(said, judge.pose(text)), _yes(right), text, "forum sentences"


def _threads(corpora: Path, judge: Judge, engine: Engine) -> Iterator[Row]:
    written = {"dev pairs": conversation_entailment.read(corpora, "dev"), "examples": list(examples.read().threads())}
    cases = [(p.events, p.hypothesis, p.entailed, source) for source, pairs in written.items() for p in pairs]
    cases += [(*excerpt, "forum posts") for excerpt in forums.excerpts(corpora)]
    large = loading.large_judge(Entailment())
    for events, hypothesis, entailed, source in cases:
        inquiry = Inquiry(judge, large, reading.read(events, engine), hypothesis)
        if inquiry.shown:
            yield inquiry.features(), _yes(entailed), events[0].thread_id, source


def _yes(right: bool) -> str:
    return "yes" if right else "no"

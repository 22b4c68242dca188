"""The paper's Table 2, on the corpus's ten repeats of five folds, with two rows of our own."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from streamer.training.corpora import microtexts
from streamer.training.measures import Tally
from streamer.training.papers import markdown
from streamer.training.papers.design import Mask
from streamer.training.papers.kuribayashi import stacked
from streamer.training.papers.kuribayashi.readings import Doubles
from streamer.training.papers.kuribayashi.stacked import TASKS
from streamer.training.papers.kuribayashi.texts import Texts, blank_pack
from streamer.training.papers.kuribayashi.trees import Trees

# The readings of a text double with each segment.
_LONGEST_ADDED = 7


def table(corpora: Path) -> str:
    pack, first = blank_pack(corpora), microtexts.first_part(corpora)
    added = [text for text in microtexts.second_part(corpora) if len(text.segments) <= _LONGEST_ADDED]
    texts = Texts(pack, first)
    trees, more_trees = Trees(texts), Trees(Texts(pack, first + added))
    figures = defaultdict(list)
    for names in tqdm(microtexts.held_out(corpora), "Support and attack", unit=" folds"):
        training = np.array([text.name not in names for text in first])
        answers = stacked.predict(texts, training) | {
            "tree": trees.predict(training),
            f"tree, + {len(added)} texts of part 2": more_trees.predict(np.append(training, [True] * len(added))),
        }
        tested = np.flatnonzero(texts.pairs.of(~training))
        for model, said in answers.items():
            figures[model].append(
                [x for task in TASKS for x in _figures(texts.truth[task][tested], said[task][tested])]
            )
    header = ["model", *(f"{task} {figure}" for task in TASKS for figure in ("macro-F1", "F1", "P", "R"))]
    rows = [[model, *map(_spread, np.transpose(folds))] for model, folds in figures.items()]
    attacks, supports, neither = (
        int(each.sum()) for each in (texts.truth["attack"], texts.truth["support"], ~texts.truth["attachment"])
    )
    return markdown.table(f"Table 2: {attacks} attack, {supports} support and {neither:,} neither pairs", header, rows)


def _figures(truth: Mask, said: Mask) -> list[float]:
    yes = Tally(int((truth & said).sum()), int(said.sum()), int(truth.sum()))
    return [stacked.macro_f1(truth, said), yes.f1, yes.precision, yes.recall]


def _spread(values: Doubles) -> str:
    return f"{values.mean():.3f} ± {values.std():.3f}".replace("0.", ".")

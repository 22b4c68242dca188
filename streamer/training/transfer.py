"""Leaves one corpus out at a time: of the encoder, the heads and the model's labels. Needs the train extra."""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from streamer.training import crossvalidation, datasets, default, plain, tables
from streamer.training.encoder import building, curriculum
from streamer.training.evaluation import evaluate
from streamer.training.labels import LabelledThread


def sections(corpora: Path) -> Iterator[str]:
    tested, taught, resources = datasets.held_out(corpora), curriculum.threads(corpora), plain.resources(corpora)
    forums = list(chain(*datasets.crossvalidated(corpora).values()))
    for left_out in (None, *tested):
        recipe = default.recipe(corpora, building.undistilled(resources, _less(taught, left_out)))
        scorer = crossvalidation.fitted(replace(recipe, background=_less(recipe.background, left_out)), forums)
        for name in [left_out] if left_out else tested:
            results = evaluate(tested[name], scorer)
            yield f"## {name}, with {left_out or 'nothing'} left out\n\n{tables.quality(results)}"


def _less(threads: Iterable[LabelledThread], corpus: str | None) -> list[LabelledThread]:
    return [thread for thread in threads if thread.events[0].thread_id.partition(":")[0] != corpus]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m streamer.training.transfer", description=__doc__)
    parser.add_argument("corpora", type=Path)
    for section in sections(parser.parse_args().corpora):
        print(section, flush=True)


if __name__ == "__main__":
    main()

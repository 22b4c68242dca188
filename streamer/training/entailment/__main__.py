"""`python -m streamer.training.entailment STEP` rebuilds or measures models/entailment."""

import argparse
from pathlib import Path

import msgspec

from streamer import assembly
from streamer.config.settings import Settings
from streamer.entailment import fitted, installation, loading
from streamer.entailment.embedding import Embedder
from streamer.entailment.judge import Judge
from streamer.errors import StreamerError
from streamer.training.entailment import distilling, fitting, measuring

_MEASURES = {"pairs": measuring.pairs, "forums": measuring.precision, "cost": measuring.cost}


def main() -> None:
    parser = argparse.ArgumentParser("python -m streamer.training.entailment", description=__doc__)
    parser.add_argument("step", choices=["gate", "heads", *_MEASURES], help="the first two fit, and the rest measure")
    parser.add_argument("--corpora", type=Path, required=True, metavar="DIR", help="holds a folder for each corpus")
    arguments = parser.parse_args()
    try:
        _run(arguments.step, arguments.corpora)
    except (StreamerError, OSError) as error:
        parser.exit(1, f"{error}\n")


def _run(step: str, corpora: Path) -> None:
    settings, folder = Settings(), fitted.shipped()
    if step == "gate":
        distilling.distil(corpora, Embedder(installation.verified(settings.entailment)), folder)
    elif step == "heads":
        judge = Judge(installation.verified(settings.entailment), fitting.BLANK, fitted.tables(folder))
        heads = fitting.fit(corpora, judge, assembly.engine(settings), print)
        (folder / fitted.HEADS).write_bytes(msgspec.json.encode(heads) + b"\n")
    else:
        print(_MEASURES[step](corpora, loading.judge(settings.entailment), assembly.engine(settings)))


if __name__ == "__main__":
    main()

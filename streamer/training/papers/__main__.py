"""`python -m streamer.training.papers` rebuilds the papers' tables: Markdown on stdout, progress on stderr."""

import argparse
from importlib import import_module
from pathlib import Path

from streamer.errors import StreamerError

PAPERS = {
    "biran_rambow": "Biran and Rambow 2011",
    "kuribayashi": "Kuribayashi et al. 2018",
    "zhang_chai": "Zhang and Chai 2010",
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m streamer.training.papers", description="Rebuild the papers' tables.")
    parser.add_argument("--corpora", type=Path, required=True, metavar="DIR", help="holds a folder for each corpus")
    parser.add_argument("--only", choices=PAPERS, action="append", help="this paper alone; may be repeated")
    arguments = parser.parse_args()
    if not arguments.corpora.is_dir():
        parser.error(f"{arguments.corpora} is not a folder. Give --corpora the one that holds cmv-modes and the rest.")
    try:
        for paper in arguments.only or PAPERS:
            tables = import_module(f"streamer.training.papers.{paper}.table").table(arguments.corpora)
            print(f"## {PAPERS[paper]}\n\n{tables}", flush=True)
    except FileNotFoundError as error:
        parser.exit(1, f"{error.filename} is missing. docs/papers.md lists the corpora that the tables need.\n")
    except StreamerError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()

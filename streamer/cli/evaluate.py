"""streamer evaluate"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from streamer.cli import options as shared


def arguments(parser: ArgumentParser) -> None:
    shared.add_labelled(parser, "rebuild a shipped pack's published figures from the public corpora")
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw a reliability plot (needs matplotlib)")


def run(options: Namespace) -> int:
    from streamer import assembly
    from streamer.training import building, evaluation, figures, labelled_file, tables

    shared.check_labelled(options)
    if options.plot:
        shared.need_train_extra("--plot", "matplotlib")
    settings = shared.settings(options)
    scorer = assembly.scorer(settings)
    if options.corpora:
        for section in figures.sections(
            building.recipe_for(scorer.pack, options.corpora), options.corpora, options.plot
        ):
            print(section, flush=True)
        return 0
    results = evaluation.evaluate(labelled_file.read(options.files, settings.input), scorer)
    print(tables.quality(results), end="")
    if options.plot:
        from streamer.training.plot import draw_reliability

        draw_reliability(results, options.plot)
    return 0

"""streamer train"""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from streamer.cli import options as shared
from streamer.errors import StreamerError


def arguments(parser: ArgumentParser) -> None:
    shared.add_labelled(parser, "build a shipped pack again from the public corpora")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="where to write the pack")
    parser.add_argument("--encoder", action="store_true", help="fine-tune the encoder too (needs the train extra)")


def run(options: Namespace) -> int:
    from joblib import cpu_count

    # Fine-tuning does use every core, but torch would count the host's and not the container's.
    os.environ.setdefault("OMP_NUM_THREADS", str(cpu_count()))

    from streamer import assembly
    from streamer.scoring import folder
    from streamer.scoring.encoder import MODEL
    from streamer.training import building, datasets, labelled_file, refitting

    shared.check_labelled(options)
    output: Path = options.output
    if output.exists() and not (output / folder.MANIFEST).exists() and (output.is_file() or any(output.iterdir())):
        raise StreamerError(f"{output} holds something that is not a pack. Give -o a new folder.")
    settings = shared.settings(options)
    if options.encoder:
        shared.need_train_extra("--encoder", "torch")
        from streamer.training.encoder import building as encoders

    if options.corpora:
        base = encoders.from_corpora(options.corpora) if options.encoder else folder.load(settings.models.pack)
        recipe = building.recipe_for(base, options.corpora)
        forums = datasets.crossvalidated(options.corpora).values()
        pack = building.build(recipe, [thread for forum in forums for thread in forum], options.corpora).pack
    else:
        threads, scorer = labelled_file.read(options.files, settings.input), assembly.scorer(settings)
        if options.encoder:
            if MODEL not in scorer.pack.resources:
                raise StreamerError(f"The pack {scorer.pack.name} has no encoder. Leave out --encoder.")
            scorer, threads = encoders.adapted(scorer.pack, threads)
        print(f"Refitted: {', '.join(refitting.refit(scorer, threads))}", file=sys.stderr)
        pack = scorer.pack
        pack.name = output.resolve().name
    folder.save(pack, output)
    print(f"Wrote {output}. Use it with --pack {output}, or as models.pack.", file=sys.stderr)
    return 0

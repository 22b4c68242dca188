"""streamer ask"""

import sys
from argparse import ArgumentParser, Namespace

from streamer.cli import options as shared
from streamer.errors import StreamerError


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a thread's posts; - is standard input")
    parser.add_argument(
        "hypotheses",
        nargs="+",
        metavar="HYPOTHESIS",
        help='such as "ana wants a refund"; {author} stands for any author',
    )
    shared.add_format(parser)
    shared.add_config(parser)
    shared.add_pack(parser)


def run(options: Namespace) -> int:
    import msgspec

    from streamer import assembly
    from streamer.config.entailment import fault
    from streamer.entailment import loading, reading
    from streamer.entailment.asking import Inquiry
    from streamer.entailment.installation import ASKING, SIGNALS, MissingModel

    for number, hypothesis in enumerate(options.hypotheses, 1):
        if problem := fault(hypothesis):
            raise StreamerError(f"Hypothesis {number} {problem}")
    settings = msgspec.structs.replace(shared.settings(options), hypotheses=())
    files = shared.files([options.file], settings)
    turns = reading.read(files, assembly.engine(settings))
    if not turns:
        raise StreamerError(f"{options.file} has no post to ask about. Check the file, and --from.")
    try:
        judges = loading.judge(settings.entailment), loading.large_judge(settings.entailment)
    except MissingModel:
        from streamer.entailment.fetching import fetch

        for part in (SIGNALS, ASKING):
            fetch(settings.entailment, part, None, lambda news: print(news, file=sys.stderr))
        judges = loading.judge(settings.entailment), loading.large_judge(settings.entailment)
    for hypothesis in options.hypotheses:
        answer = Inquiry(*judges, turns, hypothesis).answer(settings.entailment.threshold)
        sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
    return 1 if files.bad else 0

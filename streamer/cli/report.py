"""streamer report"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from streamer.errors import StreamerError


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="signals from `replay` or `tail`; - is standard input")
    parser.add_argument(
        "-o", "--output", default="report.html", metavar="PAGE", help="default: report.html; - is standard output"
    )


def run(options: Namespace) -> int:
    from streamer.report.lines import read
    from streamer.report.page import page
    from streamer.report.screen import harmless
    from streamer.report.table import standing

    source, output = Path(options.file), Path(options.output)
    if "-" not in (options.file, options.output) and output.exists() and output.samefile(source):
        raise StreamerError(f"The page would overwrite its signals, {source}. Give -o another name.")
    bad = 0

    def complain(complaint: str) -> None:
        nonlocal bad
        bad += 1
        print(harmless(complaint), file=sys.stderr)

    with sys.stdin.buffer if options.file == "-" else source.open("rb") as file:
        rows = standing(read(file, options.file, complain))
    if bad and not rows:
        raise StreamerError(
            f"{options.file} holds no signals. For posts, run: streamer replay FILE | streamer report -"
        )
    html = page(rows).encode()
    if options.output == "-":
        sys.stdout.buffer.write(html)
    else:
        output.write_bytes(html)
        print(f"Wrote {output}: threads {len({row.thread_id for row in rows})}, signals {len(rows)}", file=sys.stderr)
    return 1 if bad else 0

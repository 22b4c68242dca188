"""streamer convert"""

import sys
from argparse import ArgumentParser, Namespace

from streamer.cli import options as shared


def arguments(parser: ArgumentParser) -> None:
    shared.add_files(parser)
    shared.add_config(parser)


def run(options: Namespace) -> int:
    import msgspec

    files = shared.files(options.files, shared.settings(options))
    count = 0
    for event in files:
        fields = msgspec.to_builtins(event)
        if event.action == "post":
            # Spelled out, so that the line means the same under any input.markup.
            fields |= {"text": event.text, "markup": event.markup}
        sys.stdout.buffer.write(msgspec.json.encode({"action": event.action, **fields}) + b"\n")
        if "-" in options.files:
            sys.stdout.buffer.flush()
        count += 1
    sys.stdout.flush()
    print(f"{count:,} events; {files.skipped:,} records skipped, {files.bad:,} unreadable", file=sys.stderr)
    return 1 if files.bad else 0

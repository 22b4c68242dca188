"""Prints the figures of docs/formats.md: python -m tests.text.measure CORPORA"""

import gc
import json
import sys
import time
from pathlib import Path

from streamer.ingest.fields import event
from streamer.text.language import is_english
from streamer.text.markup import parse
from streamer.text.units import Splitter
from streamer.training.corpora import debagreement, iac

QUOTES = {"html": ("<blockquote>", "</blockquote>"), "bbcode": ("[quote]", "[/quote]")}


def seconds(work, *arguments):
    gc.collect()
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def main(corpora):
    splitter = Splitter(json.loads((Path(__file__).parents[2] / "models/default/abbreviations.json").read_bytes()))

    def prepare(events):
        for body in map(parse, events):
            is_english(body)
            splitter.split(body)

    def convert_and_prepare(text, markup):
        prepare([event({"thread_id": "t", "post_id": "1", "text": text, "markup": markup})])

    pairs = debagreement.read(corpora, "dev") + debagreement.read(corpora, "test")
    for name, threads in ("debagreement", pairs), ("iac-4forums", iac.read(corpora)):
        events = [each for thread in threads for each in thread.events]
        skipped = [each.text[:60] for each in events if not is_english(parse(each))]
        some = events[::10]
        words = sum(len(each.text.split()) for each in some) / len(some)
        print(f"{name}: {seconds(prepare, some) / len(some) * 1e3:.2f} ms a post of {words:.0f} words")
        print(f"{name}: {len(skipped)} of {len(events)} skipped as not English: {skipped}")
    gc.freeze()
    for markup in "markdown", "plain", "html", "bbcode":
        opens, closes = QUOTES.get(markup, (">", ""))
        line = "word<br>" if markup == "html" else "word\n"
        for share in 4, 1:
            nested = opens * (5_000 // share) + "word" + closes * (5_000 // share)
            texts = "word " * (12_000 // share), nested, line * (10_000 // share)
            print(
                markup, f"1/{share}", [f"{seconds(convert_and_prepare, text, markup) * 1e3:.0f} ms" for text in texts]
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))

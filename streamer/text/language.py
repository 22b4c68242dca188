"""The packs read English. A post in another language would get invented signals, so it is skipped."""

import pycld2

from streamer.text.body import Body


def is_english(body: Body) -> bool:
    text = " ".join(" ".join(block.text for block in body.blocks).split())
    reliable, _, languages = pycld2.detect("".join(filter(str.isprintable, text)), isPlainText=True)
    return not reliable or any(code == "en" for _, code, _, _ in languages)

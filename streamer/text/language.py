"""The packs read English. A post in another language would get invented signals, so it is skipped."""

import re
import unicodedata

import pycld2

from streamer.text.body import Body
from streamer.text.inline import opaque

_SAMPLE = 2_000
# Below these, an emoticon, a laugh or a borrowed phrase would decide.
_LEAST_WORDS = 5
_LEAST_OTHER_LETTERS = 5
_LEAST_ENGLISH_PERCENT = 25
# Slang is taken for Scots, and the names of fallacies for Latin.
_AS_ENGLISH = ("en", "sco", "la")
_LATIN = re.compile("[A-Za-z]")
_NOT_PROSE = re.compile(r"(?<!\S)(?=[!-~]*?[\w)][@/=_(]\w|[@#/])[!-~]++")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")


def is_english(body: Body) -> bool:
    """True unless the author's own words are plainly in another language."""
    text = opaque(" ".join(block.text for block in body.blocks)[:_SAMPLE], " ")
    if not text.isascii():
        # Decorative alphabets, such as mathematical bold, become plain letters.
        text = unicodedata.normalize("NFKC", text)
        others = _OTHER_SCRIPT.findall(text)
        if len(set(others)) >= _LEAST_OTHER_LETTERS and len(others) > len(_LATIN.findall(text)):
            return False
    # CLD2 refuses control characters.
    text = " ".join(text.split())
    if _seems_english(text if text.isprintable() else "".join(filter(str.isprintable, text))):
        return True
    words = _WORD.findall(_NOT_PROSE.sub(" ", text))
    return len({word.lower() for word in words}) < _LEAST_WORDS or _seems_english(" ".join(words))


def _seems_english(text: str) -> bool:
    reliable, _, languages = pycld2.detect(text, isPlainText=True)
    english = sum(percent for _, code, percent, _ in languages if code in _AS_ENGLISH)
    return not reliable or english >= _LEAST_ENGLISH_PERCENT

"""nltk's Punkt sentence tokenizer (Kiss and Strunk 2006), without the second that importing all of nltk takes."""

import re
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType

_PLAIN_END = re.compile(r"([A-Za-z]{2,}+)[.?!] ++[A-Za-z]")


def _punkt() -> ModuleType:
    """Python runs a package's `__init__` before any module in it, and nltk's imports scipy.stats and scikit-learn.

    Punkt needs nothing that they define, so it is imported below packages that have not been run. These are then
    taken out of `sys.modules` again, and whoever imports nltk later gets the whole of it as usual.
    """
    if "nltk" in sys.modules:
        return import_module("nltk.tokenize.punkt")
    try:
        for package in "nltk", "nltk.tokenize":
            if spec := find_spec(package):
                sys.modules[package] = module_from_spec(spec)
        return import_module("nltk.tokenize.punkt")
    finally:
        for name in [name for name in sys.modules if name.partition(".")[0] == "nltk"]:
            del sys.modules[name]


_nltk = _punkt()


class Punkt(_nltk.PunktSentenceTokenizer):  # type: ignore[misc,name-defined]
    """Knows these abbreviations, and no collocations."""

    def __init__(self, abbreviations: Iterable[str]) -> None:
        parameters = _nltk.PunktParameters()
        parameters.abbrev_types = self._abbreviations = set(abbreviations)
        super().__init__(parameters)

    def text_contains_sentbreak(self, text: str) -> bool:
        """Asked of each stop, with the words round it. Only an abbreviation, initial or number can make Punkt say no,
        so its slow annotation is spared the usual case."""
        if (plain := _PLAIN_END.match(text)) and plain[1].lower() not in self._abbreviations:
            return True
        return bool(super().text_contains_sentbreak(text))

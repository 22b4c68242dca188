import random
import subprocess
import sys

from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from streamer.text.punkt import Punkt


def test_it_cuts_where_nltk_does():
    chance, parameters = random.Random(0), PunktParameters()
    parameters.abbrev_types = {"dr", "e.g"}
    ours, theirs = Punkt(parameters.abbrev_types), PunktSentenceTokenizer(parameters)
    words = ["Dr", "dr", "ex-dr", "e.g", "J", "3", "no", "Trams", "café", "(so)", '"', "..", ""]
    for _ in range(2000):
        text = "".join(chance.choice(words) + chance.choice([" ", ". ", "? ", "!  ", ".", ".\n"]) for _ in range(8))
        assert list(ours.span_tokenize(text)) == list(theirs.span_tokenize(text))


def test_the_splitter_loads_no_scipy_and_leaves_nltk_whole_for_others():
    script = (
        "import sys, streamer.text.units\n"
        "assert not {'scipy', 'sklearn', 'nltk'} & sys.modules.keys()\n"
        "import nltk\n"
        "assert nltk.tokenize.punkt.PunktSentenceTokenizer is nltk.PunktSentenceTokenizer"
    )
    subprocess.run([sys.executable, "-c", script], check=True)

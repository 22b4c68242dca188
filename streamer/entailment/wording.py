"""Words premises and hypotheses as the judge reads them best: in the first person, or of people with plain names."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count, groupby

from streamer.config.entailment import AUTHOR

_NAMES = ("Alex", "Sam", "Robin", "Casey", "Jamie", "Taylor", "Morgan", "Jordan")
_ADVERB = r"(?:\w+ly|always|sometimes|often|never|still|also|already|now|just|no longer)"
_VERB = re.compile(rf"\{{author\}}((?: {_ADVERB})*) ([\w']+)")
_PRONOUN = re.compile(r"\b(?:he/she|he|she)\b")
_POSSESSIVE = re.compile(r"\b(?:his/her|his|her|their)\b")
_REFLEXIVE = re.compile(r"\b(?:himself|herself|themselves)\b")
_IRREGULAR = {"is": "am", "isn't": "am not", "was": "was", "has": "have", "hasn't": "haven't", "doesn't": "don't"}
_ENDINGS = ((r"(?<=\w\w)ies$", "y"), (r"(?:(?<=ss|sh|ch|zz)|(?<=[xo]))es$", ""), (r"(?<!s)s$", ""))


def sentence(text: str) -> str:
    text = " ".join(text.replace("’", "'").split())
    return text if text.endswith((".", "!", "?")) else text + "."


def first_person(hypothesis: str) -> str:
    """From "{author} has changed their mind" to "I have changed my mind"."""
    if hypothesis.startswith(f"{AUTHOR} "):
        # Only where the author is the subject can pronouns be taken for theirs.
        hypothesis = _REFLEXIVE.sub("myself", _POSSESSIVE.sub("my", _PRONOUN.sub(AUTHOR, hypothesis)))
    text = _VERB.sub(_conjugated, hypothesis.replace(f"{AUTHOR}'s", "my")).replace(AUTHOR, "me")
    return text[0].upper() + text[1:]


def _conjugated(found: re.Match[str]) -> str:
    adverbs, verb = found.groups()
    forms = (re.sub(ending, plain, verb) for ending, plain in _ENDINGS if re.search(ending, verb))
    return f"I{adverbs} {_IRREGULAR.get(verb) or next(forms, verb)}"


def stand_ins(*texts: str) -> Iterator[str]:
    """Names that these texts do not use, so that nothing said of a real Alex is taken to be said of an author."""
    used = " ".join(texts).casefold()
    names = chain(_NAMES, (f"Person{number}" for number in count(1)))
    return (name for name in names if not re.search(rf"\b{name.casefold()}\b", used))


def reported(lines: Iterable[tuple[str, str]]) -> str:
    """Of lines that are a name and words, as is `transcript`."""
    return " ".join(f'{name} said, "{words}"' for name, words in _turns(lines))


def transcript(lines: Iterable[tuple[str, str]]) -> str:
    return " ".join(f"{name}: {words}" for name, words in _turns(lines))


def _turns(lines: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for name, turn in groupby(lines, lambda line: line[0]):
        yield name, " ".join(words for _, words in turn)

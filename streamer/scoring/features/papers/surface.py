"""Surface features of a segment and its neighbours (Kuribayashi et al. 2018, section 5.1, after Peldszus and Stede)."""

from collections.abc import Iterable
from typing import Any
from zlib import crc32

from streamer.scoring.examples import Matrix
from streamer.scoring.features import lexical
from streamer.scoring.features.group import Groups, Models, shifted
from streamer.scoring.tables import Units

TAGGER = "tagger.json"
SUFFIX = 3
_HASHED = 1 << 13


def tagger(content: dict[str, dict[str, str]]) -> Any:
    from nltk import AffixTagger, DefaultTagger, UnigramTagger

    by_suffix = AffixTagger(model=content["suffixes"], affix_length=-SUFFIX, backoff=DefaultTagger("NN"))
    return UnigramTagger(model=content["words"], backoff=by_suffix)


def lemmas(_: Models, units: Units, __: str) -> Matrix:
    """Snowball stems stand in for lemmas, which would need WordNet's files."""
    from nltk.stem.snowball import EnglishStemmer

    stemmer = EnglishStemmer()
    return _hashed(map(stemmer.stem, words) for words in units.words)


def tags(models: Models, units: Units, _: str) -> Matrix:
    tag = models.resource(TAGGER, tagger).tag
    return _hashed([name for _, name in tag(words)] for words in units.words)


def opening(_: Models, units: Units, __: str) -> Matrix:
    """The first words, where connectives stand, and the last character."""
    return _hashed(
        [*words[:3], "^" + " ".join(words[:1]), "^" + " ".join(words[:2]), "$" + text[-1:] * (not text[-1:].isalnum())]
        for words, text in zip(units.words, units.texts, strict=True)
    )


def previous(models: Models, units: Units, group: str) -> Matrix:
    return shifted(units, models.features(group, units), -1)


def following(models: Models, units: Units, group: str) -> Matrix:
    return shifted(units, models.features(group, units), 1)


def _hashed(rows: Iterable[Iterable[str]]) -> Matrix:
    return lexical.indicators([[crc32(item.encode()) % _HASHED for item in row] for row in rows], _HASHED)


GROUPS: Groups = {"lemmas": lemmas, "tags": tags, "opening": opening, "previous": previous, "following": following}

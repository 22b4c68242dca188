"""Dependency parses, by spaCy's small English model. The paper used the Stanford parser."""

import re
from functools import cache

from streamer.errors import StreamerError
from streamer.training.papers.zhang_chai.clauses import SPEAKERS, Sentence, Token

_NOISE = re.compile(r"\[[^\]]*\]|\b(?:uh|um|you know),", re.IGNORECASE)
# The parser has never seen "SpeakerA", and often takes it for a verb or an adjective.
_STAND_INS = dict(zip(("Abigail", "Bernard"), SPEAKERS, strict=True))


class Parser:
    def __init__(self) -> None:
        try:
            import spacy

            self._language = spacy.load("en_core_web_sm")
        except (ImportError, OSError) as error:
            raise StreamerError(
                "The Zhang and Chai table needs spaCy and its small English model. Get them with: "
                "pip install 'forum-streamer[papers]' && python -m spacy download en_core_web_sm"
            ) from error
        self.parse = cache(self._parse)

    def _parse(self, text: str) -> list[tuple[str, Sentence]]:
        """Each sentence's text and tokens."""
        for stand_in, speaker in _STAND_INS.items():
            text = text.replace(speaker, stand_in)
        document = self._language(" ".join(_NOISE.sub("", text).split()))
        entities = {token.i: entity.text for entity in document.ents for token in entity}
        return [
            (
                sentence.text,
                [
                    Token(
                        _STAND_INS.get(token.text, token.text),
                        token.lemma_.lower(),
                        token.pos_,
                        token.dep_,
                        token.head.i - sentence.start,
                        entities.get(token.i, ""),
                    )
                    for token in sentence
                ],
            )
            for sentence in document.sents
        ]

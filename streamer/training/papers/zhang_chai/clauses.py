"""Terms and clauses from dependency parses: the basic and augmented representations (sections 3 and 4)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

SPEAKERS = ("SpeakerA", "SpeakerB")

_KINDS: dict[str, Literal["N", "V"]] = {"NOUN": "N", "PROPN": "N", "PRON": "N", "NUM": "N", "VERB": "V", "AUX": "V"}
_PROPERTIES = frozenset({"amod", "advmod", "neg", "nummod", "compound", "prt", "acomp", "oprd"})
_IGNORED = frozenset({"aux", "auxpass", "det", "expl", "intj", "punct", "case", "mark", "cc"})
_RELATIONS = {"nsubj": "subj", "csubj": "subj", "agent": "subj"} | dict.fromkeys(
    ("dobj", "nsubjpass", "attr", "ccomp", "xcomp"), "obj"
)
_FIRST_PERSON = frozenset({"i", "me", "my", "mine", "myself", "we", "us", "our"})
_SECOND_PERSON = frozenset({"you", "your", "yours", "yourself"})
_THIRD_PERSON = frozenset({"he", "him", "his", "she", "her"})
_RELATIVE = frozenset({"that", "which", "who"})


class Token(NamedTuple):
    """`head` is a place in the sentence: the root's own. Labels are those of spaCy's English models."""

    word: str
    lemma: str
    pos: str
    dep: str
    head: int
    entity: str = ""


Sentence = Sequence[Token]


class Utterance(NamedTuple):
    speaker: str
    act: str
    sentence: Sentence


@dataclass
class Term:
    """An entity (N), an action (V), or an utterance (U), whose word is its dialogue act."""

    kind: Literal["N", "V", "U"]
    word: str
    lemma: str
    entity: str = ""
    be: bool = False
    properties: list[str] = field(default_factory=list)


class Relation(NamedTuple):
    name: str
    head: int
    dependent: int


@dataclass
class Clauses:
    """Terms are numbered in the order in which they were said."""

    terms: list[Term] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)

    def of_kind(self, kind: str) -> list[int]:
        return [number for number, term in enumerate(self.terms) if term.kind == kind]

    def arguments(self, head: int, name: str) -> list[int]:
        return [relation.dependent for relation in self.relations if (relation.name, relation.head) == (name, head)]

    def add(self, term: Term) -> int:
        self.terms.append(term)
        return len(self.terms) - 1

    def add_sentence(self, sentence: Sentence, speaker: str | None = None) -> list[int]:
        """Returns the terms that depend on no other."""
        numbers = {
            at: self.add(_term(sentence, at, speaker))
            for at, token in enumerate(sentence)
            if token.pos in _KINDS and token.dep not in _PROPERTIES | _IGNORED and not _relative(sentence, token)
        }
        roots = []
        for at, token in enumerate(sentence):
            head, name = _governor(sentence, at, numbers)
            if at not in numbers:
                if head is not None and token.dep in _PROPERTIES and token.lemma != self.terms[head].lemma:
                    self.terms[head].properties.append(token.lemma)
            elif head is None:
                roots.append(numbers[at])
            else:
                self.relations.append(Relation(name, head, numbers[at]))
        return roots


def basic(sentences: Sequence[tuple[str | None, Sentence]]) -> Clauses:
    """Of sentences with their speakers. A hypothesis or a written text has none."""
    clauses = Clauses()
    for speaker, sentence in sentences:
        clauses.add_sentence(sentence, speaker)
    return clauses


def augmented(utterances: Sequence[Utterance]) -> Clauses:
    clauses = Clauses()
    speakers = {name: clauses.add(Term("N", name, name)) for name in SPEAKERS}
    previous = None
    for speaker, act, sentence in utterances:
        utterance = clauses.add(Term("U", act, act))
        clauses.relations.append(Relation("speaker", utterance, speakers[speaker]))
        if previous is not None:
            clauses.relations.append(Relation("follow", utterance, previous))
        for root in clauses.add_sentence(sentence, speaker):
            clauses.relations.append(Relation("content", utterance, root))
        previous = utterance
    return clauses


def _term(sentence: Sentence, at: int, speaker: str | None) -> Term:
    token = sentence[at]
    word = token.word.lower()
    if token.word in SPEAKERS:
        return Term("N", token.word, token.word)
    if speaker and word in _FIRST_PERSON | _SECOND_PERSON:
        name = speaker if word in _FIRST_PERSON else SPEAKERS[1 - SPEAKERS.index(speaker)]
        return Term("N", name, name)
    if word in _THIRD_PERSON and (named := [other.word for other in sentence[:at] if other.word in SPEAKERS]):
        return Term("N", named[0], named[0])
    if token.lemma == "be":
        # As in Figure 1, where "is really great" is one term.
        said = next((other for other in sentence if other.head == at and other.dep == "acomp"), token)
        return Term("V", said.word.lower(), said.lemma, be=True)
    name = " ".join(other.word for other in sentence if other is token or (other.head, other.dep) == (at, "compound"))
    return Term(_KINDS[token.pos], name.lower(), token.lemma, token.entity.lower())


def _relative(sentence: Sentence, token: Token) -> bool:
    return token.lemma in _RELATIVE and sentence[token.head].dep == "relcl"


def _governor(sentence: Sentence, at: int, numbers: dict[int, int]) -> tuple[int | None, str]:
    """The nearest term above a token, and their relation. A preposition on the way names it."""
    name = sentence[at].dep
    while sentence[at].head != at:
        at = sentence[at].head
        if at in numbers:
            return numbers[at], _RELATIONS.get(name, name)
        if sentence[at].dep in ("prep", "agent"):
            name = sentence[at].lemma if sentence[at].dep == "prep" else "agent"
    return None, name

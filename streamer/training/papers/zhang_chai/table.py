"""The paper's Table 2, with each type of hypothesis apart."""

from collections.abc import Sequence
from math import prod
from pathlib import Path

from tqdm import tqdm

from streamer.text.body import words
from streamer.training.corpora import conversation_entailment, rte, swda
from streamer.training.corpora.conversation_entailment import TYPES, Pair
from streamer.training.papers import markdown
from streamer.training.papers.zhang_chai import clauses
from streamer.training.papers.zhang_chai.acts import Tagger
from streamer.training.papers.zhang_chai.alignment import NounAligner, Problem
from streamer.training.papers.zhang_chai.parsing import Parser
from streamer.training.papers.zhang_chai.similarity import Similarity, lin_similarity, wordnet_similarity
from streamer.training.papers.zhang_chai.system import System, geometric_mean

# Name, augmented, explicit, and the paper's accuracy.
_SYSTEMS = (
    ("basic, implicit", False, False, "53.9"),
    ("basic, explicit", False, True, "53.9"),
    ("augmented, implicit", True, False, "54.8"),
    ("augmented, explicit", True, True, "58.7"),
)


def table(corpora: Path) -> str:
    parser, taxonomic = Parser(), wordnet_similarity()
    dev, test = (conversation_entailment.read(corpora, split) for split in ("dev", "test"))
    with tqdm(total=3 + len(_SYSTEMS), desc="Zhang and Chai", unit="step") as progress:
        talks = swda.read(corpora, "train")
        tagger = Tagger(talks)
        progress.update()
        similarity = Similarity(taxonomic, lin_similarity(words(said.text) for talk in talks for said in talk))
        progress.update()
        written = [Problem(_written(parser, text), _written(parser, claim)) for text, claim in rte.entailed(corpora)]
        nouns = NounAligner(written, similarity)
        progress.update()
        labels, conversations = [pair.entailed for pair in dev], [pair.conversation for pair in dev]
        rows = [["always yes", "", *_accuracies(test, [True] * len(test)), f"{100 * sum(labels) / len(dev):.1f}"]]
        added: list[list[str]] = []
        for name, augmented, explicit, published in _SYSTEMS:
            acts = tagger if augmented else None
            problems = [_problem(pair, parser, acts) for pair in dev]
            system = System(problems, labels, conversations, nouns, similarity, explicit)
            problems = [_problem(pair, parser, acts) for pair in test]
            for into, heading, combine in (
                (rows, [name, published], prod),
                (added, [f"{name}, averaged", ""], geometric_mean),
            ):
                figures = _accuracies(test, system.entails(problems, combine))
                into.append([*heading, *figures, f"{100 * system.choose(combine).accuracy:.1f}"])
            progress.update()
    counted = [f"{kind} ({sum(pair.type == kind for pair in test)})" for kind in TYPES]
    caption = "Zhang and Chai, Table 2: accuracy on the test pairs, %"
    tagged = 100 * tagger.accuracy(swda.read(corpora, "test"))
    return (
        markdown.table(caption, ["system", "paper", f"all ({len(test)})", *counted, "dev"], rows + added)
        + f"\nThe dialogue act tagger gets {tagged:.1f}% of SwDA's test utterances right.\n"
    )


def _written(parser: Parser, text: str) -> clauses.Clauses:
    return clauses.basic([(None, sentence) for _, sentence in parser.parse(text)])


def _problem(pair: Pair, parser: Parser, tagger: Tagger | None) -> Problem:
    said = [(speaker, text, sentence) for speaker, turn in pair.turns for text, sentence in parser.parse(turn)]
    if tagger:
        acts = tagger.tag([(speaker, text) for speaker, text, _ in said])
        segment = clauses.augmented(
            [clauses.Utterance(speaker, act, sentence) for (speaker, _, sentence), act in zip(said, acts, strict=True)]
        )
    else:
        segment = clauses.basic([(speaker, sentence) for speaker, _, sentence in said])
    return Problem(segment, _written(parser, pair.hypothesis), pair.type)


def _accuracies(pairs: Sequence[Pair], answers: Sequence[bool]) -> list[str]:
    marks = [(pair.type, answer == pair.entailed) for pair, answer in zip(pairs, answers, strict=True)]
    groups = [[right for kind, right in marks if wanted in (None, kind)] for wanted in (None, *TYPES)]
    return [f"{100 * sum(group) / len(group):.1f}" for group in groups]

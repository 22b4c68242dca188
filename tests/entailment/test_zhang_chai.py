"""The paper's Example 2, and other small parses written out by hand."""

from math import prod

import pytest

from streamer.training.corpora import conversation_entailment, swda
from streamer.training.papers.zhang_chai.acts import Tagger
from streamer.training.papers.zhang_chai.alignment import Aligner, NounAligner, Problem, consistency
from streamer.training.papers.zhang_chai.clauses import Term, Token, Utterance, augmented, basic
from streamer.training.papers.zhang_chai.inference import evidence
from streamer.training.papers.zhang_chai.neighbours import Instance, Neighbours, path_gap
from streamer.training.papers.zhang_chai.paths import FAR, distance
from streamer.training.papers.zhang_chai.similarity import Similarity, lin_similarity
from streamer.training.papers.zhang_chai.system import System, geometric_mean

A, B = "SpeakerA", "SpeakerB"
SIMILARITY = Similarity(lambda *words: float(set(words) == {"see", "watch"}), lambda *_: 0.0)


def parse(text):
    """Each token is word/POS/dependency/head."""
    tokens = (token.split("/") for token in text.split())
    return [Token(word, word.lower(), pos, dep, int(head)) for word, pos, dep, head in tokens]


def simple(subject, verb, thing, sort):
    return parse(f"{subject}/PRON/nsubj/1 {verb}/VERB/ROOT/1 {sort}/ADJ/amod/3 {thing}/NOUN/dobj/1")


EXAMPLE = [
    Utterance(B, "qy", parse("Have/AUX/aux/2 you/PRON/nsubj/2 seen/VERB/ROOT/2 it/PRON/dobj/2")),
    Utterance(A, "nn", parse("No/INTJ/ROOT/0")),
    Utterance(B, "sv", parse("You/PRON/nsubj/1 must/VERB/ROOT/1 go/VERB/xcomp/1 see/VERB/xcomp/2 one/NOUN/dobj/3")),
]
SUGGESTS = basic([(None, parse(f"{B}/PROPN/nsubj/1 suggest/VERB/ROOT/1 {A}/PROPN/nsubj/3 watch/VERB/ccomp/1"))])


def place(clauses, lemma):
    return max(number for number, term in enumerate(clauses.terms) if term.lemma == lemma)


def written(clauses):
    return {(name, clauses.terms[head].lemma, clauses.terms[other].lemma) for name, head, other in clauses.relations}


def test_a_parse_becomes_terms_with_properties_and_relations():
    sentence = "I/PRON/nsubj/2 not/PART/neg/2 live/VERB/ROOT/2 in/ADP/prep/2 rural/ADJ/amod/5 Ohio/PROPN/pobj/3"
    clauses = basic([(A, parse(sentence))])
    assert written(clauses) == {("subj", "live", A), ("in", "live", "ohio")}
    assert [term.properties for term in clauses.terms] == [[], ["not"], ["rural"]]


def test_the_augmented_representation_adds_speakers_acts_and_order():
    added = written(augmented(EXAMPLE)) - written(basic([(speaker, said) for speaker, _, said in EXAMPLE]))
    assert added == {
        *[("speaker", "qy", B), ("speaker", "nn", A), ("speaker", "sv", B)],
        *[("content", "qy", "seen"), ("content", "sv", "must"), ("follow", "nn", "qy"), ("follow", "sv", "nn")],
    }


def test_paths_are_those_that_the_paper_gives():
    segment = augmented(EXAMPLE)
    paths, see = Problem(segment, SUGGESTS).paths, place(segment, "see")
    assert paths.between(see, place(segment, A)) == "V→V→V←N"
    assert distance("V→V→V←N") == 3
    assert paths.between(place(segment, "sv"), see) == "U←V←V←V"


def test_nothing_joins_utterances_in_the_basic_representation():
    segment = basic([(speaker, said) for speaker, _, said in EXAMPLE])
    assert distance(Problem(segment, SUGGESTS).paths.between(place(segment, "seen"), place(segment, "see"))) == FAR


def test_argument_consistency_and_inference_take_the_closest_counterparts():
    segment = augmented(EXAMPLE)
    problem, see, watch = Problem(segment, SUGGESTS, "intent"), place(segment, "see"), place(SUGGESTS, "watch")
    everyone = {name: [x for x, term in enumerate(segment.terms) if term.lemma == name] for name in (A, B)}
    alignment = {0: everyone[B], 1: [place(segment, "sv")], 2: everyone[A], watch: [place(segment, "seen"), see]}
    assert list(consistency(problem, alignment, see, watch)) == ["V→V→V←N", "V"]
    subject, _, clause = evidence(problem, alignment, SIMILARITY).relations
    assert subject.paths == ("U←N",)
    assert clause.categories[:2] + clause.categories[-2:] == ("U", "V", "obj", "intent")


def test_neighbours_compare_paths_by_edit_distance():
    assert path_gap("V→V←N", "V←N") == pytest.approx(1 / 3)
    model = Neighbours([Instance(paths=("V←N",)), Instance(paths=("V→U→U←N",))], [True, False], 1)
    assert model.chance(Instance(paths=("V←V←N",))) > 0.5 > model.chance(Instance(paths=("V→U→U→U←N",)))


def test_words_in_the_same_company_are_similar():
    similar = lin_similarity([text.split() for text in ["drink tea now", "drink coffee now", "fast car park"] * 2])
    assert (similar("tea", "coffee"), similar("tea", "car")) == (1, 0)


def test_an_acronym_matches_its_name():
    short, long = Term("N", "t i", "i"), Term("N", "texas instruments", "instrument")
    assert SIMILARITY.of_nouns(short, long)[4] == 1
    assert SIMILARITY.of_nouns(short, Term("N", "bell labs", "lab"))[4] == 0


def who_did(verb, thing, asked, sort="fresh"):
    """A does it to a fresh thing, and B does something else."""
    said = [
        Utterance(A, "sd", simple("I", verb, thing, "fresh")),
        Utterance(B, "sd", simple("I", "sell", "hats", "red")),
    ]
    return Problem(augmented(said), basic([(None, simple(asked, verb, thing, sort))]), "fact")


DEEDS = [
    (verb, thing) for verb in ("grow", "cook", "eat", "buy", "pick", "wash") for thing in ("okra", "corn", "kale")
] * 4


@pytest.fixture(scope="module")
def nouns():
    return NounAligner([who_did(*deed, A) for deed in DEEDS], SIMILARITY)


@pytest.mark.parametrize("explicit", [False, True])
def test_a_system_learns_whose_deed_it_was_without_alignment_labels(nouns, explicit):
    variants = (A, "fresh"), (B, "fresh"), (A, "stale")
    cases = [(*deed, *variant) for deed in DEEDS for variant in variants]
    problems, labels = [who_did(*case) for case in cases], [case[2:] == variants[0] for case in cases]
    system = System(problems, labels, [case[0] for case in cases], nouns, SIMILARITY, explicit)
    assert system.entails([who_did("paint", "boats", *variant) for variant in variants], prod) == [True, False, False]


def test_a_verb_of_speaking_is_aligned_with_a_dialogue_act(nouns):
    problem = Problem(augmented(EXAMPLE), SUGGESTS)
    aligner = Aligner([problem, problem], nouns, SIMILARITY, explicit=False)
    assert aligner.rules == {("suggest", "sv")}
    assert place(problem.segment, "sv") in aligner.align(problem, 0.3)[place(SUGGESTS, "suggest")]


def test_the_mean_does_not_punish_length():
    assert geometric_mean([0.8] * 5) == pytest.approx(geometric_mean([0.8]))


def test_the_tagger_reads_yeah_by_what_came_before():
    turns = [("A", "Do you ski?", "qy"), ("B", "Yeah.", "ny"), ("A", "I ski too.", "sd"), ("B", "Yeah.", "b")]
    tagger = Tagger([[swda.Utterance(*turn) for turn in turns]] * 200)
    assert tagger.tag([turn[:2] for turn in turns]) == ["qy", "ny", "sd", "b"]


def test_the_tagger_never_sees_the_entailment_conversations(shared):
    assert [len(swda.read(shared / "corpora", split)) for split in ("train", "test")] == [1115 - 45, 19 - 5]
    assert [len(conversation_entailment.read(shared / "corpora", split)) for split in ("dev", "test")] == [291, 584]

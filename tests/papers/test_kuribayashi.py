from itertools import product

import numpy as np
import pytest

from streamer.scoring.examples import Pairs
from streamer.scoring.features.papers.surface import tagger
from streamer.scoring.pack import Pack
from streamer.scoring.tables import table
from streamer.training.corpora import microtexts
from streamer.training.corpora.microtexts import Microtext
from streamer.training.measures import Tally
from streamer.training.papers.kuribayashi import stacked
from streamer.training.papers.kuribayashi.arborescence import best_tree
from streamer.training.papers.kuribayashi.readings import LINKS, OPPONENTS, Parts, Readings
from streamer.training.papers.kuribayashi.texts import Texts, blank_pack, lexicon, passage
from streamer.training.papers.kuribayashi.trees import Trees

GRAPH = (
    '<arggraph id="g">'
    + "".join(
        f'<edu id="e{n}">Part {n}.</edu><adu id="a{n}" type="{role}"/>'
        f'<edge id="s{n}" src="e{n}" trg="a{n}" type="seg"/>'
        for n, role in enumerate(["pro", "opp", "pro", "pro", "pro"])
    )
    + '<edge id="c1" src="a1" trg="a0" type="reb"/><edge id="c2" src="a2" trg="c1" type="und"/>'
    + '<edge id="c3" src="a3" trg="c2" type="add"/><edge id="c4" src="a4" trg="a0" type="exa"/></arggraph>'
).encode()


@pytest.fixture(scope="module")
def corpus(shared):
    return blank_pack(shared / "corpora"), microtexts.first_part(shared / "corpora")


def all_trees(n):
    for root, choice in product(range(n), product(range(n), repeat=n - 1)):
        tree = dict(zip((unit for unit in range(n) if unit != root), choice, strict=True))
        reached = set(tree)
        for _ in range(n):
            reached = {tree.get(unit, root) for unit in reached}
        if reached == {root}:
            yield root, tree


def test_an_undercut_attacks_the_objection_and_an_added_premise_does_the_same():
    assert microtexts.converted(GRAPH).edges == {
        1: (0, "attack"),
        2: (1, "attack"),
        3: (1, "attack"),
        4: (0, "support"),
    }


def test_the_subtasks_are_read_off_the_tree():
    truth = Texts(Pack("test", ""), [microtexts.converted(GRAPH)]).truth
    assert truth["function"].tolist() == [0, 1, 1, 1, 2]
    marked = {task: np.flatnonzero(truth[task]).tolist() for task in ("claim", "role", "attacked", "supported")}
    assert marked == {"claim": [0], "role": [1], "attacked": [0, 1], "supported": [0]}


def test_the_corpus_converts_to_the_papers_counts(corpus):
    truth = Texts(*corpus).truth
    assert (truth["attack"].sum(), truth["support"].sum(), (~truth["attachment"]).sum()) == (174, 290, 2000)


def test_the_context_groups_are_the_papers_meta_features():
    text = passage(["One.", "Two.", "Three."])
    chances = {
        "claim": [0.9, 0.2, 0.1],
        "role": [0.1, 0.8, 0.3],
        "attacked": [0.7, 0.6, 0.5],
        "supported": [0.4, 0.3, 0.2],
    }
    text.memo = {f"head:{head}": np.log(np.divide(p, np.subtract(1, p)))[:, None] for head, p in chances.items()}
    text.memo["head:function"] = np.log([[0.8, 0.1, 0.1], [0.1, 0.7, 0.2], [0.1, 0.6, 0.3]])
    pair = Pairs(text, text, np.array([2]), np.array([1]), memo={"head:attachment": np.zeros((1, 1))})
    subtasks, macro, flow = (
        Pack("test", "").features(group, table([pair]))[0] for group in ("subtasks", "macro", "flow")
    )
    assert subtasks == pytest.approx([0.9, 0.6, 0.3, 0.3 * 0.8, 0.3 * 0.2, 0.7 * 0.8, 0.7 * 0.2, 0.5])
    assert macro == pytest.approx([0.7, 0.2, 0.6, 0.3, 0.5, 0.2])
    first, second = [0.9, 0.1, 0.1, 0.7, 0.4, 0.1, 0.9], [0.2, 0.7, 0.2, 0.6, 0.3, 0.8, 0.2]
    third, none = [0.1, 0.6, 0.3, 0.5, 0.2, 0.3, 0.7], [0] * 7
    assert flow == pytest.approx([*second, *none, *first, *third, 0.3, 0.7, 0.8, 0.2, 0.2])


@pytest.mark.parametrize("group", ["lemmas", "connectives"])
def test_a_segment_sees_its_neighbours(group):
    pack, text = Pack("test", ""), passage(["We should go,", "because it rains."])
    own, before, after = (pack.features(f"{side}{group}", table([text])) for side in ("", "previous:", "following:"))
    assert own[[0]].sum() > 0
    assert abs(before[[1]] - own[[0]]).sum() == abs(after[[0]] - own[[1]]).sum() == 0
    assert before[[0]].sum() == after[[1]].sum() == 0


def test_the_tagger_falls_back_from_the_word_to_its_ending():
    tagged = tagger(lexicon([("should", "MD"), ("walking", "VVG")])).tag(["should", "parking", "cars"])
    assert [tag for _, tag in tagged] == ["MD", "VVG", "NN"]


def test_stacked_features_come_from_heads_that_never_saw_the_text():
    texts = Texts(
        Pack("test", ""), [Microtext("", [f"w{n}a", f"w{n}b"], [False] * 2, {1: (0, "support")}) for n in range(30)]
    )
    noise = np.random.default_rng(0).random(60) < 0.5
    logits = stacked.Tuner(texts.units, ["lemmas"], np.arange(30) % 3).logits(noise, [100.0])
    # Each segment has a word of its own, so a head that had seen it would be right every time.
    assert np.mean((logits[:, 0] > 0) == noise) < 0.7


def test_the_sum_over_readings_is_that_of_listing_every_tree():
    random, readings = np.random.default_rng(0), Readings(4)
    scores = Parts(*(random.normal(size=shape) for shape in ((1, 4, 3), (1, 12, LINKS), (1, OPPONENTS))))
    listed = [
        readings.counts(roles, tree)
        for root, tree in all_trees(4)
        for roles in product([False, True], repeat=4)
        if not roles[root]
    ]
    weights = np.exp([sum(map(np.vdot, counts, scores)) for counts in listed])
    partition, chances = readings.expected(scores)
    assert partition == pytest.approx(np.log(weights.sum()))
    for ours, theirs in zip(chances, zip(*listed, strict=True), strict=True):
        assert ours == pytest.approx(np.average(theirs, axis=0, weights=weights))


@pytest.mark.parametrize("seed", range(20))
def test_the_decoded_tree_is_the_best_of_all_trees(seed):
    gains = np.random.default_rng(seed).random((5, 5))
    gains += gains.T * 2  # Mutual favourites make circles.
    rooted = [tree for root, tree in all_trees(5) if root == 2]
    assert best_tree(gains, 2) == max(rooted, key=lambda tree: sum(gains[link] for link in tree.items()))


def answers(pack, texts, training):
    examples = Texts(pack, texts)
    found = stacked.predict(examples, training) | {"tree": Trees(examples).predict(training)}
    return examples, found


def test_on_one_fold_every_model_learns_and_none_reads_the_held_out_labels(corpus, shared):
    pack, texts = corpus
    held = microtexts.held_out(shared / "corpora")[0]
    training = np.array([text.name not in held for text in texts])
    examples, found = answers(pack, texts, training)
    tested = examples.pairs.of(~training)
    for model, task in product(found, stacked.TASKS):
        said, truth = found[model][task][tested], examples.truth[task][tested]
        assert Tally((said & truth).sum(), said.sum(), truth.sum()).f1 > (0.45 if model == "tree" else 0.25)
    chains = [
        text._replace(opponent=[False] * n, edges={at: (at - 1, "support") for at in range(1, n)})
        if text.name in held
        else text
        for text in texts
        for n in [len(text.segments)]
    ]
    blind = answers(pack, chains, training)[1]
    np.testing.assert_equal(blind, found)

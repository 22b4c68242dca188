from math import log

import msgspec
import numpy as np
import pytest
from sklearn.naive_bayes import BernoulliNB

from streamer.scoring.features.papers.justifications import INDICATORS, pairs_file
from streamer.scoring.pack import Pack
from streamer.scoring.scorer import ABBREVIATIONS, Scorer
from streamer.scoring.tables import table
from streamer.signals import Span
from streamer.training.corpora import gum_rst
from streamer.training.corpora.gum_rst import Relation
from streamer.training.labels import Label, LabelledThread
from streamer.training.measures import Tally
from streamer.training.papers.biran_rambow import indicators, systems
from streamer.training.papers.biran_rambow.entries import Entry, entries
from streamer.training.papers.biran_rambow.experiments import TEST, Experiment
from streamer.training.papers.biran_rambow.word_pairs import Contexts
from streamer.training.papers.design import Design, Rows
from streamer.training.papers.kuribayashi.texts import passage
from tests.building import post

PHRASES = ["because", "in order to"]
WIKIPEDIA = [
    *["the river flooded because the dam broke"] * 2,
    *["they kill in order to save"] * 2,
    "the match ended because rain fell",
]
STOP = {"the", "they"}


def use(name, text, document="d"):
    """Capitals mark the signal."""
    return Relation(name, document, text.lower().split(), [word.isupper() for word in text.split()])


def mined(anywhere=False, stop=STOP, least=2, text=WIKIPEDIA):
    return Contexts(map(str.split, text), PHRASES).pairs(anywhere, stop, least)


def pack(**options):
    files = {INDICATORS: msgspec.json.encode(PHRASES), pairs_file("list"): mined(**options).resource}
    return Pack("test", "", resources=files | {ABBREVIATIONS: b"[]"})


def fired(sentence, strictness, **options):
    row = pack(**options).features(f"word_pairs:list:{strictness}", table([passage([sentence])]))[0]
    return [phrase for phrase, found in zip(PHRASES, row, strict=True) if found]


def test_tf_star_counts_a_line_once_however_often_it_repeats_a_word():
    scores = indicators.tf_idf({"cause": [use("", "so so so wet"), use("", "so dry")], "contrast": [use("", "dry")]})
    assert scores["cause"]["so"] == pytest.approx(2 / 4 * log(3))
    assert scores["cause"]["dry"] == pytest.approx(1 / 4 * log(2))


def test_the_cull_keeps_whole_signals_that_several_documents_use():
    treebank = [use("adversative-contrast", f"{word} ON THE OTHER HAND new{word}", word) for word in "abc"]
    treebank += [use("causal-cause", "York fell SINCE it rained", "a")] * 5
    treebank += [use("joint-list", "AND more", word) for word in "abc"]
    assert indicators.mine(treebank) == {"cause": [], "contrast": ["on the other hand"]}


def test_a_treebank_relation_joins_two_units_and_knows_its_signal():
    rsd = "1\tWe left ,\t0\t_\t_\t_\t0\tROOT\t_\t_\n"
    rsd += "2\tsince it rained\t0\t_\t_\t_\t1\tcausal-cause_r\t_\tdm-since-4-gold\n"
    assert list(gum_rst.relations("d", rsd)) == [use("causal-cause", "we left SINCE it rained")]


def test_the_treebank_gives_69_indicators_and_none_of_its_non_commercial_genres(shared):
    treebank = gum_rst.read(shared / "corpora")
    found = indicators.mine(treebank)
    assert len(indicators.distinct(found)) == 69
    assert (found["cause"][0], found["purpose"][0]) == ("because", "in order to")
    assert not {line.document.split("_")[1] for line in treebank} & {"essay", "letter", "podcast", "fiction", "whow"}


@pytest.mark.parametrize(
    ("sentence", "strictness", "expected"),
    [
        ("He will kill one to save another.", "ordered", ["in order to"]),
        ("To save one he will kill another.", "ordered", []),
        ("To save one he will kill another.", "unordered", ["in order to"]),
        ("Save the river.", "unordered", []),
        ("Save the river.", "unigrams", PHRASES),
        ("Nothing known here.", "unigrams", []),
    ],
)
def test_a_pair_fires_its_indicator_at_each_strictness(sentence, strictness, expected):
    assert fired(sentence, strictness) == expected


def test_only_the_anywhere_list_pairs_words_from_one_side():
    assert fired("The dam broke.", "ordered") == []
    assert fired("The dam broke.", "ordered", anywhere=True) == ["because"]


def test_stop_words_and_the_indicators_own_words_make_no_pairs():
    assert fired("They save.", "ordered") == fired("Kill in order.", "ordered", anywhere=True) == []
    assert fired("They save.", "ordered", stop=set()) == ["in order to"]


def test_rare_pairs_and_long_sentences_are_left_out():
    assert fired("The match saw rain.", "ordered") == []
    assert fired("The match saw rain.", "ordered", least=1) == ["because"]
    assert mined(least=1, text=["a because" + " b" * 49]).mined == 0


def test_the_cut_off_is_the_least_that_keeps_the_list_within_its_size():
    contexts = Contexts(map(str.split, WIKIPEDIA), PHRASES)
    assert [contexts.cut_off(STOP, most) for most in (9, 8, 5, 4)] == [1, 2, 2, 3]


def test_an_indicator_is_found_only_as_whole_words_in_order():
    found = pack().features("indicators", table([passage(["In order to win.", "Order in to go, because."])]))
    assert found.tolist() == [[0, 1], [1, 0]]


def test_the_linear_head_gives_the_log_odds_of_naive_bayes():
    rows = Rows(pack(), [passage(["Because so.", "In order to, because.", "No.", "In order to.", "Because."])])
    truth = np.array([True, True, False, False, False])
    head = Design(rows, ["indicators"], np.ones(5, bool)).naive_bayes(truth)
    expected = BernoulliNB().fit(rows.features("indicators"), truth).predict_log_proba(rows.features("indicators"))
    assert rows.logits(head) == pytest.approx(np.diff(expected), abs=1e-5)


def test_the_baselines_choose_by_position():
    entry = Entry("t", passage(["One."] * 6), links={(0, 1), (5, 4)})
    assert systems.next_sentence(entry) == {(2, 1), (5, 4)}
    assert systems.heuristic(entry, 1) == {(0, 1), (2, 1), (3, 4), (5, 4)}
    assert systems.nearest_claim(entry, entry.claims) == {(2, 1), (3, 1), (5, 4)}


def test_a_claim_keeps_only_its_surest_justifications():
    pairs = Entry("t", passage(["One."] * 5), links={(1, 0)}).candidates(4)
    logits = np.array([1.0, -1.0, 3.0, 2.0])
    assert systems.limited(pairs, logits, 2) == {(3, 0), (4, 0)}
    assert systems.limited(pairs, logits, 4) == {(1, 0), (3, 0), (4, 0)}


def test_a_reason_in_a_later_entry_counts_as_missed_and_a_repeated_post_counts_once():
    claim = Span("1", "ana", "text", 0, 12)
    labels = [
        Label("justification", span, claim)
        for span in (Span("1", "ana", "text", 13, 27), Span("2", "ana", "text", 0, 12))
    ]
    thread = LabelledThread(
        "t", [post(1, "ana", "Ban the car. It kills many."), post(2, "ana", "It is noisy.")], labels
    )
    found = entries([thread, thread], Scorer(pack()))
    assert systems.tally(found, map(systems.next_sentence, found)) == Tally(found=1, predicted=1, labelled=2)


def test_word_pairs_find_a_justification_that_position_and_length_cannot():
    reason, other = "Floods follow river dam.", "Lunch was very good."
    listed = [
        Entry("t", passage([reason, "Move out.", other]), links={(0, 1)}),
        Entry("t", passage([other, "Move out.", reason]), links={(2, 1)}),
    ]
    experiment = Experiment(pack(), listed * 3, [0, 0, 1, 1, TEST, TEST])
    assert experiment.hybrid(["word_pairs:list:ordered"]).test == Tally(2, 2, 2)
    assert experiment.hybrid([]).test.f1 < 0.7

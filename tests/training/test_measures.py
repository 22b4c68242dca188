import pytest

from streamer.signals import Span
from streamer.training.corpora.deltas import unmarked
from streamer.training.evaluation import Guess
from streamer.training.influence import reciprocal_rank
from streamer.training.labels import Label, LabelledThread
from streamer.training.measures import overlap, tally
from streamer.training.tables import calibration_error
from tests.building import post


def span(start, end, post_id="1", field="text"):
    return Span(post_id, "ana", field, start, end)


@pytest.mark.parametrize(
    ("other", "matches"),
    [
        (span(0, 20), True),
        (span(0, 19), False),
        (span(80, 120), True),
        (span(81, 121), False),
        (span(0, 100, post_id="2"), False),
        (span(0, 100, field="title"), False),
    ],
)
def test_spans_match_on_half_the_shorter_and_a_fifth_of_the_longer(other, matches):
    assert bool(overlap(span(0, 100), other)) is matches


def test_a_labelled_item_is_found_once():
    halves = [Label("claim", span(0, 50)), Label("claim", span(50, 100))]
    assert tally(halves, [Label("claim", span(0, 100))]) == (1, 2, 1)


def test_a_link_needs_both_ends_and_its_kind():
    label = Label("attack", span(0, 10), span(20, 30))
    guesses = [label._replace(task="support"), label._replace(target=span(40, 50)), label]
    assert [tally([guess], [label]).found for guess in guesses] == [0, 0, 1]


def test_calibration_error_is_the_gap_between_scores_and_hits():
    assert calibration_error([Guess(0.75, True), Guess(0.75, False)]) == pytest.approx(0.25)


def test_tied_authors_share_their_ranks_and_the_opener_has_none():
    events = [post(number, author, "") for number, author in enumerate(["opener", "ana", "ben", "cy"])]
    thread = LabelledThread("t", events, [Label("concession", Span("9", "opener"), Span("2", "ben"))])
    assert reciprocal_rank(thread, {"opener": 9, "ana": 5, "ben": 1, "cy": 1}) == pytest.approx((1 / 2 + 1 / 3) / 2)


@pytest.mark.parametrize(
    "text", ["∆ Fair enough.", "!delta Fair enough.", "Have a delta, Fair enough.", "Fair enough.\n\nEDIT: I gave two."]
)
def test_nothing_of_a_delta_is_left_to_learn_from(text):
    assert unmarked(text) == "Fair enough."

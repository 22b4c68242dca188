from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer import pipeline
from streamer.replay import replay
from streamer.report.table import standing as shown
from tests.building import (
    AGREEMENT,
    BARE_CLAIM,
    CONCESSION,
    LATER_REASON,
    OBJECTION,
    VIEW,
    at,
    debate,
    delete,
    forget,
    of_type,
    post,
    standing,
    table,
)

TEXTS = [VIEW, OBJECTION, AGREEMENT, CONCESSION, BARE_CLAIM, LATER_REASON, "@ana that is plainly wrong.", ""]
AUTHORS = ["ana", "ben", "cy", None]
POSTS = 16


def test_deleting_a_claim_retracts_the_attacks_on_it(engine):
    assert [s for s in of_type(table(debate(), engine), "relation") if s.target.post_id == "1"]
    signals = list(replay([*debate(), delete(1)], engine, batch=1))
    assert standing(signals) == table(debate()[1:], engine)
    assert [signal.post_id for signal in of_type(signals, "erasure")] == ["1"]


def test_a_retraction_carries_no_text_and_no_author(engine):
    retractions = [s for s in replay([*debate(), forget("ana")], engine, batch=1) if s.retracted]
    assert {"claim", "influence"} <= {signal.type for signal in retractions}
    assert all(signal.author is signal.span is signal.target is None for signal in retractions)


def test_a_post_that_was_never_seen_is_erased_once(engine):
    assert [signal.type for signal in replay([delete(9), delete(9)], engine, batch=1)] == ["erasure"]


def test_an_unchanged_signal_is_not_published_again(engine):
    touched = post(1, "ana", VIEW, edited_at=at(50))
    assert list(replay([*debate(), *debate(), touched], engine, batch=1)) == list(replay(debate(), engine, batch=1))


def test_on_a_tie_the_later_arrival_wins(engine):
    assert table([post(1, "ana", VIEW), post(1, "ana", BARE_CLAIM)], engine) == table(
        [post(1, "ana", BARE_CLAIM)], engine
    )


def test_only_a_version_newer_than_the_delete_brings_a_post_back(engine):
    gone = [post(1, "ana", VIEW), delete(1, edited_at=at(10))]
    assert not table([*gone, post(1, "ana", VIEW, edited_at=at(10))], engine)
    assert table([*gone, post(1, "ana", VIEW, edited_at=at(11))], engine)


def test_forget_reaches_every_thread_and_late_copies_but_not_later_posts(engine):
    events = [*debate("a"), forget("ana", created_at=at(30)), *debate("b"), post(40, "ana", BARE_CLAIM, thread="c")]
    assert {signal.thread_id for signal in table(events, engine).values() if signal.author == "ana"} == {"c"}


def test_purging_on_an_erasure_spares_what_still_stands(engine):
    later, restored = post(40, "ana", BARE_CLAIM), post(2, "ben", OBJECTION, to=1, edited_at=at(60))
    for events in (
        [*debate(), forget("ana", created_at=at(30)), later],
        [*debate(), later, forget("ana", created_at=at(30))],
        [*debate(), delete(2, edited_at=at(50)), restored],
    ):
        for batch in (1, 4):
            signals = list(replay(events, engine, batch))
            assert {row.id: row for row in shown(signals)} == standing(signals)


@pytest.mark.parametrize("batch", [1, 25])
@pytest.mark.parametrize(
    "copy",
    [post(1, None, VIEW), post(1, "ana", BARE_CLAIM, created_at=None, edited_at=at(50))],
    ids=["anonymous", "undated edit"],
)
def test_a_later_copy_does_not_bring_forgotten_words_back(engine, copy, batch):
    assert not table([post(1, "ana", VIEW), forget("ana", created_at=at(9)), copy], engine, batch)


@pytest.mark.parametrize("batch", [1, 25])
def test_unix_zero_is_a_time_like_any_other(engine, batch):
    zero, erasure = datetime.fromtimestamp(0, UTC), forget("ana", created_at=at(9))
    made, edited = post(1, "ana", VIEW, created_at=zero), post(1, "ana", VIEW, created_at=zero, edited_at=at(50))
    undated = post(1, "ana", BARE_CLAIM, created_at=None, edited_at=at(60))
    assert table([edited], engine, batch)
    for events in [erasure, edited], [erasure, made, undated], [made, erasure, undated]:
        assert not table(events, engine, batch)


def test_with_no_times_arrival_gives_the_order(engine):
    events = [post("z", "ana", VIEW, created_at=None), post("a", "ben", AGREEMENT, created_at=None)]
    edit = post("z", "ana", VIEW + " It really should.", created_at=None)
    assert [(s.post_id, s.target.post_id) for s in of_type(table([*events, edit], engine), "stance")] == [("a", "z")]


def test_ids_that_are_numbers_sort_as_numbers(engine):
    events = [post("10", "ben", AGREEMENT), post("9", "ana", VIEW)]
    assert [(s.post_id, s.target.post_id) for s in of_type(table(events, engine), "stance")] == [("10", "9")]


@st.composite
def histories(draw):
    """Events in any order, with copies; and the posts as they finally stand, worked out apart from the engine."""
    events, final = [], []
    forgotten_until = draw(st.none() | st.integers(0, POSTS))
    if forgotten_until is not None:
        events.append(forget("cy", created_at=at(forgotten_until)))
    for number in range(1, draw(st.integers(3, POSTS))):
        versions = [
            post(
                number,
                draw(st.sampled_from(AUTHORS)),
                draw(st.sampled_from(TEXTS)),
                to=draw(st.none() | st.integers(max(number - 3, 0), number + 1)),
                created_at=at(draw(st.integers(0, POSTS))),
                edited_at=at(100 + 2 * edit),
            )
            for edit in range(draw(st.integers(1, 3)))
        ]
        events += versions
        last = versions[-1]
        alive = not (last.author == "cy" and forgotten_until is not None and last.created_at <= at(forgotten_until))
        if draw(st.integers(0, 4)) == 0:
            when = draw(st.none() | st.integers(100, 105).map(at))
            events.append(delete(number, edited_at=when))
            alive = alive and when is not None and last.edited_at > when
        final += [last] * alive
    events += draw(st.lists(st.sampled_from(events), max_size=5))
    return draw(st.permutations(events)), sorted(final, key=lambda event: (event.created_at, int(event.post_id)))


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(histories(), st.integers(1, 8), st.sampled_from([1, 100]))
def test_any_history_folds_to_one_clean_replay(engine, history, batch, step):
    events, final = history
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pipeline, "STEP", step)
        folded = table(events, engine, batch)
    assert folded == table(final, engine, batch=100)

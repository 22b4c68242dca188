from streamer.pipeline import Pipeline
from streamer.scoring.scorer import Scorer
from streamer.threads.entries import Recent
from streamer.threads.grouping import MOST_POSTS, groups
from streamer.threads.store import Store
from tests.building import AGREEMENT, BARE_CLAIM, OBJECTION, VIEW, at, debate, delete, forget, post, standing, table


def spy(monkeypatch, name):
    calls, method = [], getattr(Scorer, name)
    monkeypatch.setattr(Scorer, name, lambda self, given: calls.append(given) or method(self, given))
    return calls


def test_a_batch_is_read_in_one_call_and_only_as_it_finally_stands(engine, monkeypatch):
    calls = spy(monkeypatch, "read_all")
    first, edit = post(1, "ana", VIEW), post(1, "ana", BARE_CLAIM, edited_at=at(9))
    events = [first, first, edit, first, post(2, "ben", OBJECTION, to=1), delete(2), post(3, "cy", AGREEMENT, to=1)]
    outcomes = Pipeline(engine, Store(":memory:")).apply_all(events, 0)
    assert outcomes == ["scored", "duplicate", "scored", "superseded", "scored", "deleted", "scored"]
    assert [[body.blocks[0].text for body in bodies] for bodies in calls] == [[BARE_CLAIM, AGREEMENT]]


def test_a_large_batch_is_scored_in_bounded_groups_as_its_posts_are_alone(engine, monkeypatch):
    events = [event for number in range(20) for event in debate(f"t{number}")]
    expected = table(events, engine, batch=1)
    reads, scorings = spy(monkeypatch, "read_all"), spy(monkeypatch, "bearings")
    pipeline = Pipeline(engine, Store(":memory:"))
    pipeline.apply_all(events, 0)
    assert standing(pipeline.settle()) == expected
    assert list(map(len, reads)) == list(map(len, scorings)) == [MOST_POSTS, len(events) - MOST_POSTS]


def test_pipelines_that_share_calls_to_the_models_say_what_each_would_alone(engine, monkeypatch):
    batches = [debate(), [*debate()[1:], delete(3)], [*debate(), forget("ana", created_at=at(30))]]
    alone, pooled = ([Pipeline(engine, Store(":memory:")) for _ in batches] for _ in range(2))
    for one, other, events in zip(alone, pooled, batches, strict=True):
        assert one.apply_all(events, 0) == other.take(events, 0)
    expected = [pipeline.settle() for pipeline in alone]
    reads, scorings = spy(monkeypatch, "read_all"), spy(monkeypatch, "bearings")
    Pipeline.read(pooled)
    Pipeline.relate(pooled)
    assert (list(map(len, reads)), list(map(len, scorings))) == ([10], [6])
    assert [pipeline.settle() for pipeline in pooled] == expected


def test_a_group_ends_once_it_is_full():
    assert list(groups([4, 5, 1, 30, 2], int, 10)) == [[4, 5, 1], [30], [2]]


def test_a_cache_too_small_for_the_batch_changes_nothing(engine):
    pipeline = Pipeline(engine, Store(":memory:"), Recent(units=12))
    pipeline.apply_all(debate(), 0)
    assert standing(pipeline.settle()) == table(debate(), engine)


def test_a_shared_cache_does_not_bring_back_what_was_rolled_back(engine):
    store, recent = Store(":memory:"), Recent()
    Pipeline(engine, store, recent).apply_all(debate()[:1], 0)
    store.rollback()
    pipeline = Pipeline(engine, store, recent)
    pipeline.apply_all(debate()[1:], 0)
    assert standing(pipeline.settle()) == table(debate()[1:], engine)

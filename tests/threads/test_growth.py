from contextlib import contextmanager
from itertools import count

from streamer.pipeline import Pipeline
from streamer.threads.store import Store
from tests.building import AGREEMENT, BARE_CLAIM, VIEW, at, post


@contextmanager
def counting(store, costs, name, posts):
    """In instructions of SQLite's virtual machine, which a scan would show and a busy processor would not."""
    hundreds = count()
    store._db.set_progress_handler(lambda: next(hundreds) < 0, 100)
    yield
    costs[name] = next(hundreds) / posts


def feed(pipeline, events):
    pipeline.apply_all(events, 0)
    pipeline.settle()
    while pipeline.busy:
        pipeline.settle()


def costs_a_post(engine, size):
    store, restored, costs = Store(":memory:"), Store(":memory:"), {}
    pipeline = Pipeline(engine, store)
    replies = [post(number, f"u{number}", AGREEMENT, to=1) for number in range(2, size + 22)]
    feed(pipeline, [post(1, "ana", VIEW), *replies[:size]])
    changelog = store.drain()
    with counting(store, costs, "reply", 20):
        feed(pipeline, replies[size:])
    store.drain()
    with counting(store, costs, "edit", size + 20):
        feed(pipeline, [post(1, "ana", BARE_CLAIM, edited_at=at(10**6))])
    with counting(restored, costs, "restore", size):
        restored.restore(changelog)
    return costs


def test_the_stores_work_for_a_post_does_not_grow_with_its_thread(engine):
    small, large = costs_a_post(engine, 120), costs_a_post(engine, 1200)
    assert all(0 < large[job] < 1.2 * small[job] for job in small), (small, large)

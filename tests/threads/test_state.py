from dataclasses import replace

import pytest

from streamer import pipeline
from streamer.errors import StateError
from streamer.events import MAX_NAME, MAX_TEXT
from streamer.pipeline import Pipeline
from streamer.scoring.scorer import Scorer
from streamer.threads.store import Store
from tests.building import AGREEMENT, OBJECTION, VIEW, at, debate, delete, of_type, post, standing, table


class Partition:
    """A driver with a changelog in a dict, compacted as Kafka's is."""

    def __init__(self, engine):
        self.changelog, self.signals = {}, []
        self.restart(engine)

    def restart(self, engine):
        self.store = Store(":memory:")
        self.store.restore(self.changelog.items())
        self.pipeline = Pipeline(engine, self.store)

    def step(self, *events, now=0):
        for event in events:
            self.pipeline.apply(event, now)
        signals = self.pipeline.settle()
        self.signals += signals
        self.changelog.update(self.store.drain())
        return signals

    def expire(self, quiet_since):
        while self.pipeline.expire(quiet_since):
            self.changelog.update(self.store.drain())
        self.changelog.update(self.store.drain())


def test_a_restart_after_every_event_changes_nothing(engine):
    partition = Partition(engine)
    for event in debate():
        partition.step(event)
        partition.restart(engine)
    assert standing(partition.signals) == table(debate(), engine)


def test_rescoring_a_restored_post_reads_no_post_again(engine, monkeypatch):
    partition = Partition(engine)
    partition.step(*debate())
    monkeypatch.setattr(Scorer, "passages", lambda *_: pytest.fail("a stored post was encoded again"))
    partition.restart(engine)
    assert partition.step(delete(3))


def test_many_replies_are_rescored_in_bounded_steps_that_survive_a_crash(engine, monkeypatch):
    monkeypatch.setattr(pipeline, "STEP", 4)
    replies = [post(number, f"u{number}", AGREEMENT, to=1) for number in range(2, 40)]
    partition = Partition(engine)
    partition.step(post(1, "ana", VIEW), *replies)
    while partition.pipeline.busy:
        partition.step()
    partition.step(delete(1))
    assert partition.pipeline.busy
    while partition.pipeline.busy:
        partition.restart(engine)
        assert len({signal.post_id for signal in partition.step()} - {None}) <= 4
    assert standing(partition.signals) == table(replies, engine)


def test_no_stored_record_holds_a_deleted_posts_words_or_a_quotation_of_them(engine):
    partition = Partition(engine)
    partition.step(*debate())
    assert any(b"from the old town" in value for value in partition.changelog.values() if value)
    partition.step(delete(1))
    assert not any(b"from the old town" in value for value in partition.changelog.values() if value)


def test_the_largest_post_fits_in_one_kafka_record(engine):
    claims = "".join(
        f"I think plan {chr(97 + n % 26) * (n // 26 + 2)} is wrong, because it costs too much.\n\n" for n in range(300)
    )
    name = "😀" * MAX_NAME
    partition = Partition(engine)
    partition.step(post(1, "😁" * MAX_NAME, claims), post(2, name, claims + "😀" * (MAX_TEXT - len(claims)), to=1))
    assert 400_000 < max(map(len, filter(None, partition.changelog.values()))) < 1_000_000


def test_threads_expire_by_the_clock_and_not_by_their_dates(engine):
    partition = Partition(replace(engine, clock_step=1))
    partition.step(*debate("quiet"), now=100)
    partition.step(post(1, "ana", VIEW, thread="live", created_at=at(-(10**7))), now=900)
    partition.expire(500)
    kept = [key for key, value in partition.changelog.items() if value and key.startswith(b'["post"')]
    assert kept == [b'["post","live","1"]']
    assert not partition.step(now=901)


def test_a_reply_to_an_expired_thread_leaves_its_influence_alone(engine):
    partition = Partition(replace(engine, clock_step=1))
    partition.step(*debate(), now=100)
    partition.expire(500)
    signals = partition.step(post(5, "ben", OBJECTION, to=4), now=600)
    assert of_type(signals, "claim")
    assert not of_type(signals, "influence")


def test_another_pack_reads_stored_posts_again_and_leaves_their_signals(engine):
    partition = Partition(engine)
    partition.step(*debate()[:2])
    other = replace(engine, scorer=Scorer(replace(engine.scorer.pack, version="next")))
    partition.restart(other)
    signals = partition.step(post(3, "cy", AGREEMENT, to=1))
    assert {signal.post_id for signal in signals} == {"3", None}
    assert of_type(signals, "relation") == of_type(table(debate()[:3], other), "relation", post_id="3")


def test_state_of_a_newer_format_is_refused():
    with pytest.raises(StateError, match="format 2"):
        Store(":memory:").restore([(b'["post","t","1"]', b"\x02\x90")])

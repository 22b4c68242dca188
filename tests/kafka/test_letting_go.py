from unittest.mock import MagicMock

import pytest
from kafka import TopicPartition

from streamer.kafka.holdings import Holdings
from streamer.kafka.partition import Partition
from streamer.threads.store import Store
from tests.building import debate

SOURCES = [TopicPartition("routed", number) for number in range(2)]


@pytest.mark.parametrize(
    "end", [lambda held: held.partitions[SOURCES[0]].undo(), lambda held: held.release(SOURCES[:1])]
)
def test_posts_that_no_erasure_would_reach_leave_the_shared_cache(engine, end):
    unused = MagicMock()
    held = Holdings(unused, unused, unused, unused, MagicMock(partitions=2), engine, unused)
    for source in SOURCES:
        inbox = held.inboxes[source] = MagicMock(source=source)
        held.partitions[source] = Partition(inbox, Store(":memory:"), unused, unused, held._pipelines, unused)
        held.partitions[source].pipeline.apply_all(debate(f"t{source.partition}"), 0)
    end(held)
    assert [entry.thread_id for entry in held._pipelines.keywords["recent"].values()] == ["t1"] * len(debate())

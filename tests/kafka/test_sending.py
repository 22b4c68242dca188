import random

import pytest
from kafka import TopicPartition
from kafka.errors import MessageSizeTooLargeError
from kafka.structs import ConsumerGroupMetadata

from streamer.kafka import clients, topics, transaction
from streamer.kafka.batch import Batch, Outgoing
from tests.building import debate
from tests.kafka.expecting import converges


def commit(rig, records, **options):
    with clients.producer(rig.settings.kafka, rig.names.routed, **options) as producer:
        nobody = ConsumerGroupMetadata(rig.settings.kafka.group_id)
        return transaction.commit(producer, Batch(records, {records[0].to: 1}), nobody, "")


@pytest.mark.parametrize("linger_ms", [0, 1000])
def test_records_that_fill_many_batches_arrive_whole_and_in_order(rig, linger_ms):
    rig.create_input(partitions=2)
    chance, partitions = random.Random(0), [TopicPartition(rig.names.posts, number) for number in range(2)]
    records = [
        Outgoing(
            chance.choice(partitions),
            b"%d" % number,
            chance.choice([None, b"", chance.randbytes(50), chance.randbytes(3000)]),
            chance.choice([None, [("name", b"value")]]),
        )
        for number in range(500)
    ]
    ends, arrived = commit(rig, records, batch_size=2000, linger_ms=linger_ms), rig.dump(rig.names.posts)
    for to in partitions:
        sent = [(record.key, record.value, record.headers or []) for record in records if record.to == to]
        assert [(each.key, each.value, each.headers) for each in arrived if each.partition == to.partition] == sent
        assert ends[to] == len(sent)


def test_a_batch_that_the_topic_refuses_fails_as_a_whole(rig):
    rig.create_input(**{"max.message.bytes": "2000"})
    chance, to = random.Random(0), TopicPartition(rig.names.posts, 0)
    with pytest.raises(MessageSizeTooLargeError):
        commit(rig, [Outgoing(to, None, chance.randbytes(900)) for _ in range(4)], linger_ms=1000)
    assert rig.dump(rig.names.posts, "read_uncommitted") == []


def test_the_daemon_fits_its_batches_to_a_topic_with_a_low_limit(rig, engine):
    rig.create_input()
    plan = topics.plans(rig.settings, 2)[2]
    topics.create(rig.admin, rig.settings, [topics.Plan(plan.name, 2, {**plan.config, "max.message.bytes": 2000})])
    events = [event for number in range(6) for event in debate(f"t{number}")]
    rig.send(events)
    daemon = rig.start()
    converges(rig, events, engine)
    assert daemon.metric("transactions_total", outcome="failed") == 0

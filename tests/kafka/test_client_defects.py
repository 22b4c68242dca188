"""Each defect of kafka-python that the daemon guards against, shown on a real broker.

When a release of the client makes one of these fail, its guard can go.
"""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from threading import Thread

import pytest
from kafka import ConsumerRebalanceListener, KafkaConsumer, KafkaProducer, OffsetAndMetadata, TopicPartition
from kafka.errors import CommitFailedError, KafkaError, KafkaTimeoutError, MessageSizeTooLargeError
from kafka.structs import ConsumerGroupMetadata, MemberState

from streamer.kafka import clients, topics, transaction
from streamer.kafka.batch import Batch, Outgoing
from streamer.kafka.group import continues
from tools.rig import PATIENCE, forks, until

HASTY = {"request_timeout_ms": 2000, "delivery_timeout_ms": 2000}


@pytest.fixture
def sources(rig):
    rig.create_input(partitions=2)
    return [TopicPartition(rig.names.posts, number) for number in range(2)]


@contextmanager
def frozen(broker):
    broker.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        broker.process.send_signal(signal.SIGCONT)


def transactional(rig, **options):
    return rig.enter_context(clients.producer(rig.settings.kafka, rig.names.routed, **options))


def subscribed(rig, listener=None, **options):
    usual = {"group_id": rig.settings.kafka.group_id, "auto_offset_reset": "earliest", "heartbeat_interval_ms": 100}
    consumer = rig.enter_context(clients.consumer(rig.settings.kafka, **usual | options))
    consumer.subscribe([rig.names.posts], listener=listener)
    return consumer


def join(consumer):
    assert until(lambda: consumer.poll(timeout_ms=500) is None or consumer.assignment())
    return consumer.group_metadata()


def committed(rig):
    group = rig.settings.kafka.group_id
    return {source.partition: at.offset for source, at in rig.admin.list_group_offsets(group)[group].items()}


def test_a_failed_send_does_not_fail_the_commit(rig, broker, sources):
    producer = transactional(rig, **HASTY)
    producer.begin_transaction()
    producer.send(rig.names.posts, b"first", partition=0).get(PATIENCE)
    with frozen(broker):
        producer.send(rig.names.posts, b"under way", partition=0)
        time.sleep(0.1)
        with pytest.raises(KafkaTimeoutError):
            producer.send(rig.names.posts, b"lost", partition=0).get(PATIENCE)
    producer.commit_transaction()
    values = [record.value for record in until(lambda: rig.read(rig.names.posts))]
    assert b"first" in values
    assert b"lost" not in values


def test_our_transaction_commits_nothing_if_one_send_fails(rig, sources):
    records = [Outgoing(sources[0], None, b"fits"), Outgoing(sources[1], None, os.urandom(2 << 20))]
    producer, nobody = transactional(rig), ConsumerGroupMetadata(rig.settings.kafka.group_id)
    with pytest.raises(MessageSizeTooLargeError):
        transaction.commit(producer, Batch(records, {sources[0]: 1}), nobody, "")
    transactional(rig)
    assert (rig.dump(rig.names.posts), committed(rig)) == ([], {})


def test_offsets_of_an_aborted_transaction_go_out_with_the_next(rig, sources):
    member, producer = join(subscribed(rig)), transactional(rig)
    producer.begin_transaction()
    with pytest.raises(CommitFailedError):
        stale = member._replace(generation_id=member.generation_id + 7)
        producer.send_offsets_to_transaction({sources[0]: OffsetAndMetadata(99)}, stale)
    producer.abort_transaction()
    transaction.commit(producer, Batch(offsets={sources[1]: 1}), member, "")
    assert until(lambda: committed(rig)) == {0: 99, 1: 1}


@pytest.mark.parametrize("instance", [None, "static"])
def test_an_evicted_member_is_not_fenced_unless_it_is_static_or_sends_its_snapshot(rig, sources, instance):
    evicted = subscribed(rig, group_instance_id=instance, max_poll_interval_ms=1000, session_timeout_ms=1000)
    snapshot = join(evicted)
    assert until(lambda: evicted.group_metadata().generation_id == -1)
    assert evicted.assignment() == set(sources)
    successor = subscribed(rig)
    assert until(lambda: join(successor) and successor.assignment() == set(sources))
    with pytest.raises(CommitFailedError):
        transaction.commit(transactional(rig), Batch(offsets={sources[0]: 5}), snapshot, "")
    with pytest.raises(CommitFailedError) if instance else nullcontext():
        transaction.commit(transactional(rig), Batch(offsets={sources[0]: 7}), evicted.group_metadata(), "")
    assert until(lambda: instance or committed(rig) == {0: 7})


def test_a_join_that_ends_between_polls_is_thrown_away(rig, sources):
    consumer = subscribed(rig, group_instance_id="static")
    before = join(consumer)
    newcomer = subscribed(rig)

    def rejoined_often():
        consumer.poll(timeout_ms=0)
        newcomer.poll(timeout_ms=50)
        return consumer.group_metadata().generation_id >= before.generation_id + 3

    assert until(rejoined_often)
    assert consumer.group_metadata().state != MemberState.STABLE


def test_a_commit_outlasts_every_timeout_while_the_broker_is_away_and_ours_does_not(rig, broker, sources):
    ours = transactional(rig)
    theirs = KafkaProducer(bootstrap_servers=broker.address, transactional_id=rig.names.signals, **HASTY)
    rig.callback(theirs.close, 0)
    theirs.init_transactions()
    for producer in ours, theirs:
        producer.begin_transaction()
        producer.send(rig.names.posts, b"first").get(PATIENCE)
    theirs.config["max_block_ms"] = 1000
    broker.stop(signal.SIGKILL)
    try:
        time.sleep(0.5)
        (committing := Thread(target=theirs.commit_transaction, daemon=True)).start()
        with pytest.raises(KafkaTimeoutError):
            ours.commit_transaction()
        assert committing.is_alive()
    finally:
        broker.start()


def poll_past_a_decode_error(address, topic, raised):
    consumer = KafkaConsumer(topic, bootstrap_servers=address, auto_offset_reset="earliest", value_deserializer=int)
    with suppress(ValueError):
        while True:
            consumer.poll(timeout_ms=100)
    raised.set()
    consumer.poll(timeout_ms=100)


def test_a_decode_error_wedges_the_next_poll(rig, broker, sources):
    rig.send([b"no number", b"1"], partition=0)
    context = forks()
    raised = context.Event()
    process = context.Process(target=poll_past_a_decode_error, args=(broker.address, rig.names.posts, raised))
    process.start()
    rig.callback(process.kill)
    assert raised.wait(PATIENCE)
    process.join(2)
    assert process.is_alive()


def test_a_rebalance_listener_cannot_call_the_consumer(rig, sources):
    class Listener(ConsumerRebalanceListener):
        def on_partitions_revoked(self, revoked):
            pass

        def on_partitions_assigned(self, assigned):
            consumer.committed(sources[0])

    consumer = subscribed(rig, Listener())
    with pytest.raises(KafkaError) as raised:
        join(consumer)
    assert isinstance(raised.value.__cause__, RuntimeError)


def test_a_partition_can_leave_and_come_back_within_one_poll(rig, sources):
    consumer = subscribed(rig)
    before = join(consumer)
    with ThreadPoolExecutor() as threads:
        polling = threads.submit(consumer.poll, PATIENCE * 1000)
        visitor = subscribed(rig)
        join(visitor)
        (borrowed,) = visitor.assignment()
        visitor.close()
        rig.send([b"ends the poll"], partition=borrowed.partition)
        assert polling.result()
    assert consumer.assignment() == set(sources)
    assert not continues(before, consumer.group_metadata())


def test_naming_a_topic_creates_it_whatever_the_option_says(rig, broker):
    ours = subscribed(rig)
    ours.poll(timeout_ms=1000)
    assert not topics.partitions(rig.admin, rig.names.posts)
    with KafkaConsumer(rig.names.posts, bootstrap_servers=broker.address, allow_auto_create_topics=False) as theirs:
        assert until(lambda: theirs.poll(timeout_ms=100) or topics.partitions(rig.admin, rig.names.posts))

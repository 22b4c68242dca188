"""The one transaction: routed events, signals, state, dead letters and offsets commit together, or not at all."""

from collections import defaultdict

from kafka import KafkaProducer, OffsetAndMetadata, TopicPartition
from kafka.structs import ConsumerGroupMetadata

from streamer.kafka import clients
from streamer.kafka.batch import Batch


def commit(
    producer: KafkaProducer, batch: Batch, member: ConsumerGroupMetadata, note: str
) -> dict[TopicPartition, int]:
    """Returns the offset after the last record written to each partition.

    After any exception the producer is unsafe, and the transaction may or may not have committed.
    """
    # 1. Name every partition first, so that one request adds them all.
    records = defaultdict(list)
    for record in batch.records:
        records[record.to].append(record)
    producer.begin_transaction()
    clients.enlist(producer, {*records, *batch.rolled})

    # 2. Send.
    sends = clients.send(producer, records)
    producer.flush(clients.TRANSACTION_SECONDS)

    # 3. Look at every send: one that failed need not fail the commit.
    ends = {}
    for send in sends:
        written = send.first.get(clients.TRANSACTION_SECONDS)
        ends[written.topic_partition] = written.offset + send.length

    # 4. Send the offsets as the member that polled these records. If it has lost them since, the broker refuses.
    offsets = {partition: OffsetAndMetadata(offset, note) for partition, offset in batch.offsets.items()}
    producer.send_offsets_to_transaction(offsets, member)

    # 5. Commit. Only after this may the local cache commit.
    producer.commit_transaction()
    return ends

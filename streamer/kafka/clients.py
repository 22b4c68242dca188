"""Makes and closes kafka-python's clients. Whatever reaches past that library's public interface is here."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition
from kafka.errors import KafkaError, KafkaTimeoutError
from kafka.net.compat import KafkaNetClient
from kafka.producer.future import FutureRecordMetadata

from streamer.config.daemon import Kafka
from streamer.kafka import security
from streamer.kafka.batch import Outgoing
from streamer.kafka.diagnosis import Causes, diagnose

MIB = 1 << 20
LARGEST_REQUEST = 8 * MIB
BATCH_BYTES = MIB // 4
TIMEOUT_SECONDS = 30
_CONNECT_SECONDS = 5
TRANSACTION_SECONDS = 10
"""A dead daemon's open transaction holds up every reader of its partitions until this has passed."""


@contextmanager
def admin(settings: Kafka) -> Iterator[KafkaAdminClient]:
    with _connect(KafkaAdminClient, settings) as client:
        yield client


@contextmanager
def consumer(settings: Kafka, **options: Any) -> Iterator[KafkaConsumer]:
    """Reads committed records as raw bytes, commits nothing by itself, and never jumps over a gap."""
    ours = {
        "enable_auto_commit": False,
        "isolation_level": "read_committed",
        "auto_offset_reset": "none",
        "fetch_max_bytes": 4 * MIB,
        "metrics_enabled": False,
    }
    client = _connect(KafkaConsumer, settings, **ours | options)
    try:
        yield client
    finally:
        with suppress(KafkaError):
            client.close(autocommit=False, timeout_ms=1000)


@contextmanager
def producer(settings: Kafka, transactional_id: str | None = None, **options: Any) -> Iterator[KafkaProducer]:
    """Closing drops what is unsent: wait for the sends' futures first."""
    ours = {
        "transactional_id": transactional_id,
        "transaction_timeout_ms": TRANSACTION_SECONDS * 1000,
        "enable_idempotence": True,
        "compression_type": None if settings.compression == "none" else settings.compression,
        "batch_size": BATCH_BYTES,
        "max_request_size": LARGEST_REQUEST,
        "max_block_ms": TIMEOUT_SECONDS * 1000,
        # A transaction that follows another at once is told to retry, and sleeps this long first.
        "retry_backoff_ms": 5,
        "metrics_enabled": False,
    }
    client = _connect(KafkaProducer, settings, **ours | options)
    try:
        if transactional_id:
            client.init_transactions()
            # The halves of a split batch would need a future each: see `send`. A batch too large must fail instead.
            client._sender._can_split = lambda *_: False
            for name in "send_offsets_to_transaction", "begin_commit":
                _bound(client, name)
        yield client
    finally:
        # `close` begins with a flush, and if that raises, the sender's thread lives on.
        client._sender.force_close()
        with suppress(KafkaError):
            client.close(timeout=1)


def enlist(client: KafkaProducer, partitions: Iterable[TopicPartition]) -> None:
    """Add partitions to the open transaction. Each gets the commit marker, whether or not it gets a record."""
    for partition in partitions:
        client._transaction_manager.maybe_add_partition_to_transaction(partition)


class Sent(NamedTuple):
    """A run of records in one of the client's batches, which succeeds or fails as a whole."""

    first: FutureRecordMetadata
    length: int


def send(client: KafkaProducer, records: Mapping[TopicPartition, list[Outgoing]]) -> list[Sent]:
    """Queue records whose sizes have been checked, for enlisted partitions, until a flush.

    The client's `send` spends three quarters of its time on checks, locks and a future for each record.
    """
    accumulator, now = client._accumulator, int(time.time() * 1000)
    sent, known = [], set()
    for to, outgoing in records.items():
        at = 0
        while at < len(outgoing):
            first = outgoing[at]
            if to.topic in known:
                future = accumulator.append(to, now, first.key, first.value, first.headers or [])[0]
            else:
                future = client.send(to.topic, first.value, first.key, first.headers, to.partition, now)
                known.add(to.topic)
            end = at + 1
            with accumulator._tp_lock(to):
                # If the sender has taken the batch meanwhile, it is gone from the queue or closed.
                if queue := accumulator._batches[to]:
                    append = queue[-1].records.append
                    while end < len(outgoing) and append(now, (each := outgoing[end]).key, each.value, each.headers):
                        end += 1
            sent.append(Sent(future, end - at))
            at = end
    return sent


def _bound(client: KafkaProducer, name: str) -> None:
    """Give a transactional request a timeout. The client has none, and loses a request whose connection fails."""
    manager, wake = client._transaction_manager, client._sender.wakeup
    request = getattr(manager, name)

    def bounded(*arguments: Any) -> Any:
        result = request(*arguments)
        wake()
        if not result.wait(TRANSACTION_SECONDS * 1000):
            raise KafkaTimeoutError(f"the transaction had no answer for {TRANSACTION_SECONDS} s")
        return result

    setattr(manager, name, bounded)


def _connect(kind: Callable[..., Any], settings: Kafka, **options: Any) -> Any:
    networks = []

    def network(**configuration: Any) -> KafkaNetClient:
        networks.append(KafkaNetClient(**configuration))
        # The clients take this option and do not pass it on, so that merely naming a topic would create it.
        networks[-1].cluster.config["allow_auto_create_topics"] = False
        return networks[-1]

    causes, logger = Causes(), logging.getLogger("kafka.net.manager")
    logger.addHandler(causes)
    try:
        return kind(
            bootstrap_servers=settings.servers,
            client_id=f"streamer-{settings.instance_id}",
            bootstrap_timeout_ms=_CONNECT_SECONDS * 1000,
            reconnect_backoff_max_ms=2000,
            kafka_client=network,
            **security.options(settings),
            **options,
        )
    except KafkaError as error:
        # A constructor that raises leaves its network thread running.
        for made in networks:
            made.close()
        raise diagnose(settings, [error, *causes.errors]) from error
    finally:
        logger.removeHandler(causes)

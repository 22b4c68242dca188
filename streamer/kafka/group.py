"""This daemon's membership of the consumer group. One thread, no rebalance listener."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from kafka import KafkaAdminClient, KafkaConsumer, TopicPartition
from kafka.admin import MemberToRemove
from kafka.consumer.fetcher import ConsumerRecord
from kafka.coordinator.assignors.range import RangePartitionAssignor
from kafka.errors import FencedInstanceIdError, KafkaError, NoOffsetForPartitionError, OffsetOutOfRangeError
from kafka.structs import ConsumerGroupMetadata, MemberState

from streamer.config.daemon import Kafka
from streamer.kafka import clients, topics
from streamer.kafka.errors import ClusterError, Restart
from streamer.kafka.topics import Names
from streamer.observe.logs import trace

_log = logging.getLogger(__name__)
_JOIN_POLL_SECONDS = 1


def continues(before: ConsumerGroupMetadata, now: ConsumerGroupMetadata) -> bool:
    """If not, a partition may have gone to another member and come back, with no change in the assignment."""
    return bool(before.member_id == now.member_id and 0 <= now.generation_id - before.generation_id <= 1)


def refuse_clash(admin: KafkaAdminClient, settings: Kafka, member_id: str) -> dict[str, Any]:
    """Stop if another process has taken this instance id since we joined as `member_id`. Returns the group."""
    group: dict[str, Any] = admin.describe_groups([settings.group_id])[settings.group_id]
    holders = [
        member["member_id"] for member in group["members"] if member["group_instance_id"] == settings.instance_id
    ]
    if member_id and holders and member_id not in holders:
        raise _clash(settings)
    return group


def _clash(settings: Kafka) -> ClusterError:
    return ClusterError(
        f"Another daemon has joined the group {settings.group_id} as {settings.instance_id}, so this one stops. "
        "Give each its own kafka.instance_id."
    )


@contextmanager
def joined(admin: KafkaAdminClient, settings: Kafka, names: Names) -> Iterator["Group"]:
    with clients.consumer(
        settings,
        group_id=settings.group_id,
        group_instance_id=settings.instance_id,
        # It is eager, and it spreads each topic evenly by itself.
        partition_assignment_strategy=[RangePartitionAssignor],
        session_timeout_ms=int(settings.session_timeout_seconds * 1000),
        heartbeat_interval_ms=int(min(settings.session_timeout_seconds / 6, 1) * 1000),
        max_poll_interval_ms=int(max(settings.stall_timeout_seconds, settings.session_timeout_seconds) * 1000),
        max_poll_records=2000,
        max_partition_fetch_bytes=clients.MIB // 2,
        # A partition that is resumed waits for the fetch that is under way.
        fetch_max_wait_ms=200,
        retry_backoff_ms=20,
    ) as consumer:
        yield Group(consumer, admin, settings, names)


class Group:
    def __init__(self, consumer: KafkaConsumer, admin: KafkaAdminClient, settings: Kafka, names: Names) -> None:
        self.consumer, self._admin, self._settings, self._names = consumer, admin, settings, names
        self.member = ConsumerGroupMetadata()
        """As of the last poll. The consumer's own copy is blanked on eviction, and a broker accepts a blank one."""
        self.adrift: set[TopicPartition] = set()
        """These have no valid position, and must be taken up anew."""
        self._stable_at = time.monotonic()
        self._orphans: set[TopicPartition] = set()
        self.has_input = bool(topics.partitions(admin, names.posts))
        self._subscribe()
        if not self.has_input:
            _log.warning("The input topic %s does not exist. Waiting for it; see topics.posts", names.posts)

    @property
    def stable(self) -> bool:
        return bool(self.member.state == MemberState.STABLE)

    def poll(self, seconds: float) -> dict[TopicPartition, list[ConsumerRecord]]:
        """While the group is not stable, call nothing else: a join that ends between two polls is thrown away."""
        fetched: dict[TopicPartition, list[ConsumerRecord]] = {}
        try:
            fetched = self.consumer.poll(timeout_ms=1000 * (seconds if self.stable else _JOIN_POLL_SECONDS))
        except (NoOffsetForPartitionError, OffsetOutOfRangeError) as error:
            self.adrift.update(error.args[0])
        except FencedInstanceIdError as error:
            raise _clash(self._settings) from error
        except KafkaError:
            raise
        except Exception as error:
            # After a decode error the next poll would spin, and seeking past it would skip good records.
            raise Restart(f"a fetched batch cannot be decoded: {trace(error)}") from error
        finally:
            self.member = self.consumer.group_metadata()
        if self.stable:
            self._stable_at = time.monotonic()
        elif fetched:
            raise Restart("the membership ended during a poll")
        elif time.monotonic() - self._stable_at > self.consumer.config["max_poll_interval_ms"] / 1000 + 10:
            raise Restart("the group has not become stable")
        return fetched

    def audit(self) -> None:
        """Notice a clash of instance ids, and an input topic that has appeared or grown."""
        group = refuse_clash(self._admin, self._settings, self.member.member_id)
        inputs = topics.partitions(self._admin, self._names.posts)
        if inputs and not self.has_input:
            self.has_input = True
            self._subscribe()
        orphans = set(inputs) if group["group_state"] == "Stable" else set()
        for member in group["members"] if orphans else ():
            for share in (member["member_assignment"] or {}).get("assigned_partitions", ()):
                orphans -= {TopicPartition(share["topic"], number) for number in share["partitions"]}
        lasting, self._orphans = orphans & self._orphans, orphans
        if lasting and self.member.member_id == min(member["member_id"] for member in group["members"]):
            # A static member that comes back is handed its old partitions. Only leaving makes the group deal again.
            leaving = MemberToRemove(group_instance_id=self._settings.instance_id)
            self._admin.remove_group_members(self._settings.group_id, [leaving])
            raise Restart(f"{self._names.posts} has partitions that no daemon reads")

    def _subscribe(self) -> None:
        names = [self._names.routed, self._names.posts] if self.has_input else [self._names.routed]
        self.consumer.subscribe(names)
        # This loads their metadata. Without it, the leader's first assignment is empty and the group joins twice.
        # One at a time, because the client raises KeyError when it knows only some of the topics.
        for name in names:
            self.consumer.beginning_offsets([TopicPartition(name, 0)])

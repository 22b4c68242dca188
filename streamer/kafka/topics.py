"""The topics that the daemon writes: their names, how they must be configured, and what the cluster has."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from kafka import KafkaAdminClient, TopicPartition, errors
from kafka.admin import ConfigResource

from streamer.config.settings import Settings
from streamer.kafka.clients import LARGEST_REQUEST, MIB, TIMEOUT_SECONDS
from streamer.kafka.errors import ClusterError

DAY_MS = 86_400_000
_BATCH_OVERHEAD = 256


@dataclass(frozen=True)
class Names:
    posts: str
    routed: str
    changelog: str
    signals: str
    dead_letters: str

    @classmethod
    def of(cls, settings: Settings) -> "Names":
        group, topics = settings.kafka.group_id, settings.topics
        return cls(topics.posts, f"{group}.routed", f"{group}.changelog", topics.signals, topics.dead_letters)


@dataclass(frozen=True)
class Topic:
    name: str
    id: str
    partitions: list[TopicPartition]
    rights: frozenset[str]
    config: Mapping[str, str]
    """Empty without the right to describe it."""

    def number(self, key: str, default: int) -> int:
        return int(self.config.get(key, default))

    @property
    def room(self) -> int:
        """The most bytes that one record's key, value and headers may have together."""
        limit = min(self.number("max.message.bytes", MIB), LARGEST_REQUEST)
        # Compression makes what cannot be compressed a little longer.
        return limit - limit // 128 - _BATCH_OVERHEAD


@dataclass(frozen=True)
class Plan:
    """A topic as the daemon creates it. -1 partitions is the cluster's default."""

    name: str
    partitions: int
    config: Mapping[str, str | int]


def plans(settings: Settings, partitions: int) -> list[Plan]:
    """For the routing, changelog, signals and dead-letter topics, in that order."""
    names = Names.of(settings)
    quarter = max(int(settings.state.erasure_seconds * 250), 1)
    rolled = {"segment.ms": quarter, "segment.bytes": 64 * MIB}
    compacted = {**rolled, "max.compaction.lag.ms": quarter, "min.compaction.lag.ms": 0}
    endless = {"retention.ms": -1, "retention.bytes": -1}
    signals_ms = int(settings.state.expiry_seconds * 900)
    letters_ms = int(settings.topics.dead_letter_days * DAY_MS)
    letters = {"retention.ms": letters_ms, "segment.ms": letters_ms // 4 + 1, "max.message.bytes": LARGEST_REQUEST}
    return [
        Plan(names.routed, partitions, {"cleanup.policy": "delete", **endless, **rolled}),
        Plan(
            names.changelog, partitions, {"cleanup.policy": "compact", "delete.retention.ms": 7 * DAY_MS, **compacted}
        ),
        Plan(names.signals, partitions, {"cleanup.policy": "compact,delete", "retention.ms": signals_ms, **compacted}),
        Plan(names.dead_letters, 1, {"cleanup.policy": "delete", **letters}),
    ]


def describe(admin: KafkaAdminClient, names: Iterable[str]) -> dict[str, Topic]:
    """Those of the topics that exist and that we may see."""
    found = {topic["name"]: topic for topic in admin.describe_topics(list(names)) if topic["partitions"]}
    resources = [ConfigResource("topic", name) for name in found]
    configs = admin.describe_configs(resources, config_filter="all")["topic"] if found else {}
    return {
        name: Topic(
            name,
            str(topic.get("topic_id")),
            [TopicPartition(name, number) for number in range(len(topic["partitions"]))],
            frozenset(topic.get("authorized_operations") or ()),
            {key: entry["value"] for key, entry in configs[name].items()},
        )
        for name, topic in found.items()
    }


def partitions(admin: KafkaAdminClient, name: str) -> list[TopicPartition]:
    """Empty if the topic does not exist."""
    (topic,) = admin.describe_topics([name])
    if errors.for_code(topic["error_code"]) is errors.TopicAuthorizationFailedError:
        raise errors.TopicAuthorizationFailedError(name)
    return [TopicPartition(name, number) for number in range(len(topic["partitions"]))]


def create(admin: KafkaAdminClient, settings: Settings, wanted: list[Plan], dry: bool = False) -> None:
    """With `dry`, only find out whether it would work."""
    replicas = settings.topics.replication_factor or -1
    request = {
        plan.name: {
            "num_partitions": plan.partitions,
            "replication_factor": replicas,
            "configs": {key: str(value) for key, value in plan.config.items()},
        }
        for plan in wanted
    }
    refused = {
        topic["name"]: topic["error_message"] or errors.for_code(topic["error_code"]).__name__
        for topic in admin.create_topics(request, validate_only=dry, raise_errors=False)["topics"]
        if topic["error_code"] not in (0, errors.TopicAlreadyExistsError.errno)
    }
    if refused:
        commands = "\n".join(_creation(settings, plan) for plan in wanted if plan.name in refused)
        raise ClusterError(
            f"Kafka will not create {', '.join(refused)}: {next(iter(refused.values()))} "
            f"Have an administrator run:\n{commands}"
        )
    if not dry:
        admin.wait_for_topics(list(request), TIMEOUT_SECONDS * 1000)


def command(settings: Settings, tool: str, *arguments: str) -> str:
    """A line for one of the scripts that come with Kafka."""
    return shlex.join([f"kafka-{tool}.sh", "--bootstrap-server", ",".join(settings.kafka.servers), *arguments])


def _creation(settings: Settings, plan: Plan) -> str:
    arguments = ["--create", "--topic", plan.name]
    if plan.partitions > 0:
        arguments += ["--partitions", str(plan.partitions)]
    if settings.topics.replication_factor:
        arguments += ["--replication-factor", str(settings.topics.replication_factor)]
    for key, value in plan.config.items():
        arguments += ["--config", f"{key}={value}"]
    return command(settings, "topics", *arguments)

"""The ACLs that the daemon needs, and the commands that grant them."""

from typing import NamedTuple

from streamer.config.settings import Settings
from streamer.kafka import topics


class Right(NamedTuple):
    resource: str
    """As kafka-acls.sh names it."""
    name: str
    operations: tuple[str, ...]
    prefixed: bool = False


def needed(settings: Settings) -> list[Right]:
    """Read, Write and Delete each imply Describe. Create is left out: an administrator may make the topics."""
    names, group = topics.Names.of(settings), settings.kafka.group_id
    return [
        Right("topic", names.posts, ("Read",)),
        Right("topic", names.routed, ("Read", "Write", "Delete", "DescribeConfigs")),
        Right("topic", names.changelog, ("Read", "Write", "DescribeConfigs")),
        Right("topic", names.signals, ("Write", "Delete", "DescribeConfigs")),
        Right("topic", names.dead_letters, ("Write", "DescribeConfigs")),
        Right("group", group, ("Read",)),
        Right("transactional-id", f"{group}.", ("Write",), prefixed=True),
    ]


def lacking(right: Right, granted: frozenset[str]) -> list[str]:
    """`granted` is as a broker reports it: DESCRIBE_CONFIGS."""
    held = {operation.replace("_", "") for operation in granted}
    return [operation for operation in right.operations if operation.upper() not in held]


def grant(settings: Settings, right: Right) -> str:
    arguments = ["--add", "--allow-principal", f"User:{settings.kafka.sasl_username or 'PRINCIPAL'}"]
    for operation in right.operations:
        arguments += ["--operation", operation]
    arguments += [f"--{right.resource}", right.name]
    if right.prefixed:
        arguments += ["--resource-pattern-type", "prefixed"]
    return topics.command(settings, "acls", *arguments)

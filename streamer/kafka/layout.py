"""Holds the cluster's topics to the plan, and creates those that are missing."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from kafka import KafkaAdminClient

from streamer.config.settings import Settings
from streamer.kafka import topics
from streamer.kafka.errors import ClusterError, Restart
from streamer.kafka.topics import Names, Plan, Topic

_log = logging.getLogger(__name__)
_AT_MOST = ("segment.ms", "max.compaction.lag.ms", "retention.ms")


@dataclass(frozen=True)
class Layout:
    names: Names
    routed: Topic
    changelog: Topic
    signals: Topic
    dead_letters: Topic

    @property
    def partitions(self) -> int:
        return len(self.routed.partitions)

    @property
    def room(self) -> int:
        """The bytes that each of the topics takes in one batch."""
        return min(topic.room for topic in (self.routed, self.changelog, self.signals, self.dead_letters))


class Flaw(NamedTuple):
    fatal: bool
    """Running would lose posts or state. Other flaws break a promise about retention or erasure."""
    message: str


def prepare(admin: KafkaAdminClient, settings: Settings) -> Layout:
    names = Names.of(settings)
    plans, found = survey(admin, settings)
    if missing := [plan for plan in plans if plan.name not in found]:
        topics.create(admin, settings, missing)
        _log.info("Created %s", ", ".join(plan.name for plan in missing))
        plans, found = survey(admin, settings)
    if len(found) < len(plans):
        raise Restart("a broker does not know of the new topics yet")
    for flaw in flaws(settings, plans, found):
        if flaw.fatal:
            raise ClusterError(flaw.message)
        _log.warning("%s", flaw.message)
    layout = Layout(names, *(found[plan.name] for plan in plans))
    if layout.partitions != settings.topics.partitions:
        _log.warning("topics.partitions is ignored: it was fixed at %d when the group first ran", layout.partitions)
    return layout


def survey(admin: KafkaAdminClient, settings: Settings) -> tuple[list[Plan], dict[str, Topic]]:
    """What should be, and what is."""
    names = Names.of(settings)
    if {names.routed, names.changelog} & {names.posts, names.signals, names.dead_letters}:
        raise ClusterError(f"{names.routed} and {names.changelog} are the daemon's own. Give `topics` other names.")
    found = topics.describe(admin, (names.routed, names.changelog, names.signals, names.dead_letters))
    fixed = found.get(names.routed) or found.get(names.changelog)
    return topics.plans(settings, len(fixed.partitions) if fixed else settings.topics.partitions), found


def flaws(settings: Settings, plans: list[Plan], found: Mapping[str, Topic]) -> Iterator[Flaw]:
    names = Names.of(settings)
    for plan in plans:
        if topic := found.get(plan.name):
            internal, count = plan.name in (names.routed, names.changelog), len(topic.partitions)
            if internal and count != plan.partitions:
                yield Flaw(True, resized(f"{plan.name} has {count} partitions and {names.routed} {plan.partitions}"))
            elif count < plan.partitions:
                arguments = "--alter", "--topic", plan.name, "--partitions", str(plan.partitions)
                remedy = topics.command(settings, "topics", *arguments)
                yield Flaw(True, f"{plan.name} has {count} partitions and needs {plan.partitions}. Run:\n{remedy}")
            if wrong := [key for key in plan.config if key in topic.config and not _serves(key, topic, plan)]:
                loses = internal and not {"cleanup.policy", "retention.ms", "retention.bytes"}.isdisjoint(wrong)
                yield Flaw(loses, _misconfigured(settings, topic, plan, wrong, loses))


def resized(fact: str) -> str:
    return (
        f"{fact}. Adding partitions moves threads but not their state. Start afresh under a new kafka.group_id, "
        "with the topics.partitions that you want."
    )


def _serves(key: str, topic: Topic, plan: Plan) -> bool:
    actual, wanted = topic.config[key], plan.config[key]
    if key == "cleanup.policy":
        return set(actual.replace(" ", "").split(",")) == set(str(wanted).split(","))
    if wanted == -1:
        return int(actual) < 0
    return key not in _AT_MOST or 0 <= int(actual) <= int(wanted)


def _misconfigured(settings: Settings, topic: Topic, plan: Plan, wrong: list[str], loses: bool) -> str:
    has = ", ".join(f"{key}={topic.config[key]}" for key in wrong)
    wanted = ",".join(
        f"{key}=[{value}]" if "," in str(value) else f"{key}={value}" for key, value in plan.config.items()
    )
    remedy = topics.command(settings, "configs", "--alter", "--topic", topic.name, "--add-config", wanted)
    harm = "posts or state would be lost" if loses else "it keeps text longer than the settings promise"
    return f"{topic.name} has {has}, so {harm}. Run:\n{remedy}"

"""Finds the usual mistakes in a cluster's set-up. Writes no record, makes no topic and disturbs no daemon."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from kafka import KafkaAdminClient, TopicPartition, errors
from kafka.consumer.fetcher import ConsumerRecord

from streamer.config.settings import Settings
from streamer.errors import BadRecord, StreamerError
from streamer.ingest.records import decoder
from streamer.kafka import clients, layout, rights, router, topics
from streamer.kafka.errors import denial, explain

_SAMPLE = 20
_SAMPLE_SECONDS = 3


class Finding(NamedTuple):
    subject: str
    well: bool
    message: str


def findings(settings: Settings) -> Iterator[Finding]:
    kafka = settings.kafka
    try:
        with clients.admin(kafka) as admin:
            yield Finding("broker", True, f"{','.join(kafka.servers)} answers over {kafka.security_protocol}")
            for subject, check in ("rights", _rights), ("topics", _topics), ("input", _input):
                try:
                    for well, message in check(admin, settings):
                        yield Finding(subject, well, message)
                except errors.KafkaError as error:
                    refused = f"Not checked, for want of a right: {error}"
                    yield Finding(subject, False, refused if denial(error) else str(explain(error)))
                except StreamerError as error:
                    yield Finding(subject, False, str(error))
    except StreamerError as error:
        yield Finding("broker", False, str(error))


def _rights(admin: KafkaAdminClient, settings: Settings) -> Iterator[tuple[bool, str]]:
    missing = [
        right._replace(operations=tuple(lacks))
        for right in rights.needed(settings)
        if (lacks := _lacking(admin, settings, right))
    ]
    if missing:
        commands = "\n".join(rights.grant(settings, right) for right in missing)
        yield False, f"Some are missing. Have an administrator run:\n{commands}"
    else:
        yield True, "none is missing on the group, its transactions or the topics that exist"


def _lacking(admin: KafkaAdminClient, settings: Settings, right: rights.Right) -> list[str]:
    try:
        if right.resource == "topic":
            if not topics.partitions(admin, right.name):
                return []
            described = admin.describe_topics([right.name])[0]
        elif right.resource == "group":
            described = admin.describe_groups([right.name])[right.name]
        else:
            # No instance id has a slash, so this fences no daemon.
            with clients.producer(settings.kafka, f"{right.name}{settings.kafka.instance_id}/check"):
                return []
    except errors.AuthorizationError:
        return list(right.operations)
    except errors.CoordinatorNotAvailableError:
        # A new cluster has no coordinator until it is first asked for one, and would have refused us before saying so.
        return []
    # A broker reports no rights on a group that has never run.
    granted = frozenset(described.get("authorized_operations") or ())
    return rights.lacking(right, granted) if granted else []


def _topics(admin: KafkaAdminClient, settings: Settings) -> Iterator[tuple[bool, str]]:
    plans, found = layout.survey(admin, settings)
    flaws = list(layout.flaws(settings, plans, found))
    yield from ((False, flaw.message) for flaw in flaws)
    if missing := [plan for plan in plans if plan.name not in found]:
        topics.create(admin, settings, missing, dry=True)
        yield True, f"the daemon will create {', '.join(plan.name for plan in missing)}"
    elif not flaws:
        yield True, f"all four are in order, with {plans[0].partitions} partitions"


def _input(admin: KafkaAdminClient, settings: Settings) -> Iterator[tuple[bool, str]]:
    name, chosen = settings.topics.posts, settings.input.format
    if not (partitions := topics.partitions(admin, name)):
        remedy = topics.command(settings, "topics", "--create", "--topic", name)
        yield False, f"{name} does not exist. Correct topics.posts, or `streamer publish` a file, or run:\n{remedy}"
        return
    decode, records = decoder(settings.input), _sample(settings, partitions)
    events, complaints = 0, []
    for record in records:
        try:
            events += len(router.read(decode, record))
        except BadRecord as error:
            complaints.append(f"Partition {record.partition} offset {record.offset}: {error}")
    counted = f"{len(records) - len(complaints)} of the first {len(records)} records of {name} can be read as {chosen}"
    said = "\n".join(["", *complaints[:3]])
    if not records:
        yield True, f"{name} has no records yet, so input.format is untried"
    elif not events or len(complaints) * 2 > len(records):
        yield False, f"{counted}, giving {events} events. Is input.format right?{said}"
    else:
        yield True, counted + said


def _sample(settings: Settings, partitions: list[TopicPartition]) -> list[ConsumerRecord]:
    records: list[ConsumerRecord] = []
    with clients.consumer(settings.kafka, auto_offset_reset="earliest", fetch_max_wait_ms=100) as consumer:
        consumer.assign(partitions)
        ends, deadline = consumer.end_offsets(partitions), time.monotonic() + _SAMPLE_SECONDS
        while len(records) < _SAMPLE and time.monotonic() < deadline:
            for fetched in consumer.poll(timeout_ms=200, max_records=_SAMPLE - len(records)).values():
                records += fetched
            if all((consumer.position(partition, timeout_ms=1000) or 0) >= end for partition, end in ends.items()):
                break
    return records

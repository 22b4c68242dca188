"""The first stage: reads input records, and routes their events by thread."""

import time

from kafka.consumer.fetcher import ConsumerRecord

from streamer.errors import BadRecord
from streamer.ingest.records import Decoder
from streamer.kafka.batch import Batch, Outgoing
from streamer.kafka.dead_letters import bury
from streamer.kafka.inbox import CRASHES, Inbox
from streamer.kafka.layout import Layout
from streamer.kafka.routed import Routed, route
from streamer.observe.logs import trace

_STEP = 2000


def read(decode: Decoder, record: ConsumerRecord) -> list[Routed]:
    """Raises BadRecord and nothing else."""
    try:
        events = decode(record.value or b"", {name.lower(): value or b"" for name, value in record.headers})
    except (BadRecord, MemoryError):
        raise
    except Exception as error:
        raise BadRecord(f"Reading it raised {trace(error)}") from error
    return [Routed(event, sent(record), (record.topic, record.partition, record.offset)) for event in events]


def sent(record: ConsumerRecord) -> float:
    """In Unix seconds. A record may have no timestamp, or one from a clock that is fast."""
    now = time.time()
    return min(float(record.timestamp) / 1000, now) if (record.timestamp or 0) > 0 else now


class Router:
    def __init__(self, layout: Layout, decode: Decoder) -> None:
        self._layout, self._decode = layout, decode
        self._room = layout.routed.room

    def step(self, inbox: Inbox, batch: Batch, deadline: float) -> None:
        for _ in range(min(len(inbox.waiting), _STEP)):
            record = inbox.waiting[0]
            try:
                if inbox.deadly:
                    raise BadRecord(f"The daemon died {CRASHES} times while reading it.")
                with inbox.working([record]):
                    copies = self._copies(record)
                batch.records += copies
                batch.inputs.append("routed" if copies else "skipped")
            except BadRecord as error:
                origin = record.topic, record.partition, record.offset
                bury(batch, self._layout, "read", str(error), origin, record.key, record.value, record.headers)
                batch.inputs.append("dead_letter")
            inbox.done(1)
            if time.monotonic() > deadline:
                break
        batch.offsets[inbox.source] = inbox.offset

    def _copies(self, record: ConsumerRecord) -> list[Outgoing]:
        copies = [
            Outgoing(self._layout.routed.partitions[partition], None, value)
            for routed in read(self._decode, record)
            for partition, value in route(routed, self._layout.partitions, time.time())
        ]
        if any(copy.size > self._room for copy in copies):
            raise BadRecord(f"The event is over the limit of {self._room} bytes for {self._layout.routed.name}.")
        return copies

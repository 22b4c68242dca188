"""Runs one session after another, until it is told to stop or meets a failure that only an operator can mend."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack

from kafka.errors import InvalidSessionTimeoutError, KafkaError

from streamer.errors import ConfigError
from streamer.kafka import clients, group
from streamer.kafka.errors import Restart, Unreachable, denial, explain
from streamer.kafka.session import Parts, Session

_log = logging.getLogger(__name__)
_LONGEST_PAUSE = 5


def run(parts: Parts, stopping: Callable[[], bool]) -> None:
    """A broker that is away at the start is an error. One that goes away later is waited for."""
    kafka, health = parts.settings.kafka, parts.health
    connected, member_id, pause = False, "", 0.0
    while not stopping():
        began, session = time.monotonic(), None
        health.beat()
        try:
            with clients.admin(kafka) as admin, ExitStack() as stack:
                connected = True
                if member_id:
                    # A clash and a timeout fence the producer alike. Starting over would fence the other daemon.
                    group.refuse_clash(admin, kafka, member_id)
                session = Session(parts, admin, stack)
                while not stopping():
                    health.beat()
                    session.turn()
        except InvalidSessionTimeoutError as error:
            raise ConfigError("kafka.session_timeout_seconds is outside the range that the broker allows.") from error
        except (KafkaError, Restart, Unreachable) as error:
            if denial(error):
                raise explain(error) from error
            if not connected:
                raise
            if session:
                member_id = session.group.member.member_id if session.group.stable else ""
            _log.warning("Starting again from the last commit: %s", error)
            parts.metrics.reconnects.inc()
            health.report("reconnecting")
            pause = min(pause * 2 + 0.1, _LONGEST_PAUSE) if time.monotonic() - began < 30 else 0
            time.sleep(pause)
    health.report("stopping")

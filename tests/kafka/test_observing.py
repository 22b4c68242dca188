import json
import logging
import socket
from http.client import HTTPConnection

import pytest
from prometheus_client import CollectorRegistry

from streamer.config import daemon as sections
from streamer.errors import ConfigError
from streamer.observe.health import Health
from streamer.observe.logs import Formatter
from streamer.observe.metrics import Metrics
from streamer.observe.server import serving


def test_probes_follow_the_loop_and_two_daemons_keep_their_metrics_apart():
    now, registry = [0.0], CollectorRegistry()
    health = Health(stall_seconds=100, clock=lambda: now[0])
    Metrics(registry).reconnects.inc()
    Metrics(CollectorRegistry()).reconnects.inc(5)
    with serving(sections.Metrics(port=0), registry, health) as port:

        def get(path):
            connection = HTTPConnection("127.0.0.1", port)
            connection.request("GET", path)
            with connection.getresponse() as response:
                return response.status, response.read()

        def probes():
            return get("/healthz")[0], get("/readyz")[0]

        health.report("restoring")
        assert probes() == (200, 503)
        health.report("ready")
        assert probes() == (200, 200)
        now[0] = 60
        assert probes() == (503, 503)
        health.beat()
        assert probes() == (200, 200)
        assert b"streamer_reconnects_total 1.0" in get("/metrics")[1]
        assert get("/other")[0] == 404


def test_a_port_in_use_names_the_setting():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = sections.Metrics(port=taken.getsockname()[1])
        with pytest.raises(ConfigError, match=r"metrics\.port"), serving(settings, CollectorRegistry(), Health(10)):
            pass


@pytest.mark.parametrize("as_json", [True, False])
def test_a_logged_exception_shows_its_place_and_not_its_message(as_json):
    try:
        int("private words")
    except ValueError as error:
        record = logging.makeLogRecord({"msg": "failed \x1b[2J", "levelname": "ERROR", "exc_info": (0, error, 0)})
    line = Formatter(as_json).format(record)
    assert "ValueError at kafka/test_observing.py:" in (json.loads(line)["error"] if as_json else line)
    assert "private" not in line
    assert "\x1b" not in line

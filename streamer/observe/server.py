"""Serves /metrics, /healthz and /readyz."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import ThreadingHTTPServer
from threading import Thread

from prometheus_client import CollectorRegistry, MetricsHandler

from streamer.config.daemon import Metrics
from streamer.errors import ConfigError
from streamer.observe.health import Health

_log = logging.getLogger(__name__)


@contextmanager
def serving(settings: Metrics, collectors: CollectorRegistry, health: Health) -> Iterator[int]:
    """Yields the port, which the system picks if the setting is 0."""

    class Handler(MetricsHandler):
        registry = collectors
        timeout = 10

        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            if path == "/metrics":
                super().do_GET()
            elif path in ("/healthz", "/readyz"):
                well = health.alive if path == "/healthz" else health.ready
                self.send_response(HTTPStatus.OK if well else HTTPStatus.SERVICE_UNAVAILABLE)
                self.send_header("Content-Type", "text/plain")
                self.end_headers()
                self.wfile.write(f"{health.status if health.alive else 'stalled'}\n".encode())
            else:
                self.send_error(HTTPStatus.NOT_FOUND)

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in settings.address else socket.AF_INET

        def handle_error(self, request: object, client_address: object) -> None:
            _log.debug("A request for metrics or health was cut short", exc_info=True)

    try:
        server = Server((settings.address, settings.port), Handler)
    except OSError as error:
        raise ConfigError(
            f"Cannot serve metrics on {settings.address}:{settings.port}: {error.strerror}. See metrics.address and "
            "metrics.port. Two daemons on one host each need their own metrics.port, state.dir and kafka.instance_id."
        ) from error
    with server:
        Thread(target=server.serve_forever, name="metrics", daemon=True).start()
        _log.info("Serving /metrics, /healthz and /readyz on %s:%d", settings.address, server.server_port)
        try:
            yield server.server_port
        finally:
            server.shutdown()

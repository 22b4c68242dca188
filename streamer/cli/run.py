"""streamer run"""

import gc
import logging
import os
import signal
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing
from dataclasses import replace

from streamer.cli import options as shared
from streamer.errors import StreamerError

_log = logging.getLogger(__name__)


def arguments(parser: ArgumentParser) -> None:
    shared.add_config(parser)
    shared.add_pack(parser)
    parser.add_argument(
        "--log-format", choices=("auto", "json", "plain"), default="auto", help="auto: plain on a terminal, else JSON"
    )
    parser.add_argument("--log-level", choices=("debug", "info", "warning", "error"), default="info")


def run(options: Namespace) -> int:
    from streamer.observe import logs

    logs.configure(options.log_format, options.log_level)
    try:
        _serve(options)
    except (StreamerError, OSError) as error:
        _log.error("%s", error)
        return 2
    except Exception:
        _log.exception("The daemon has failed")
        return 1
    return 0


def _serve(options: Namespace) -> None:
    from streamer.observe.health import Health, Watchdog

    settings = shared.settings(options)
    watchdog = Watchdog(settings.kafka.stall_timeout_seconds)
    stops: list[int] = []

    def stop(number: int, _: object) -> None:
        stops.append(number)
        watchdog.hurry()

    # Before the slow imports, so that a stop during them is a clean one too.
    for number in signal.SIGTERM, signal.SIGINT:
        signal.signal(number, stop)

    from prometheus_client import CollectorRegistry, ProcessCollector

    from streamer import assembly
    from streamer.ingest.records import decoder
    from streamer.kafka import cache, daemon
    from streamer.kafka.session import Parts
    from streamer.observe.metrics import Metrics
    from streamer.observe.server import serving

    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    metrics = Metrics(registry)
    health = Health(settings.kafka.stall_timeout_seconds, os.environ.get("NOTIFY_SOCKET"), watchdog.feed)
    metrics.ready.set_function(lambda: health.ready)
    with closing(watchdog), ExitStack() as stack:
        folder = stack.enter_context(cache.locked(settings))
        stack.enter_context(serving(settings.metrics, registry, health))
        engine = assembly.engine(settings)
        engine = replace(engine, clock_step=min(engine.clock_step, settings.state.expiry_seconds / 20))
        metrics.model.info({"model": engine.scorer.model})
        _log.info("Running %s as %s of %s", engine.scorer.model, settings.kafka.instance_id, settings.kafka.group_id)
        # Spare the collector the imports and the models.
        gc.freeze()
        daemon.run(Parts(settings, engine, decoder(settings.input), folder, metrics, health), lambda: bool(stops))

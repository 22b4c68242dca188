"""The daemon's metrics. Every label has a small, fixed set of values."""

from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info

from streamer import __version__
from streamer.pipeline import Outcome
from streamer.signals import SignalType

_SECONDS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800)
_SCORES = tuple(tenth / 10 for tenth in range(1, 11))


class Metrics:
    """Records, events, signals and dead letters are counted once their transaction has committed."""

    def __init__(self, registry: CollectorRegistry) -> None:
        def counter(name: str, meaning: str, **label: tuple[str, ...]) -> Counter:
            metric = Counter(f"streamer_{name}", meaning, list(label), registry=registry)
            # A series that first appears at 1 shows no increase, and no alert would fire on it.
            for values in label.values():
                for value in values:
                    metric.labels(value)
            return metric

        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(f"streamer_{name}", meaning, labels, registry=registry)

        def histogram(name: str, meaning: str, buckets: tuple[float, ...], *labels: str) -> Histogram:
            return Histogram(f"streamer_{name}", meaning, labels, registry=registry, buckets=buckets)

        topics, types = ("posts", "routed"), get_args(SignalType)
        self.records = counter("records_total", "Input records.", outcome=("routed", "skipped", "dead_letter"))
        self.events = counter("events_total", "Routed events.", outcome=(*get_args(Outcome), "dead_letter"))
        self.signals = counter("signals_total", "Signals published, retractions aside.", type=types)
        self.retractions = counter("retractions_total", "Signals retracted.", type=types)
        self.dead_letters = counter("dead_letters_total", "Dead letters written.", stage=("read", "score"))
        self.transactions = counter("transactions_total", "Kafka transactions.", outcome=("committed", "failed"))
        self.reconnects = counter("reconnects_total", "Times that a failure made the daemon build its clients anew.")
        self.restores = counter("restores_total", "Partitions restored.", source=("cache", "changelog"))
        self.restored_records = counter("restored_records_total", "Changelog records read to restore partitions.")
        self.lost_offsets = counter("lost_offsets_total", "Offsets deleted before they were read.", topic=topics)
        self.stage_seconds = histogram("stage_seconds", "Time taken by one step of a stage.", _SECONDS, "stage")
        self.delay_seconds = histogram("delay_seconds", "From an input record's timestamp to its commit.", _SECONDS)
        self.scores = histogram("signal_score", "Scores of published signals.", _SCORES, "type")
        self.lag = gauge("lag_offsets", "Offsets yet to be handled in this daemon's partitions.", "topic")
        self.oldest_waiting = gauge("oldest_waiting_seconds", "Age of the oldest post that is fetched and waiting.")
        self.input_paused = gauge("input_paused", "1 while routing waits for scoring to catch up.")
        self.dead_letter_ratio = gauge("dead_letter_ratio", "Share of dead letters in the last 100 records or events.")
        self.partitions = gauge("partitions", "Scoring partitions that this daemon holds.", "state")
        self.state_bytes = gauge("state_bytes", "Size of the local cache.")
        self.ready = gauge("ready", "1 while /readyz succeeds.")
        self.model = Info("streamer_model", "The pack in use.", registry=registry)
        Info("streamer_build", "The release in use.", registry=registry).info({"version": __version__})

"""Tells the metrics and the log what a transaction has committed."""

import logging
import time
from collections import Counter, deque

from streamer.kafka.batch import Batch
from streamer.observe.metrics import Metrics

_log = logging.getLogger(__name__)
_RECENT = 100
_ENOUGH = 10
_NEARLY_ALL = 0.9
_LOGGED_A_MINUTE = 20


class Tally:
    def __init__(self, metrics: Metrics, input_format: str) -> None:
        self._metrics, self._format = metrics, input_format
        self._inputs: deque[bool] = deque(maxlen=_RECENT)
        self._events: deque[bool] = deque(maxlen=_RECENT)
        self._minute, self._logged, self._alarmed = 0.0, 0, False

    def count(self, batch: Batch) -> None:
        metrics, now = self._metrics, time.time()
        for counter, values in (
            (metrics.records, batch.inputs),
            (metrics.events, batch.events),
            (metrics.signals, [signal.type for signal in batch.signals if not signal.retracted]),
            (metrics.retractions, [signal.type for signal in batch.signals if signal.retracted]),
            (metrics.dead_letters, [letter.stage for letter in batch.dead_letters]),
        ):
            for value, count in Counter(values).items():
                counter.labels(value).inc(count)
        scores = {kind: metrics.scores.labels(kind) for kind in {signal.type for signal in batch.signals}}
        for signal in batch.signals:
            if signal.score is not None:
                scores[signal.type].observe(signal.score)
        for sent in batch.sent:
            metrics.delay_seconds.observe(max(now - sent, 0))
        self._dead_letters(batch, now)

    def _dead_letters(self, batch: Batch, now: float) -> None:
        self._inputs += (outcome == "dead_letter" for outcome in batch.inputs)
        self._events += (outcome == "dead_letter" for outcome in batch.events)
        unread, unscored = (sum(recent) / max(len(recent), _ENOUGH) for recent in (self._inputs, self._events))
        self._metrics.dead_letter_ratio.set(max(unread, unscored))
        if now // 60 != self._minute:
            self._minute, self._logged, self._alarmed = now // 60, 0, False
        for letter in batch.dead_letters[: _LOGGED_A_MINUTE - self._logged]:
            self._logged += 1
            _log.warning("Dead letter from %s: %s", letter.origin, letter.reason)
        if batch.dead_letters and max(unread, unscored) >= _NEARLY_ALL and not self._alarmed:
            self._alarmed = True
            advice = f"Is input.format ({self._format}) right?" if unread >= unscored else "Scoring is failing."
            _log.error("Nearly every record is going to the dead-letter topic. %s Run `streamer check`", advice)

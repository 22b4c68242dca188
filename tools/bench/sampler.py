"""`streamer`, with its processor time put down to modules. SIGUSR1 logs what has been spent since the last one."""

import json
import signal
import sys
import time
from collections import Counter
from types import FrameType

from streamer.cli.main import main

MARK = "sampled: "
OTHER_THREADS = "Kafka: the clients' network threads"
# Time goes to the innermost frame that any of these begins, and to the first of them that does.
PARTS = {
    "onnxruntime": "encoder: ONNX Runtime",
    "streamer.scoring.encoder": "encoder: tokenising and inputs",
    "streamer.scoring": "heads and their features",
    "streamer.text": "text: markup, language and sentences",
    "streamer.ingest": "reading events",
    "streamer.threads.store": "state: SQLite and records",
    "streamer.threads.ledger": "state: SQLite and records",
    "streamer.threads": "threads: context, signals and influence",
    "streamer.pipeline": "threads: context, signals and influence",
    "streamer.kafka.tally": "metrics",
    "prometheus_client": "metrics",
    "kafka": "Kafka: the client's records and calls",
    "streamer.kafka": "Kafka: the loop, routing and JSON",
}
_INTERVAL = 0.002


class Sampler:
    """A signal waits for a native call to end, so each sample counts for all of the time since the last."""

    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()
        self._thread, self._process = time.thread_time(), time.process_time()

    def sample(self, _: int, frame: FrameType | None) -> None:
        # What was spent since the timer last went off is for the next sample, or long calls would gain by it.
        late = _INTERVAL - signal.getitimer(signal.ITIMER_REAL)[0]
        before, self._thread = self._thread, max(time.thread_time() - late, self._thread)
        self._spent[part(frame)] += self._thread - before

    def report(self, *_: object) -> None:
        spent, self._spent = self._spent, Counter()
        before, self._process = self._process, time.process_time()
        spent[OTHER_THREADS] = self._process - before - spent.total()
        print(MARK + json.dumps(spent), file=sys.stderr, flush=True)


def part(frame: FrameType | None) -> str:
    while frame:
        module = frame.f_globals.get("__name__", "")
        if found := next((name for prefix, name in PARTS.items() if module.startswith(prefix)), None):
            return found
        frame = frame.f_back
    return "other"


if __name__ == "__main__":
    sampler = Sampler()
    signal.signal(signal.SIGALRM, sampler.sample)
    signal.signal(signal.SIGUSR1, sampler.report)
    signal.setitimer(signal.ITIMER_REAL, _INTERVAL, _INTERVAL)
    status = main()
    signal.setitimer(signal.ITIMER_REAL, 0)
    sys.exit(status)

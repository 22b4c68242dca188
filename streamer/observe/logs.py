"""JSON logs for a service, and plain ones for a terminal."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path


def configure(style: str = "auto", level: str = "info") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(as_json=style == "json" or (style == "auto" and not sys.stderr.isatty())))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    # Only our own level moves: at DEBUG the Kafka client logs the records that it sends.
    logging.getLogger("streamer").setLevel(level.upper())
    # This one logs a whole response, at ERROR, if it cannot decode it.
    logging.getLogger("kafka.protocol.parser").disabled = True


def trace(error: BaseException) -> str:
    """An exception's type and where it was raised. Its message is left out, as it may repeat a post."""
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    places = (f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in reversed(frames))
    return f"{type(error).__name__} at {' < '.join(places)}"


def printable(text: str) -> str:
    """Escape codes, as from a broker's message, stay text."""
    return "".join(char if char.isprintable() or char == "\n" else repr(char)[1:-1] for char in text)


class Formatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC)
        line = {
            "time": time.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info and record.exc_info[1]:
            line["error"] = trace(record.exc_info[1])
        if self._as_json:
            return json.dumps(line)
        text = f"{time.astimezone():%H:%M:%S} {line['level']:7} {line['message']} {line.get('error', '')}".rstrip()
        return printable(text)

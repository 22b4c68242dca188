"""Our own format."""

from streamer.config.input import Input
from streamer.ingest.payload import WrongFormat
from streamer.ingest.readers import Fields, Headers, Record


def read(record: Record, headers: Headers, settings: Input) -> Fields:
    if "thread_id" not in record or "post_id" not in record or not record.keys() & {"text", "action"}:
        record = {**{key.strip().lower(): value for key, value in record.items()}, **record}
        if "action" not in record or not record.keys() & {"thread_id", "post_id", "author"}:
            for field in ("thread_id", "post_id"):
                if field not in record:
                    raise WrongFormat(f"{field} is missing.")
    yield record if record.get("markup") else {**record, "markup": settings.markup}

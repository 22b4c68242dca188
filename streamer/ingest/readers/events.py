"""Our own format."""

from streamer.config.input import Input
from streamer.ingest.payload import WrongFormat
from streamer.ingest.readers import Fields, Headers, Record


def read(record: Record, headers: Headers, settings: Input) -> Fields:
    fields = {key.strip().lower(): value for key, value in record.items()} | record
    if str(fields.get("action")).strip().lower() != "forget":
        for field in ("thread_id", "post_id"):
            if field not in fields:
                raise WrongFormat(f"{field} is missing.")
    yield fields | {"markup": fields.get("markup") or settings.markup}

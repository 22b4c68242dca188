"""One module a format, named as the format is. Each has `read(record, headers, settings)`, which yields fields."""

from collections.abc import Iterator, Mapping
from typing import Any

Record = dict[str, Any]
Headers = Mapping[str, bytes]
Fields = Iterator[Mapping[str, object]]
"""Each is the fields of one event, as the native format has them."""


def header(headers: Headers, name: str) -> str:
    return (headers.get(name) or b"").decode(errors="replace").strip()

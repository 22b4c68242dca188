"""The input record, as every reader yields it."""

from datetime import datetime
from typing import Literal

import msgspec

Action = Literal["post", "delete", "forget"]
Markup = Literal["markdown", "plain"]

# With the cap on units in text/units.py, these keep every record that we write under Kafka's 1 MiB.
MAX_TEXT = 131_072
MAX_TITLE = 2_000
MAX_NAME = 512
MAX_URL = 4_096


class Event(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A post, a deletion or a request to forget an author. HTML and BBCode are Markdown by now; times are in UTC."""

    action: Action = "post"
    thread_id: str = ""
    post_id: str = ""
    parent_id: str | None = None
    author: str | None = None
    created_at: datetime | None = None
    edited_at: datetime | None = None
    title: str | None = None
    text: str = ""
    markup: Markup = "markdown"
    community: str | None = None
    url: str | None = None

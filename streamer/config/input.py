"""How input records are read."""

import io
from typing import Literal

from msgspec import field

from streamer.config.section import Name, Section

Format = Literal["events", "reddit", "discourse", "github", "stackexchange", "convokit", "table"]
DateOrder = Literal["day-first", "month-first"]


class Columns(Section, frozen=True):
    """For `table`: the column, or the dotted path, that holds each field where its name is not a usual one."""

    thread_id: Name | None = None
    post_id: Name | None = None
    parent_id: Name | None = None
    author: Name | None = None
    text: Name | None = None
    title: Name | None = None
    created_at: Name | None = None
    edited_at: Name | None = None
    community: Name | None = None
    url: Name | None = None
    markup: Name | None = None
    action: Name | None = None
    deleted: Name | None = None


class Input(Section, frozen=True):
    format: Format = "events"
    markup: Literal["markdown", "html", "bbcode", "plain"] = "markdown"
    encoding: Name = "utf-8"
    date_order: DateOrder | None = None
    include_private: bool = False
    columns: Columns = field(default_factory=Columns)

    def __post_init__(self) -> None:
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except LookupError:
            raise ValueError("encoding names no text encoding. Try utf-8, utf-16 or cp1252.") from None

"""What the sections of the settings share."""

from typing import Annotated

from msgspec import Meta, Struct

Name = Annotated[str, Meta(min_length=1)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A ValueError from `__post_init__` stops the start with its message."""

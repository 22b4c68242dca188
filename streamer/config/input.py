"""How input records are read."""

from streamer.config.section import Name, Section


class Input(Section):
    format: Name = "events"

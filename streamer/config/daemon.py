"""The settings that only the daemon and the broker's commands read."""

import socket
from typing import Annotated

from msgspec import Meta, field

from streamer.config.section import Name, Section


class Kafka(Section):
    bootstrap_servers: Name | tuple[Name, ...] = "127.0.0.1:9092"
    group_id: Name = "streamer"
    instance_id: Name = field(default_factory=socket.gethostname)


class Topics(Section):
    posts: Name = "forum.posts"
    signals: Name = "forum.signals"
    dead_letters: Name = "forum.dead-letters"
    partitions: Annotated[int, Meta(ge=1)] = 24


class State(Section):
    dir: Name = "state"


class Metrics(Section):
    port: Annotated[int, Meta(ge=0, le=65535)] = 9108

"""The settings that only the daemon and the broker's commands read."""

import re
import socket
from typing import Annotated, Literal

from msgspec import Meta, field

from streamer.config.section import Name, Section

_KAFKA_NAME = re.compile(r"[A-Za-z0-9._-]+")
_LONGEST_NAME = 230
_Span = Annotated[float, Meta(gt=0, le=100_000)]


class Kafka(Section, frozen=True):
    bootstrap_servers: Name | tuple[Name, ...] = "127.0.0.1:9092"
    group_id: Name = "streamer"
    instance_id: Name = field(default_factory=socket.gethostname)
    session_timeout_seconds: Annotated[float, Meta(ge=1, le=1800)] = 30
    stall_timeout_seconds: Annotated[float, Meta(ge=5, le=86_400)] = 120
    compression: Literal["none", "gzip", "snappy", "lz4", "zstd"] = "lz4"
    security_protocol: Literal["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"] = "PLAINTEXT"
    ssl_cafile: Name | None = None
    ssl_certfile: Name | None = None
    ssl_keyfile: Name | None = None
    ssl_password_file: Name | None = None
    sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] | None = None
    sasl_username: Name | None = None
    sasl_password: Name | None = None
    sasl_password_file: Name | None = None

    def __post_init__(self) -> None:
        _check_names(self, "kafka", "group_id", "instance_id")
        for server in self.servers or [""]:
            port = re.fullmatch(r"(?:[\w.-]+|\[[\w:.%]+\])(?::(\d+))?", server)
            if not port or int(port[1] or 0) > 65535:
                raise ValueError("kafka.bootstrap_servers must be host:port, or several with commas between")
        for name in self.__struct_fields__:
            layer = name.partition("_")[0].upper()
            if layer in ("SSL", "SASL") and getattr(self, name) and layer not in self.security_protocol:
                raise ValueError(f"kafka.{name} does nothing unless kafka.security_protocol is one with {layer}")
        if (self.ssl_keyfile or self.ssl_password_file) and not self.ssl_certfile:
            raise ValueError("a client key needs kafka.ssl_certfile too")
        one_password = bool(self.sasl_password) != bool(self.sasl_password_file)
        if "SASL" in self.security_protocol and not (self.sasl_mechanism and self.sasl_username and one_password):
            raise ValueError(
                "SASL needs kafka.sasl_mechanism, kafka.sasl_username, and one of kafka.sasl_password_file and "
                "kafka.sasl_password"
            )

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in self.__struct_fields__ if name != "sasl_password")
        return f"Kafka({', '.join(shown)})"

    @property
    def servers(self) -> list[str]:
        given = self.bootstrap_servers
        return [server.strip() for server in (given.split(",") if isinstance(given, str) else given)]


class Topics(Section, frozen=True):
    posts: Name = "forum.posts"
    signals: Name = "forum.signals"
    dead_letters: Name = "forum.dead-letters"
    partitions: Annotated[int, Meta(ge=1)] = 24
    replication_factor: Annotated[int, Meta(ge=1, le=32767)] | None = None
    dead_letter_days: _Span = 3
    max_routed_lag: Annotated[int, Meta(ge=100)] = 10_000

    def __post_init__(self) -> None:
        _check_names(self, "topics", "posts", "signals", "dead_letters")
        if len({self.posts, self.signals, self.dead_letters}) < 3:
            raise ValueError("topics.posts, topics.signals and topics.dead_letters must be three different topics")


class State(Section, frozen=True):
    dir: Name = "state"
    expire_after_days: _Span = 30
    erase_within_hours: _Span = 24

    @property
    def expiry_seconds(self) -> float:
        return self.expire_after_days * 86_400

    @property
    def erasure_seconds(self) -> float:
        return self.erase_within_hours * 3600


class Metrics(Section, frozen=True):
    port: Annotated[int, Meta(ge=0, le=65535)] = 9108
    address: Name = "127.0.0.1"


def _check_names(section: Section, prefix: str, *keys: str) -> None:
    for key in keys:
        name = getattr(section, key)
        if not _KAFKA_NAME.fullmatch(name) or name in (".", "..") or len(name) > _LONGEST_NAME:
            raise ValueError(
                f"{prefix}.{key} must be up to {_LONGEST_NAME} letters, digits, dots, dashes or underscores"
            )

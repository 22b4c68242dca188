"""The TLS and SASL options that every client gets."""

import ssl
from pathlib import Path
from typing import Any

from streamer.config.daemon import Kafka
from streamer.errors import ConfigError


def options(settings: Kafka) -> dict[str, Any]:
    """Files are read anew for each client, so a reconnection picks up rotated credentials."""
    chosen: dict[str, Any] = {"security_protocol": settings.security_protocol}
    if "SSL" in settings.security_protocol:
        chosen["ssl_context"] = _context(settings)
    if "SASL" in settings.security_protocol:
        chosen["sasl_mechanism"] = settings.sasl_mechanism
        chosen["sasl_plain_username"] = settings.sasl_username
        chosen["sasl_plain_password"] = settings.sasl_password or _secret(settings, "sasl_password_file")
    return chosen


def _context(settings: Kafka) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.ssl_cafile)
    except OSError as error:
        raise ConfigError(f"kafka.ssl_cafile must be a PEM file of certificates: {error.strerror}.") from error
    if settings.ssl_certfile:
        # With no password at all, OpenSSL would prompt for one.
        password = _secret(settings, "ssl_password_file") if settings.ssl_password_file else ""
        try:
            context.load_cert_chain(settings.ssl_certfile, settings.ssl_keyfile, password)
        except OSError as error:
            raise ConfigError(
                "kafka.ssl_certfile and kafka.ssl_keyfile must be a PEM certificate and its key, with "
                f"kafka.ssl_password_file if the key is encrypted: {error.strerror}."
            ) from error
    return context


def _secret(settings: Kafka, key: str) -> str:
    # The value is never shown: it may be the password itself, put under the wrong key.
    try:
        return Path(getattr(settings, key)).read_text("utf-8").rstrip("\r\n")
    except OSError as error:
        raise ConfigError(f"The file named by kafka.{key} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"The file named by kafka.{key} is not UTF-8 text.") from None

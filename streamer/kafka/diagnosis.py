"""Why a first connection failed, and what to do about it."""

import logging

from kafka.errors import SaslAuthenticationFailedError, UnsupportedSaslMechanismError

from streamer.config.daemon import Kafka
from streamer.kafka.errors import ClusterError, Unreachable

_HUNG_UP = ("socket disconnected", "reset by peer", "Broken pipe", "EOF")


class Causes(logging.Handler):
    """The client raises a bare timeout, and only logs the cause."""

    def __init__(self) -> None:
        super().__init__()
        self.errors: list[BaseException] = []

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith("Bootstrap connection"):
            self.errors += [argument for argument in record.args or () if isinstance(argument, BaseException)]


def diagnose(settings: Kafka, causes: list[BaseException]) -> ClusterError:
    servers = ",".join(settings.servers)
    if any(isinstance(cause, UnsupportedSaslMechanismError) for cause in causes):
        return ClusterError(f"{servers} does not offer {settings.sasl_mechanism}. Change kafka.sasl_mechanism.")
    if any(isinstance(cause, SaslAuthenticationFailedError) for cause in causes):
        return ClusterError(
            f"{servers} refused the user name or password. Check kafka.sasl_username, the password, and that the "
            f"user has credentials for {settings.sasl_mechanism}."
        )
    said = " ".join(map(str, causes))
    if "CERTIFICATE_VERIFY_FAILED" in said:
        return ClusterError(
            f"The certificate of {servers} is not trusted ({causes[-1]}). Point kafka.ssl_cafile at its authority, "
            "and use a host name that the certificate lists."
        )
    if "ALERT_BAD_CERTIFICATE" in said or "ALERT_CERTIFICATE" in said:
        return ClusterError(f"{servers} wants a client certificate that it trusts. See kafka.ssl_certfile.")
    if any(word in said for word in _HUNG_UP):
        # The client drops a broker's last words if the connection's end arrives with them.
        guesses = [f"its listener does not speak {settings.security_protocol} (kafka.security_protocol)"]
        if "SASL" in settings.security_protocol:
            guesses.insert(0, "it refused the user name or password")
        if "SSL" in settings.security_protocol:
            guesses.append("it wants a client certificate that it trusts (kafka.ssl_certfile)")
        return Unreachable(f"The server at {servers} hung up. Most likely {', or '.join(guesses)}.")
    return Unreachable(
        f"No Kafka broker answers at {servers} ({causes[-1]}). Check kafka.bootstrap_servers, and that its listener "
        f"speaks {settings.security_protocol} (kafka.security_protocol). `make kafka` starts a broker to try things on."
    )

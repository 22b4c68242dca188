"""Failures of the cluster, in words that say what to do."""

from collections.abc import Iterator
from contextlib import contextmanager

from kafka.errors import AuthorizationError, KafkaError

from streamer.errors import StreamerError


class ClusterError(StreamerError):
    """The cluster, a topic or a right is not as it must be."""


class Unreachable(ClusterError):
    """No broker answers. That may pass."""


class Restart(Exception):
    """The clients, or what they have told us, can no longer be trusted. A new session mends it."""


def denial(error: BaseException) -> AuthorizationError | None:
    """The refusal of a right behind this error. A producer that has failed wraps its first error in later ones."""
    return next((cause for cause in (error, *error.args) if isinstance(cause, AuthorizationError)), None)


def explain(error: KafkaError) -> ClusterError:
    if refusal := denial(error):
        return ClusterError(f"Kafka refused a right: {refusal}. `streamer check` prints the ACLs that are needed.")
    return ClusterError(f"Kafka failed: {error}. `streamer check` may find the cause.")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except KafkaError as error:
        raise explain(error) from error

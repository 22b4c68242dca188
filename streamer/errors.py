"""Failures that a user can mend. Each message says what was wrong, where, and what to do."""


class StreamerError(Exception):
    """Stops a command with its message and no traceback."""


class ConfigError(StreamerError):
    """A setting is unknown or has a bad value."""


class PackError(StreamerError):
    """A model pack is missing, damaged or of another format."""


class StateError(StreamerError):
    """Stored state cannot be used by this release."""


class BadRecord(StreamerError):
    """One input record cannot be read. The message never repeats a post's text or author: it is logged."""

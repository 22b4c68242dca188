"""The engine with no broker: events in, signals out, with the state in temporary files."""

from streamer.replay.lane import replay

__all__ = ["replay"]

"""Reads settings from defaults, then a YAML file, then the environment."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
import yaml

from streamer.config.settings import Settings
from streamer.errors import ConfigError


def load(path: Path | None, environment: Mapping[str, str], overrides: Mapping[str, object] | None = None) -> Settings:
    """With no path, ./config.yaml is read if it is there. `overrides` has dotted keys, and comes last."""
    if path is None and Path("config.yaml").is_file():
        path = Path("config.yaml")
    tree = (yaml.safe_load(path.read_bytes()) if path else None) or {}
    given = {name[9:].lower().replace("__", "."): value for name, value in environment.items() if name.startswith("STREAMER_") and "__" in name}
    for dotted, value in {**given, **(overrides or {})}.items():
        section, _, key = dotted.partition(".")
        tree.setdefault(section, {})[key] = value
    try:
        return msgspec.convert(tree, Settings, strict=False)
    except msgspec.ValidationError as error:
        raise ConfigError(f"{path}: {error}") from error

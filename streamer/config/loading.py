"""Reads settings from defaults, then a YAML file, then the environment."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import inspect

from streamer.config import schema, sources
from streamer.config.checking import checked
from streamer.config.settings import Settings
from streamer.config.sources import Given


def load(path: Path | None, environment: Mapping[str, str], overrides: Mapping[str, object] | None = None) -> Settings:
    """With no path, ./config.yaml is read if it is there. `overrides` has dotted keys, and comes last."""
    if path is None and Path("config.yaml").is_file():
        path = Path("config.yaml")
    tree = sources.from_file(path) if path else Given("settings", None)
    for keys, given in sources.from_environment(environment, set(schema.names(inspect.type_info(Settings)))):
        _put(tree, keys, given)
    for dotted, value in (overrides or {}).items():
        _put(tree, dotted.split("."), Given("the command line", str(value)))
    return checked(tree, Settings)


def _put(tree: Given, keys: list[str], given: Given) -> None:
    if isinstance(tree.value, str) and tree.value.lstrip().startswith("{"):
        tree.value = sources.from_yaml(tree.value, tree.origin).value
    if tree.value is None:
        tree.value = {}
    # Anything else in a section's place is left there, to be reported.
    if isinstance(tree.value, dict):
        key = next((written for written in tree.value if written.lower() == keys[0]), keys[0])
        if keys[1:]:
            _put(tree.value.setdefault(key, Given(given.origin, None)), keys[1:], given)
        else:
            tree.value[key] = given

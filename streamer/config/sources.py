"""The YAML file and the environment, each as a tree of values that remember where they were written."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from streamer.errors import ConfigError

_PREFIX = "STREAMER_"
_DEEPEST = 20
# Kubernetes sets STREAMER_METRICS_PORT to this for a Service named streamer-metrics.
_SERVICE_LINK = re.compile(r"(?:tcp|udp|sctp)://")


@dataclass
class Given:
    origin: str
    value: "dict[str, Given] | list[Given] | str | None"
    """A scalar stays as it was written: only the setting's type can say whether 0123 or `no` is a string."""
    bare: bool = True
    """It was not in quotes."""


def from_file(path: Path) -> Given:
    try:
        return from_yaml(path.read_bytes(), str(path), numbered=True)
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}.") from None


def from_yaml(source: bytes | str, origin: str, numbered: bool = False) -> Given:
    def where(mark: yaml.Mark | None) -> str:
        return f"{origin}:{mark.line + 1}" if numbered and mark else origin

    def given(node: yaml.Node, at: str, depth: int) -> Given:
        if depth > _DEEPEST or not node.tag.startswith("tag:yaml.org,2002:"):
            raise ConfigError(f"{at}: this value cannot be read. If it starts with ! or &, put it in quotes.")
        if isinstance(node, yaml.SequenceNode):
            return Given(at, [given(item, where(item.start_mark), depth + 1) for item in node.value])
        if isinstance(node, yaml.ScalarNode):
            return Given(at, None if node.tag.endswith(":null") else node.value, bare=not node.style)
        assert isinstance(node, yaml.MappingNode)
        seen = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise ConfigError(f"{where(key.start_mark)}: a value that starts with {{ or [ must be in quotes.")
            if key.value.lower() in seen:
                raise ConfigError(f"{where(key.start_mark)}: {shown(key.value)} is given twice. Keep one.")
            seen.add(key.value.lower())
        yaml.SafeLoader("").flatten_mapping(node)
        return Given(at, {key.value: given(value, where(key.start_mark), depth + 1) for key, value in node.value})

    try:
        root = yaml.compose(source, yaml.SafeLoader)
        return given(root, origin, 0) if root else Given(origin, None)
    except yaml.MarkedYAMLError as error:
        # PyYAML quotes the line and the offending token, and either may be a password.
        problem = re.sub(r""",? but (?:found|got) .*| ['"].*['"]""", "", error.problem or "")
        advice = "Indent with spaces, not tabs, and put a value with special characters in quotes."
        raise ConfigError(f"{where(error.problem_mark)}: not valid YAML: {problem}. {advice}") from None
    except yaml.YAMLError:
        raise ConfigError(f"{origin}: not UTF-8 text. Save it as UTF-8.") from None


def shown(key: str) -> str:
    """With no space after its colon, `password:abc` is all one key."""
    return re.split(r"[^\w.-]", key, maxsplit=1)[0]


def from_environment(environment: Mapping[str, str], known: Collection[str]) -> Iterator[tuple[list[str], Given]]:
    """`known` holds the dotted names. Other variables with our prefix and no `__` belong to someone else."""
    near_misses = {dotted.replace(".", "_"): dotted for dotted in known}
    for variable, text in sorted(environment.items()):
        if not variable.upper().startswith(_PREFIX):
            continue
        name = variable[len(_PREFIX) :].lower()
        if "__" in name or name in known:
            yield name.split("__"), Given(variable, text or None)
        elif name in near_misses and not _SERVICE_LINK.match(text):
            raise ConfigError(f"{variable} is not a setting. Did you mean {variable_for(near_misses[name])}?")


def variable_for(dotted: str) -> str:
    return _PREFIX + dotted.upper().replace(".", "__")

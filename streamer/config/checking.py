"""Turns given values into a Section, or says which one is wrong. A message never repeats a value: it may be secret."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, TypeVar

import msgspec
import yaml
from msgspec import inspect

from streamer.config import schema
from streamer.config.section import Section
from streamer.config.sources import Given, from_yaml, shown, variable_for
from streamer.errors import ConfigError

S = TypeVar("S", bound=Section)

_SECRET = re.compile(r"password|passphrase|secret|token|credential|jaas", re.IGNORECASE)
_PATH = re.compile(r"(.*?)(?: - at `\$\.?(.*)`)?", re.DOTALL)


def checked(given: Given, root: type[S]) -> S:
    kind = inspect.type_info(root)
    walk = _Walk(list(schema.names(kind)))
    try:
        return msgspec.convert(walk.plain(given, kind, ""), root, strict=False)
    except msgspec.ValidationError as error:
        raise walk.explained(error) from None


class _Walk:
    def __init__(self, known: list[str]) -> None:
        self._known = known
        self._seen: dict[str, tuple[Given, inspect.Type]] = {}

    def plain(self, given: Given, kind: inspect.Type, name: str) -> Any:
        """The value as dicts, lists and scalars, in the shape that its type asks for."""
        self._seen[name] = given, kind
        value = given.value
        section, mapping = schema.option(kind, inspect.StructType), schema.option(kind, inspect.DictType)
        sequence = schema.option(kind, inspect.CollectionType)
        if isinstance(value, str) and given.bare and (section or mapping or sequence):
            if value.lstrip().startswith(("[", "{")) and not re.match(r"\[[\da-f:]+\]:\d", value):
                return self.plain(from_yaml(value, given.origin), kind, name)
            if sequence and not schema.option(kind, inspect.StrType):
                value = [Given(given.origin, item.strip()) for item in value.split(",")]
        if value is None:
            return None if schema.option(kind, inspect.NoneType) else {} if section or mapping else sequence and []
        if isinstance(value, list):
            item_kind = sequence.item_type if sequence else inspect.AnyType()
            return [self.plain(item, item_kind, f"{name}[{number}]") for number, item in enumerate(value)]
        if isinstance(value, dict) and section:
            return self._section(value, section, f"{name}." if name else "")
        if isinstance(value, dict):
            item_kind = mapping.value_type if mapping else inspect.AnyType()
            return {key: self.plain(item, item_kind, f"{name}.{shown(key)}") for key, item in value.items()}
        return _scalar(value, given.bare and not _SECRET.search(name), kind)

    def explained(self, error: msgspec.ValidationError) -> ConfigError:
        found = _PATH.fullmatch(str(error))
        cause, name = (found[1], (found[2] or "").partition("[...]")[0]) if found else ("", "")
        given, kind = self._seen.get(name) or self._seen[""]
        if error.__cause__ is not None:
            for other, (secret, _) in self._seen.items():
                if _SECRET.search(other) and isinstance(secret.value, str):
                    cause = re.sub(rf"(?<!\w){re.escape(secret.value)}(?!\w)", "***", cause) if secret.value else cause
            return ConfigError(f"{given.origin}: {name + ': ' if name and name not in cause else ''}{cause}")
        if cause.startswith("Object missing"):
            return ConfigError(f"{given.origin}: {name}.{cause.split('`')[1]} is missing.")
        problem = "is empty, and must be" if given.value in (None, "") else "must be"
        hint = _did_you_mean(given.value, schema.choices(kind)) if isinstance(given.value, str) else ""
        return ConfigError(f"{given.origin}: {name or 'the file'} {problem} {schema.described(kind)}.{hint}")

    def _section(self, values: dict[str, Given], section: inspect.StructType, prefix: str) -> dict[str, Any]:
        kinds = {field.encode_name: field.type for field in section.fields}
        for key, given in values.items():
            if key.lower() not in kinds:
                raise self._unknown(given, prefix, shown(key), list(kinds))
        return {key.lower(): self.plain(one, kinds[key.lower()], prefix + key.lower()) for key, one in values.items()}

    def _unknown(self, given: Given, prefix: str, key: str, siblings: list[str]) -> ConfigError:
        if prefix + key.lower() in self._known:
            return ConfigError(f"{given.origin}: write {prefix}{key} as `key: value`, indented under its section.")
        close = [prefix + name for name in get_close_matches(key.lower(), siblings, 1)]
        close += [name for name in self._known if name.rpartition(".")[2] == key.lower()]
        if not close:
            listed = f"Here there are: {', '.join(siblings)}."
            return ConfigError(f"{given.origin}: {prefix}{key} is not a setting. {listed}")
        meant = close[0]
        if given.origin.upper().startswith(variable_for(prefix + key)):
            rest = given.origin[len(variable_for(prefix + key)) :]
            meant += f" ({variable_for(meant)}{rest})"
        return ConfigError(f"{given.origin}: {prefix}{key} is not a setting. Did you mean {meant}?")


def _scalar(text: str, bare: bool, kind: inspect.Type) -> object:
    if chosen := [choice for choice in schema.choices(kind) if choice.lower() == text.strip().lower()]:
        return chosen[0]
    takes = (inspect.BoolType, inspect.IntType, inspect.FloatType, inspect.AnyType)
    typed = any(isinstance(each, takes) for each in schema.options(kind))
    takes_text = any(isinstance(each, inspect.StrType | inspect.AnyType) for each in schema.options(kind))
    if typed and (bare or not takes_text) and re.fullmatch(r"[\w.+-]+", text.strip()):
        # YAML 1.1 reads a leading zero as octal.
        digits = re.sub(r"^0+(?=\d)", "", text.strip())
        if re.fullmatch(r"[A-Za-z]+|[+-]?\d[\d_]{0,30}(\.\d*)?", digits):
            value = yaml.safe_load(digits)
            return value if isinstance(value, bool | int | float) else text
    return text


def _did_you_mean(word: str, choices: Iterable[str]) -> str:
    by_lower = {choice.lower(): choice for choice in choices}
    return "".join(f" Did you mean {by_lower[close]}?" for close in get_close_matches(word.lower(), by_lower, 1))

"""What the Section classes say about the settings: their names, and in words what each takes."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import inspect

T = TypeVar("T", bound=inspect.Type)


def options(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return options(kind.type)
    return (
        [each for member in kind.types for each in options(member)] if isinstance(kind, inspect.UnionType) else [kind]
    )


def option(kind: inspect.Type, wanted: type[T]) -> T | None:
    return next((each for each in options(kind) if isinstance(each, wanted)), None)


def names(kind: inspect.Type, prefix: str = "") -> Iterator[str]:
    """The dotted name of every section and setting."""
    section = option(kind, inspect.StructType)
    for field in section.fields if section else ():
        yield prefix + field.encode_name
        yield from names(field.type, f"{prefix}{field.encode_name}.")


def choices(kind: inspect.Type) -> list[str]:
    return [str(value) for each in options(kind) if isinstance(each, inspect.LiteralType) for value in each.values]


def described(kind: inspect.Type) -> str:
    return " or ".join(_described(each) for each in options(kind) if not isinstance(each, inspect.NoneType))


def _described(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        bounds = {"at least": kind.ge, "above": kind.gt, "at most": kind.le, "below": kind.lt}
        within = " and ".join(f"{word} {bound}" for word, bound in bounds.items() if bound is not None)
        return ("a whole number" if isinstance(kind, inspect.IntType) else "a number") + (within and f", {within}")
    if isinstance(kind, inspect.StrType):
        length = f" of at most {kind.max_length} characters" if kind.max_length else ""
        return f"text{length}" + (f" that matches {kind.pattern}" if kind.pattern else "")
    if isinstance(kind, inspect.LiteralType):
        return f"one of {', '.join(choices(kind))}"
    if isinstance(kind, inspect.BoolType):
        return "true or false"
    if isinstance(kind, inspect.CollectionType):
        return "a list" + (" that is not empty" if kind.min_length else "")
    if isinstance(kind, inspect.StructType):
        return f"a section of `key: value` lines ({', '.join(field.encode_name for field in kind.fields)})"
    if isinstance(kind, inspect.DictType):
        return "a section of `key: value` lines"
    return "a valid " + type(kind).__name__.removesuffix("Type").lower()

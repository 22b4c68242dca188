"""One record's JSON, within the limits on size and nesting."""

import json
from typing import Any

from streamer.errors import BadRecord

MAX_RECORD = 16 * 2**20
MAX_NESTING = 256


class WrongFormat(BadRecord):
    """The record is nothing that this format's feeds send."""


def too_large() -> BadRecord:
    return BadRecord(f"the record is larger than the limit of {MAX_RECORD // 2**20} MiB.")


def undecodable() -> BadRecord:
    return WrongFormat("not text in the expected encoding. Save it as UTF-8, or set input.encoding (cp1252, utf-16).")


def parse(text: str) -> Any:
    if len(text) > MAX_RECORD:
        raise too_large()
    try:
        # pandas writes NaN for an empty cell.
        value = json.loads(text, strict=False, parse_constant=lambda _: None)
        too_deep = text.count("{") + text.count("[") > MAX_NESTING and _is_too_deep(value)
    except RecursionError:
        too_deep = True
    except json.JSONDecodeError as error:
        where = f"line {error.lineno} of the record" if "\n" in text.strip() else f"character {error.pos + 1}"
        raise WrongFormat(f"not valid JSON: {error.msg.removesuffix(' at')} at {where}.") from None
    except ValueError:
        raise BadRecord("the record holds a number with thousands of digits.") from None
    if too_deep:
        raise BadRecord(f"the record is nested deeper than the limit of {MAX_NESTING} levels.")
    return value


def _is_too_deep(value: object) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        inner = (each for outer in level for each in (outer.values() if isinstance(outer, dict) else outer))
        if not (level := [each for each in inner if isinstance(each, dict | list)]):
            return False
    return True

"""A time, as feeds and people write it, to UTC."""

import re
from datetime import UTC, datetime, timedelta

from dateutil import parser

from streamer.config.input import DateOrder
from streamer.errors import BadRecord

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# As seconds this is the year 5138, and as milliseconds 1973, so the size of a number tells its unit.
_TOO_MANY_SECONDS = 10**11
_LONGEST = 64
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_YEAR_FIRST = re.compile(r"\d{4}\D")
# A misplaced column may hold a post or a name, and the message is logged.
_SAFE_TO_SHOW = re.compile(r"[\d\s/.:,+TZE-]+(?:[AP]M)?", re.IGNORECASE)


def moment(name: str, value: object, order: DateOrder | None) -> datetime | None:
    """A time with no zone is in UTC."""
    if isinstance(value, str):
        value = value.strip()
    if value is None or value == "":
        return None
    try:
        if isinstance(value, str) and len(value) <= _LONGEST:
            number = _NUMBER.fullmatch(value)
            return _unix(float(value) if number[1] else int(value)) if number else _written(name, value, order)
        if isinstance(value, int | float) and not isinstance(value, bool):
            return _unix(value)
    except (ValueError, ArithmeticError):
        pass
    raise BadRecord(f"{_named(name, value)} is not a time. Write it as 2026-03-04T09:30:00Z, or in Unix seconds.")


def _named(name: str, value: object) -> str:
    shown = isinstance(value, str) and len(value) <= _LONGEST and _SAFE_TO_SHOW.fullmatch(value)
    return f'{name} "{" ".join(str(value).split())}"' if shown else name


def _unix(number: float) -> datetime:
    for per_second in (1, 10**3, 10**6, 10**9):
        if abs(number) < _TOO_MANY_SECONDS * per_second:
            seconds, rest = divmod(number, per_second)
            return _EPOCH + timedelta(seconds=seconds, microseconds=rest * 10**6 / per_second)
    raise OverflowError


def _written(name: str, text: str, order: DateOrder | None) -> datetime:
    try:
        time = datetime.fromisoformat(text.upper())
    except ValueError:
        time = _spelled_otherwise(name, text, order)
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def _spelled_otherwise(name: str, text: str, order: DateOrder | None) -> datetime:
    def zone(abbreviation: str | None, offset: int | None) -> int | None:
        if abbreviation and offset is None:
            raise BadRecord(f"{name} gives its time zone as letters, which several zones share. Write it as -05:00.")
        return offset

    # dateutil reads GMT+2 as POSIX does, two hours behind; people and JavaScript mean ahead.
    plain = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", " ", text)

    def read(day_first: bool, default: datetime) -> datetime:
        return parser.parse(plain, default=default, dayfirst=day_first, tzinfos=zone)

    year_first = bool(_YEAR_FIRST.match(text))
    day_first = order == "day-first" and not year_first
    time = read(day_first, datetime(2000, 1, 1))
    if time != read(day_first, datetime(2004, 3, 3)):
        raise ValueError("a part of the date is missing")
    if order is None and not year_first and time != (other := read(True, datetime(2000, 1, 1))):
        raise BadRecord(
            f"{_named(name, text)} could be {time:%B} or {other:%B}. "
            f"Write it as {time:%Y-%m-%d} or {other:%Y-%m-%d}, or set input.date_order to day-first or month-first."
        )
    return time

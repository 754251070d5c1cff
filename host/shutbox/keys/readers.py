"""Reading the values that people type.

Each reader takes every usual spelling, or raises ValueError with the next step.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from datetime import time
from difflib import get_close_matches
from typing import Any, NamedTuple

from shutbox.game.rules import FLAP_NUMBERS

Reader = Callable[[Any], Any]


class Hours(NamedTuple):
    """They may run past midnight."""

    since: time
    until: time

    def include(self, now: time) -> bool:
        since, until = self
        return since <= now < until if since < until else not until <= now < since

    def __str__(self) -> str:
        return f"{self.since:%H:%M}-{self.until:%H:%M}"


def shown(value: object) -> str:
    """Safe for a terminal, and short. What may hold a password is left out."""
    text = re.sub(r"\{.*\}", "{…}", repr(value))
    text = re.sub(r":.*@", ":…@", text)
    return text if len(text) <= 60 else text[:59] + "…"


def plain(text: str, joiner: str) -> str:
    return re.sub(r"[\s_-]+", joiner, unicodedata.normalize("NFKC", text).strip().lower())


def nearest(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word, known, 1, 0.55)
    return f'did you mean "{close[0]}"?' if close else f"choose from {', '.join(known)}"


def choice(known: Collection[str]) -> Reader:
    def read(value: Any) -> str:
        word = plain(str(value), "-")
        if word not in known:
            raise ValueError(f"{shown(value)} is unknown; {nearest(word, known)}")
        return word

    return read


def number(allowed: range) -> Reader:
    def read(value: Any) -> int:
        # One or two zeros only: to many readers, 1.000 is a thousand.
        digits = re.fullmatch(r"\s*([+-]?[0-9]{1,20})(\.00?)?\s*", str(value))
        if not digits or int(digits[1]) not in allowed:
            span = f"from {allowed[0]} to {allowed[-1]}"
            raise ValueError(f"{shown(value)} will not do; give a whole number {span}")
        return int(digits[1])

    return read


def boolean(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError(f"{shown(value)} will not do; give true or false")
    return word in ("true", "yes", "on", "1")


def text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip() or not value.strip().isprintable():
        raise ValueError(f"{shown(value)} will not do; give text between quotes")
    return value.strip()


def or_empty(reader: Reader) -> Reader:
    return lambda value: "" if value == "" else reader(value)


def or_off(value: object) -> str:
    """Shows what `or_none` has read."""
    return str(value or "off")


def several(reader: Reader) -> Reader:
    """A list; also a lone value, or values between commas in one string."""

    def read(value: Any) -> tuple[Any, ...]:
        if isinstance(value, str):
            value = [item for item in value.split(",") if item.strip()]
        return tuple(map(reader, value if isinstance(value, list) else [value]))

    return read


def numbers(allowed: range) -> Reader:
    """As `several`, and also between spaces or plus signs."""

    def read(value: Any) -> Any:
        if not isinstance(value, str):
            return several(number(allowed))(value)
        try:
            return several(number(allowed))(re.sub(r"[\s+]+", ",", value))
        except ValueError as error:
            raise ValueError(f"{error}, with commas between several") from error

    return read


def or_none(reader: Reader) -> Reader:
    def read(value: Any) -> Any:
        return None if str(value).strip().lower() in ("none", "off", "false") else reader(value)

    return read


def time_of_day(value: Any) -> time:
    pattern = r"([0-9]{1,2})\s*(?:[:.h]\s*([0-5][0-9])?(?::00)?)?\s*(am|pm)?"
    parts = re.fullmatch(pattern, str(value).strip().lower())
    if not parts or isinstance(value, float) or int(parts[1]) > (12 if parts[3] else 24):
        raise ValueError(f'{shown(value)} will not do; give a time of day, as "23:30"')
    hour = int(parts[1]) % (12 if parts[3] else 24) + 12 * (parts[3] == "pm")
    return time(hour, int(parts[2] or 0))


def hours(value: Any) -> Hours:
    ends = value if isinstance(value, list) else re.split(r"-|\bto\b", str(value))
    if len(ends) != 2 or time_of_day(ends[0]) == time_of_day(ends[1]):
        raise ValueError(f'{shown(value)} will not do; give two times, as "23:00-08:00", or "off"')
    return Hours(*map(time_of_day, ends))


def read_table(
    table: Mapping[str, Any],
    readers: Mapping[str, Reader],
    complain: Callable[[str, str], None],
    elsewhere: Mapping[str, str] = {},
) -> dict[str, Any]:
    """The keys that read well. `elsewhere` says where keys of other tables belong."""
    values, seen = {}, set()
    for typed, value in table.items():
        key = plain(typed, "_")
        if key in seen:
            complain(key, "is given twice; keep one")
        elif key in readers:
            try:
                values[key] = readers[key](value)
            except ValueError as error:
                complain(key, str(error))
        elif key in elsewhere:
            complain(key, f"belongs {elsewhere[key]}")
        else:
            complain(shown(typed).strip("'"), f"is no setting; {nearest(key, readers)}")
        seen.add(key)
    return values


LONGEST_SECRET = 500


def secret(value: Any) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_SECRET or "\0" in value:
        raise ValueError(f"will not do; give up to {LONGEST_SECRET} characters between quotes")
    return value


def flap_set(value: Any) -> frozenset[int]:
    flaps = numbers(FLAP_NUMBERS)(value)
    if twice := {flap for flap in flaps if flaps.count(flap) > 1}:
        raise ValueError(f"lists flap {min(twice)} twice; keep one")
    return frozenset(flaps)


def table_of_keys(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{shown(value)} will not do; this is a table, headed in [brackets]")
    return value

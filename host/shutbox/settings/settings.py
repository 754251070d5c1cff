"""The settings as they take effect, and the keys that belong to no other part."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, TypeVar

from shutbox.game import Rules
from shutbox.keys import Control, Key, Label, keys_of, setting
from shutbox.keys.addresses import Address, address, host_name
from shutbox.keys.readers import (
    Hours,
    boolean,
    choice,
    hours,
    or_none,
    or_off,
    several,
    time_of_day,
)
from shutbox.settings.reading import Section
from shutbox.table.venue import Venue
from shutbox.wiring import Wiring
from shutbox.words import names
from shutbox.words.language import LANGUAGES

DEFAULT_HTTP = Address("127.0.0.1", 8099)
DAWN = timedelta(hours=6)

S = TypeVar("S", bound=Section)


def _language(value: Any) -> Any:
    return choice(LANGUAGES)(str(value).replace("_", "-").partition("-")[0])  # fr_CA is French


def _after_midnight(value: Any) -> timedelta:
    return datetime.combine(datetime.min, time_of_day(value)) - datetime.min


@dataclass(frozen=True)
class Settings:
    venue: Venue
    wiring: Wiring
    warnings: tuple[str, ...] = ()
    as_written: Mapping[str, Rules] = field(default_factory=dict)  # before `broken` and `stakes`
    sections: tuple[Section, ...] = ()  # the components' own
    language: str = setting(
        "en",
        _language,
        'or "en". Without it, the system\'s language.',
        example='"fr"',
        owner=Control(
            Label("Language"),
            choices=lambda: {code: names.language_name(code) for code in LANGUAGES},
        ),
    )
    sound: bool = setting(True, boolean, "false keeps the box silent", owner=Control())
    quiet_hours: Hours | None = setting(
        None,
        or_none(hours),
        'or such as "23:00-08:00"',
        show=or_off,
        owner=Control(refusal=Label("Quiet hours must begin and end at different times.")),
    )
    night_ends: timedelta = setting(
        DAWN,
        _after_midnight,
        "games before this time count for the night before",
        show=lambda dawn: f"{datetime.min + dawn:%H:%M}",
        owner=Control(
            Label("A night ends at"),
            Label("Games before that time count for the night before."),
            input={"type": "time", "required": True},
        ),
    )
    http: Address | None = setting(
        DEFAULT_HTTP,
        or_none(address),
        '"0.0.0.0:8099" lets phones and the television in; or "off"',
        show=or_off,
        needs_restart=True,
    )
    hosts: tuple[str, ...] = setting(
        (),
        several(host_name),
        'names of your own for the pages, such as "box.example.org"',
        needs_restart=True,
    )

    def of(self, kind: type[S]) -> S:
        return next((each for each in self.sections if isinstance(each, kind)), kind())

    def declared(self) -> Iterator[tuple[Key, Any]]:
        """Each key with its value, but for those that make the games."""
        for holder in self.venue.table, self.venue, self, self.wiring, *self.sections:
            yield from ((key, getattr(holder, name)) for name, key in keys_of(holder).items())

"""Every key of the settings file, and how it is read."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

from shutbox.game import PRESETS
from shutbox.game.pieces import MOST_PLAYERS
from shutbox.game.rules import CHOICES, FEWER_DICE_RULES, FLAP_NUMBERS, RANGES
from shutbox.keys.readers import (
    Reader,
    address,
    boolean,
    choice,
    host_name,
    hours,
    number,
    numbers,
    or_none,
    read_table,
    several,
    shown,
    text,
    time_of_day,
)
from shutbox.odds.opponent import OPPONENTS
from shutbox.settings.outside import MQTT, WEBHOOK, webhook_tables
from shutbox.table.names import as_name
from shutbox.wiring import DISPLAYS, DRIVERS, KINDS, PROFILES, Chain
from shutbox.words.language import LANGUAGES

LONGEST_TITLE = 40
MOST_CUSTOM_GAMES = 50
GAME_KEY = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")

_pin = number(range(30))
_flap = number(FLAP_NUMBERS)


def flap_set(value: Any) -> frozenset[int]:
    flaps = numbers(FLAP_NUMBERS)(value)
    if twice := {flap for flap in flaps if flaps.count(flap) > 1}:
        raise ValueError(f"lists flap {min(twice)} twice; keep one")
    return frozenset(flaps)


def _flaps(value: Any) -> Any:
    return flap_set(value) if isinstance(value, list) or "," in str(value) else _flap(value)


def _leds(value: Any) -> Any:
    if not isinstance(value, dict):
        return several(_pin)(value)
    problems: list[str] = []
    readers = dict.fromkeys(Chain._fields, _pin)
    pins = read_table(value, readers, lambda key, why: problems.append(f"{key} {why}"))
    if not problems and not pins.keys() >= {"data", "clock", "latch"}:
        problems.append("a 74HC595 chain needs data, clock and latch")
    if problems:
        raise ValueError("; ".join(problems))
    return Chain(**pins)


def _table(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{shown(value)} will not do; this is a table, headed in [brackets]")
    return value


def _port(value: Any) -> str:
    return "auto" if text(value).lower() == "auto" else text(value)


def _rotation(value: Any) -> int:
    degrees = str(value).strip().removesuffix("°").removesuffix(".0")
    if degrees not in ("0", "180"):
        raise ValueError(f"{shown(value)} will not do; give 0, or 180 for a screen upside down")
    return int(degrees)


def _title(value: Any) -> str:
    """As a player's name is kept, so emoji and every script will do."""
    is_text = isinstance(value, str) and all(unicodedata.category(each) != "Cc" for each in value)
    if len(title := as_name(value) if is_text and as_name(value) else text(value)) > LONGEST_TITLE:
        raise ValueError(f"has {len(title)} characters; shorten it to {LONGEST_TITLE}")
    return title


def _language(value: Any) -> Any:
    return choice(LANGUAGES)(str(value).replace("_", "-").partition("-")[0])  # fr_CA is French


TOP: dict[str, Reader] = {
    "name": lambda value: "" if value == "" else _title(value),
    "language": _language,
    "sound": boolean,
    "quiet_hours": or_none(hours),
    "night_ends": time_of_day,
    "http": or_none(address),
    "hosts": several(host_name),
    "hotspot": boolean,
    "game": _table,
    "games": _table,
    "board": _table,
    "mqtt": _table,
    "webhooks": webhook_tables,
}

RULES: dict[str, Reader] = {
    "flaps": _flaps,
    **{key: number(allowed) for key, allowed in RANGES.items()},
    **{key: choice(names) for key, names in CHOICES.items()},
    "fewer_dice": several(choice(FEWER_DICE_RULES)),
    "force_fewer": boolean,
    "shut_wins": boolean,
}

CUSTOM_GAME: dict[str, Reader] = {"title": _title, "rules": choice(PRESETS), **RULES}


def naming(games: Collection[str]) -> dict[str, Reader]:
    """The keys of [game] that name a game."""
    return {"rules": choice(games), "menu": several(choice(games))}


GAME: dict[str, Reader] = {
    **naming(PRESETS),
    "players": number(range(1, MOST_PLAYERS + 1)),
    "hints": boolean,
    "offer_hints": boolean,
    "stakes": boolean,
    "opponent": choice(OPPONENTS),
    "real_dice": boolean,
    "regulars": boolean,
    "queue": boolean,
    **RULES,
}

PINS: dict[str, Reader] = {
    "switches": several(_pin),
    "leds": _leds,
    "roll": _pin,
    "roll_led": or_none(_pin),
    "buzzer": or_none(_pin),
    "sda": _pin,
    "scl": _pin,
}

BOARD: dict[str, Reader] = {
    "profile": choice(PROFILES),
    "kind": choice(KINDS),
    "port": _port,
    **PINS,
    "chip": number(range(1024)),
    "driver": choice(DRIVERS),
    "invert": flap_set,
    "broken": flap_set,
    "display": choice(DISPLAYS),
    "rotate": _rotation,
    "debounce_ms": number(range(1001)),
    "tumble_ms": number(range(10_001)),
}

PLACES = {
    "title": "under a house game, such as [games.red-lion]",
    **dict.fromkeys(TOP, "at the top of the file, above any [table]"),
    **dict.fromkeys(GAME, "under [game]"),
    **dict.fromkeys(BOARD, "under [board]"),
    **dict.fromkeys(MQTT, "under [mqtt]"),
    **dict.fromkeys(WEBHOOK, "under [[webhooks]]"),
}

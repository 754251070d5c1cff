"""Settings as they take effect, in the file's own shape."""

from dataclasses import fields
from datetime import datetime
from typing import Any

from shutbox.game import Rules
from shutbox.game.pieces import flaps_up_to
from shutbox.settings import keys
from shutbox.settings.load import Settings
from shutbox.settings.redacting import without_login
from shutbox.wiring import Chain


def effective(settings: Settings) -> dict[str, Any]:
    venue, wiring = settings.venue, settings.wiring
    games = venue.games_for(wiring.size)
    custom_games = {
        name: {"title": title, **rules_as_keys(venue.games[name])}
        for name, title in venue.titles.items()
        if name in venue.games
    }
    board = {key: _plain(getattr(wiring, key)) for key in keys.BOARD}
    if wiring.kind == "gpio":
        board |= {"sda": None, "scl": None}
    else:
        board["driver"] = None
    if wiring.profile:  # leaving the key out would bring the profile's pin back
        board |= {key: "none" for key in ("roll_led", "buzzer") if board[key] is None}
    mqtt = {key: str(value) for key, value in vars(settings.mqtt).items() if value}
    mqtt.pop("password", None)  # this is printed, and shown on a page
    webhooks = [hook._replace(url=without_login(hook.url))._asdict() for hook in settings.webhooks]
    return {
        "name": venue.name,
        "language": settings.language,
        "sound": settings.sound,
        "quiet_hours": str(settings.quiet_hours or "off"),
        "night_ends": f"{datetime.min + settings.night_ends:%H:%M}",
        "http": str(settings.http or "off"),
        "hosts": list(settings.hosts),
        "hotspot": settings.hotspot,
        "game": {
            "rules": venue.table.preset,
            "players": venue.table.people,
            "menu": [name for name in venue.menu if name in games],
            "hints": venue.table.hints,
            "offer_hints": venue.offers_hints,
            "stakes": venue.stakes,
            "opponent": venue.table.opponent,
            "real_dice": venue.table.real_dice,
            "regulars": venue.regulars,
            "queue": venue.queue,
            **rules_as_keys(venue.table.rules),
        },
        **({"games": custom_games} if custom_games else {}),
        "board": {key: value for key, value in board.items() if value is not None},
        **({"mqtt": mqtt} if mqtt else {}),
        **({"webhooks": webhooks} if webhooks else {}),
    }


def rules_as_keys(rules: Rules) -> dict[str, Any]:
    table = {field.name: _plain(getattr(rules, field.name)) for field in fields(rules)}
    if rules.flaps == flaps_up_to(len(rules.flaps)):
        table["flaps"] = len(rules.flaps)
    return table


def as_toml(settings: dict[str, Any]) -> str:
    import tomlkit  # here, as playing writes no settings

    def table_of(keys: dict[str, Any]) -> dict[str, Any]:
        """Pins in braces, on one line, so that a pasted [board] stays one table."""
        table = dict(keys)
        for key, value in keys.items():
            if isinstance(value, dict):
                table[key] = tomlkit.inline_table()
                table[key].update(value)
        return table

    tables = {
        key: table_of(value)
        for key, value in settings.items()
        if isinstance(value, dict) and key != "games"
    }
    return tomlkit.dumps(settings | tables).rstrip()


def _plain(value: object) -> Any:
    if isinstance(value, Chain):
        return {name: pin for name, pin in value._asdict().items() if pin is not None}
    if isinstance(value, frozenset):
        return sorted(value)
    return list(value) if isinstance(value, tuple) else value

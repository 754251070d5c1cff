"""The keys that make the games: those of the rules under [game], and the owner's custom games."""

import contextlib
import re
from collections.abc import Collection, Iterator
from dataclasses import fields, replace
from typing import Any

from shutbox.game import PRESETS, InvalidRules, Rules
from shutbox.game.pieces import Flaps, flaps_up_to
from shutbox.game.rules import CHOICES, FEWER_DICE_RULES, FLAP_NUMBERS, RANGES
from shutbox.keys import Control, Key, Label, as_written
from shutbox.keys.readers import (
    Reader,
    boolean,
    choice,
    flap_set,
    number,
    plain,
    several,
    shown,
    table_of_keys,
)
from shutbox.settings.reading import Reading, Remark
from shutbox.table.names import as_title

MOST_CUSTOM_GAMES = 50
GAME_KEY = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")


def _flaps(value: Any) -> Any:
    is_a_list = isinstance(value, list) or "," in str(value)
    return flap_set(value) if is_a_list else number(FLAP_NUMBERS)(value)


def naming(games: Collection[str]) -> dict[str, Reader]:
    """The keys of [game] that name a game."""
    return {"rules": choice(games), "menu": several(choice(games))}


RULES: dict[str, Reader] = {
    "flaps": _flaps,
    **{key: number(allowed) for key, allowed in RANGES.items()},
    **{key: choice(names) for key, names in CHOICES.items()},
    "fewer_dice": several(choice(FEWER_DICE_RULES)),
    "force_fewer": boolean,
    "shut_wins": boolean,
}
CUSTOM_GAME: dict[str, Reader] = {"title": as_title, "rules": choice(PRESETS), **RULES}
_ABOUT = {
    "rules": "a preset from the rules page, whose keys may follow here to change it",
    "menu": "the games on the menu",
    "stake": "tokens, in a pot",
    "limit": "the total that puts a player out, in elimination",
}
_NO_MOVE = Label("That game has no first move on this box. Choose other flaps, or more dice.")
_CONTROLS = dict.fromkeys(["flaps", "rules"], Control(refusal=_NO_MOVE))
KEYS = [
    *(
        Key(read, _ABOUT.get(name, ""), "game", name, owner=_CONTROLS.get(name, Control()))
        for name, read in (naming(PRESETS) | RULES).items()
    ),
    Key(
        table_of_keys,
        "a house game, whose key works wherever a preset's name does",
        name="games",
        example='[games.red-lion]\ntitle = "Red Lion rules"\nrules = "pub"\nstake = 2',
        inner={"title": "under a house game, such as [games.red-lion]"},
    ),
]


def rules_as_keys(rules: Rules) -> dict[str, Any]:
    table = {field.name: as_written(getattr(rules, field.name)) for field in fields(rules)}
    if rules.flaps == flaps_up_to(len(rules.flaps)):
        table["flaps"] = len(rules.flaps)
    return table


def custom_games_in(tables: dict[str, Any], reading: Reading) -> dict[str, dict[str, Any]]:
    if len(tables) > MOST_CUSTOM_GAMES:
        reading.add("", [("games", f"there are {len(tables)}; keep {MOST_CUSTOM_GAMES}")])
        return {}
    games: dict[str, dict[str, Any]] = {}
    for typed, table in tables.items():
        name = plain(typed, "-")
        if not isinstance(table, dict):
            why = "needs a table of its own, headed like [games.red-lion]"
        elif not GAME_KEY.fullmatch(name):
            why = "will not do as a key; use up to 40 plain letters, digits and hyphens"
        elif name in PRESETS or name in games or name in ("more", "no"):  # the menu's own ids
            why = "is taken; choose another key, and put the name that players see in `title`"
        else:
            games[name] = reading.read(f"games.{name}", table, CUSTOM_GAME)
            continue
        reading.add("games", [(shown(typed), why)])
    return games


def games_from(
    game: dict[str, Any], custom_games: dict[str, dict[str, Any]], reading: Reading
) -> dict[str, Rules]:
    """The rule keys of [game] belong to its own `rules`. Others take only the stake and limit."""
    shared = {key: game[key] for key in game.keys() & {"stake", "limit"}}
    games = {name: replace(rules, **shared) if shared else rules for name, rules in PRESETS.items()}
    games["to-100"] = replace(games["to-100"], limit=PRESETS["to-100"].limit)
    for name, own in custom_games.items():
        games[name] = _changed(games[own.get("rules", "classic")], own, f"games.{name}", reading)
    preset = game.get("rules", "classic")
    # What a game has said for itself stands: its title may promise it.
    fixed = {"limit"} if preset == "to-100" else custom_games.get(preset, {}).keys() & shared
    for key in sorted(fixed & game.keys()):
        if game[key] != (kept := getattr(games[preset], key)):
            reading.warnings.append(f"[game] {key}: is overridden, as {preset} has its own, {kept}")
    changes = {key: game[key] for key in game.keys() - fixed}
    games[preset] = _changed(games[preset], changes, "game", reading)
    return games


def _changed(rules: Rules, table: dict[str, Any], where: str, reading: Reading) -> Rules:
    own = {key: table[key] for key in table.keys() & RULES}
    # It came with the format, and goes with it.
    unless_said: dict[str, Any] = {"shut_wins": False} if rules.format.shut_always_wins else {}
    try:
        rules = replace(rules, **unless_said | own)
    except InvalidRules as error:
        reading.add(where, error.problems.items())
        return rules
    reading.warnings += (f"[{where}] {key}: {why}" for key, why in _overridden(own, rules))
    return rules


def _overridden(own: dict[str, Any], rules: Rules) -> Iterator[Remark]:
    if own.get("shut_wins") is False and rules.shut_wins:
        yield "shut_wins", "is overridden, as shutting the box always wins a pot"
    if own.get("force_fewer") and not rules.fewer_dice:
        yield "force_fewer", "is overridden, as `fewer_dice` allows no fewer dice"


def for_no_stake(rules: Rules) -> Rules:
    """A pot is one round, which a shut box wins."""
    return replace(rules, match="round", shut_wins=True) if rules.match == "pot" else rules


def without(broken: Flaps, games: dict[str, Rules]) -> dict[str, Rules]:
    playable = {}
    for name, rules in games.items():
        with contextlib.suppress(InvalidRules):
            playable[name] = replace(rules, flaps=rules.flaps - broken) if broken else rules
    return playable

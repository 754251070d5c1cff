"""From the file and the flags to settings that can be played, or to a list of what is wrong."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from shutbox.errors import WrongSettings
from shutbox.game import PRESETS
from shutbox.game.pieces import MOST_FLAPS, MOST_PLAYERS
from shutbox.keys import Key, keys_of
from shutbox.keys.readers import Reader
from shutbox.settings.board import doubts, read_wiring
from shutbox.settings.document import read_document
from shutbox.settings.games import KEYS, custom_games_in, for_no_stake, games_from, naming, without
from shutbox.settings.reading import Reading, Section
from shutbox.settings.settings import Settings
from shutbox.table.table import Table
from shutbox.table.venue import Venue
from shutbox.wiring import Wiring
from shutbox.words.language import LANGUAGES, of_this_machine

USUAL_MENU = ("pub", "three-rounds", "best-of-3", "elimination")


def all_keys(sections: Sequence[type[Section]]) -> list[Key]:
    holders = Table, Venue, Settings, Wiring, *sections
    return KEYS + [key for holder in holders for key in keys_of(holder).values()]


def reader_of(name: str) -> Reader:
    """For a flag that stands for a key."""
    return next(key.read for key in all_keys(()) if key.name == name)


def load_with(
    sections: Sequence[type[Section]],
    path: Path | None,
    flags: Mapping[str, Any] = {},
    fit_box: bool = False,
    content: bytes | None = None,
    holds_secrets: bool = False,
) -> Settings:
    """`flags` are values already read, by key. With `fit_box`, the rules may choose the profile.

    `content` stands in for the file's own. secrets.py says what it is to hold them.
    """
    reading = Reading(path, read_document(path, content) if path else {}, flags, all_keys(sections))
    reading.holds_secrets = holds_secrets
    custom_games = custom_games_in(reading.tables[""].get("games", {}), reading)
    reading.read_tables(game=(names := naming([*PRESETS, *custom_games])))
    game, of_components = reading.tables["game"], tuple(each.read(reading) for each in sections)
    try:
        preset = names["rules"](flags.get("rules", game.get("rules", "classic")))
    except ValueError as error:
        raise WrongSettings(f"--rules: {error}.") from error
    games = as_written = games_from(game, custom_games, reading)
    if not game.get("stakes", True):
        games = {name: for_no_stake(rules) for name, rules in games.items()}
    titles = {name: own.get("title", name) for name, own in custom_games.items()}

    needed = max(games[preset].flaps)
    wiring = read_wiring(reading, needed if fit_box else 1)
    if wiring and needed > wiring.size and not reading.is_wrong("game", "rules", "flaps"):
        why = f"{preset} needs {needed} flaps, but the box has {wiring.size} switches"
        reading.add("game", [("rules", f"{why}; choose other rules, or a bigger `profile`")])
    games = without(wiring.broken, games) if wiring else games
    if preset not in games:
        why = f"leaves no move in {preset}; mend a flap, or choose other rules"
        reading.add("board", [("broken", why)])
    if reading.faults or not wiring:
        raise reading.failure()

    top, warnings = reading.given(Settings), reading.warnings
    title, language = titles.get(preset, ""), top.setdefault("language", of_this_machine())
    table = Table(preset, games[preset], title=title, language=language, **reading.given(Table))
    if table.people > game.get("players", MOST_PLAYERS) and "players" not in flags:
        warnings.append(f"[game] players: is overridden, as {preset} needs {table.people}")
    venue = Venue(
        table,
        games,
        tuple(dict.fromkeys(game.get("menu", (preset, *custom_games, *USUAL_MENU)))),
        wiring.broken,
        wiring.tumble_ms / 1000,
        languages=LANGUAGES,
        titles=titles,
        grows_to=MOST_FLAPS if fit_box else 0,
        **reading.given(Venue),
    )
    unfit = [name for name in game.get("menu", ()) if name not in venue.games_for(wiring.size)]
    warnings += (f"[board] {key}: {why}" for key, why in doubts(wiring))
    warnings += (f"[game] menu: {name} does not fit this box, and is left out" for name in unfit)
    return Settings(venue, wiring, tuple(dict.fromkeys(warnings)), as_written, of_components, **top)

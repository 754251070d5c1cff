"""Settings as they take effect, in the file's own shape."""

from collections.abc import Sequence
from typing import Any

from shutbox.settings import Settings
from shutbox.settings.games import rules_as_keys
from shutbox.settings.load import all_keys, load_with
from shutbox.settings.reading import Section


def effective(settings: Settings) -> dict[str, Any]:
    venue, wiring = settings.venue, settings.wiring
    tables: dict[str, dict[str, Any]] = {"": {}, "game": {"rules": venue.table.preset}, "games": {}}
    for key, value in settings.declared():
        tables.setdefault(key.table, {})[key.name] = key.show(value)
    tables["game"] |= {"players": venue.table.people, "menu": venue.menu_for(wiring.size)}
    tables["game"] |= rules_as_keys(venue.table.rules)
    for name, title in venue.titles.items():
        if name in venue.games:
            tables["games"][name] = {"title": title, **rules_as_keys(venue.games[name])}
    board = tables["board"]
    board |= dict.fromkeys(["sda", "scl"] if wiring.kind == "gpio" else ["driver"])
    if wiring.profile:  # leaving the key out would bring the profile's pin back
        board |= {key: "none" for key in ("roll_led", "buzzer") if board[key] is None}
    shown = {
        name: {key: value for key, value in table.items() if value is not None}
        for name, table in tables.items()
    }
    return shown.pop("") | {name: table for name, table in shown.items() if table}


def sample(sections: Sequence[type[Section]]) -> str:
    """A commented file that changes nothing."""
    defaults = effective(load_with(sections, None))
    tables: dict[str, list[str]] = {"": []}
    whole_tables = []
    for key in sorted(all_keys(sections), key=lambda key: bool(key.example)):
        if "\n" in key.example:
            heading, *lines = (f"# {line}" for line in key.example.splitlines())
            whole_tables.append([f"{heading:26}  # {key.about}", *lines])
        elif key.about:
            default = defaults.get(key.table, defaults).get(key.name)
            line = f"# {key.name} = {key.example}" if key.example else as_toml({key.name: default})
            tables.setdefault(key.table, []).append(f"{line:26}  # {key.about}")
    parts = [["# Every key is optional. Check your copy with `shutbox check`."], tables.pop("")]
    parts += (
        [f"{'# ' * (name not in defaults)}[{name}]", *lines] for name, lines in tables.items()
    )
    return "\n\n".join(map("\n".join, parts + whole_tables)) + "\n"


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

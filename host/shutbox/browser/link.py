"""What the site's address may carry: `?rules=pub&players=2&dice=6,5`, as the flags of `sim`."""

from dataclasses import replace
from urllib.parse import parse_qsl

from shutbox.game.pieces import FACES
from shutbox.keys.readers import numbers
from shutbox.referee.sheet import Stored
from shutbox.settings import Settings
from shutbox.settings.load import load_with, reader_of

_READERS = {"rules": reader_of("rules"), "players": reader_of("players"), "dice": numbers(FACES)}


class Link:
    def __init__(self, query: str, language: str) -> None:
        self._flags, self.wrong = {}, []
        for key, value in dict(parse_qsl(query.removeprefix("?"))).items():
            if key in _READERS:  # others are added by whoever passes a link on
                try:
                    self._flags[key] = _READERS[key](value)
                except ValueError:
                    self.wrong.append(key)
        self.dice: tuple[int, ...] = self._flags.pop("dice", ())
        plain = load_with((), None, self._flags, fit_box=True)
        table = replace(plain.venue.table, language=language)
        venue = replace(plain.venue, table=table, practice=bool(self.dice), is_shared=False)
        self.settings: Settings = replace(plain, venue=venue, language=language)

    def laid_over(self, stored: Stored) -> Stored:
        """The stored table keeps its names and habits, and a match in hand is finished first."""
        if not (last := stored.table_set):
            return stored
        venue, table = self.settings.venue, last.table
        if (rules := self._flags.get("rules", table.preset)) != table.preset:
            table = venue.with_game(table, rules)
        table = replace(table, players=self._flags.get("players", table.players))
        return stored._replace(table_set=replace(last, table=table, owners=venue.table))

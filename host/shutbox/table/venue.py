"""The owner's settings, as far as they bear on play."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from shutbox.game import Rules
from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.keys import Control, Label, game_setting, setting
from shutbox.keys.readers import boolean, or_empty
from shutbox.table.names import LONGEST_TITLE, as_title
from shutbox.table.table import Table

MATCH_KINDS = ("round", "tournament", "pot")  # in which the table may play a custom game


@dataclass(frozen=True)
class Venue:
    table: Table  # what a new group finds
    games: Mapping[str, Rules]  # each preset as it is played here
    menu: tuple[str, ...] = ()
    broken: Flaps = NO_FLAPS
    tumble: float = 0.0
    practice: bool = False  # the dice are loaded
    languages: tuple[str, ...] = ("en",)
    titles: Mapping[str, str] = field(default_factory=dict)  # of the owner's custom games
    grows_to: int = 0  # a simulated box gets more flaps when the rules need them
    name: str = setting(
        "",
        or_empty(as_title),
        "the bar's name, for the television",
        owner=Control(Label("Name on the television"), input={"maxLength": LONGEST_TITLE}),
    )
    offers_hints: bool = game_setting(
        True, boolean, "false stops the players turning hints on", name="offer_hints"
    )
    stakes: bool = game_setting(
        True, boolean, "false plays every pot as a plain round, for no tokens"
    )
    regulars: bool = game_setting(
        True,
        boolean,
        "false stops phones and the menu offering recent names",
        Label("Offer recent names"),
    )
    queue: bool = game_setting(
        True,
        boolean,
        "false stops phones putting names down for a later match",
        Label("Let phones join a queue"),
    )
    is_shared: bool = True  # others may want the box, so an idle match or table is cleared

    @property
    def match_kinds(self) -> tuple[str, ...]:
        return tuple(kind for kind in MATCH_KINDS if self.stakes or kind != "pot")

    def fits(self, rules: Rules, size: int) -> bool:
        is_allowed = self.stakes or rules.match != "pot"
        return is_allowed and max(rules.flaps) <= size and not rules.flaps & self.broken

    def games_for(self, size: int) -> dict[str, Rules]:
        return {name: rules for name, rules in self.games.items() if self.fits(rules, size)}

    def with_game(self, table: Table, preset: str) -> Table:
        """A stake that the table has chosen carries over."""
        rules, usual = self.games[preset], self.games.get(table.preset, table.rules)
        if table.rules.stake != usual.stake:
            rules = replace(rules, stake=table.rules.stake)
        return replace(table, preset=preset, rules=rules, title=self.titles.get(preset, ""))

    def with_match(self, table: Table, match: str) -> Table:
        """The same rules for a turn, in another kind of match."""
        own = self.games[table.preset]
        shut_wins = own.shut_wins and not own.format.shut_always_wins
        return replace(table, rules=replace(table.rules, match=match, shut_wins=shut_wins))

    def menu_for(self, size: int) -> list[str]:
        games = self.games_for(size)
        return [name for name in self.menu if name in games]

    def carried_over(self, table: Table, owners: Table, size: int) -> Table:
        """A table's choices outlast new settings, but for those that the owner has changed.

        `owners` is the table that the old settings had.
        """
        new = self.table
        kept = ("players", "opponent", "real_dice", "hints", "assist", "sound", "language")
        changed = {
            key: getattr(new, key) for key in kept if getattr(new, key) != getattr(owners, key)
        }
        changed["hints"] = changed.get("hints", table.hints and (self.offers_hints or new.hints))
        is_gone = table.preset not in self.games or not self.fits(table.rules, size)
        if is_gone or (new.preset, new.rules) != (owners.preset, owners.rules):
            changed |= {"preset": new.preset, "rules": new.rules}
        table = replace(table, **changed)
        return replace(table, title=self.titles.get(table.preset, ""))

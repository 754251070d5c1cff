"""What the players at the table choose."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from shutbox.game import Rules
from shutbox.game.pieces import MOST_PLAYERS
from shutbox.keys import Control, Label, game_setting, setting
from shutbox.keys.readers import boolean, choice, number
from shutbox.odds.opponent import OPPONENTS
from shutbox.table.names import same_name

SEATS = range(1, MOST_PLAYERS + 1)
NO_NAMES = ("",) * MOST_PLAYERS
GROUP, HEAT = "group", "heat"  # whom the box may call to the table
ASSISTS = {
    "moves": Label("Lights and moves"),
    "lights": Label("Lights only"),
    "none": Label("No help with sums"),
}
THE_HOUSE = "\0"  # stands for its name, which depends on the language; nobody can type it


class Game(NamedTuple):
    """Scores can be compared within one."""

    rules: Rules  # of a turn
    real_dice: bool = False


class Standing(NamedTuple):
    """A seat's results over a match and its rematches."""

    wins: int = 0
    tokens: int = 0


@dataclass(frozen=True)
class Table:
    preset: str
    rules: Rules
    # As chosen; `people` is how many that seats.
    players: int = game_setting(1, number(SEATS), "1 to 9, until the table chooses")
    names: tuple[str, ...] = NO_NAMES  # by seat; empty until someone types one
    title: str = ""  # a custom game's own
    opponent: str = game_setting(
        "none", choice(OPPONENTS), 'or "easy", "fair", "perfect": the box takes a seat too'
    )
    real_dice: bool = game_setting(False, boolean, "true if the players throw wooden dice")
    called: str = ""  # GROUP or HEAT, if the box seated these players

    # These may change at any moment.
    hints: bool = game_setting(
        False, boolean, "true winks the best move and shows the odds; matches are then practice"
    )
    assist: str = setting(
        "moves",
        choice(ASSISTS),
        'or "lights": the pages offer no moves; or "none": no lit flap and no sum',
        table="game",
        owner=Control(Label("Help with the sums"), choices=lambda: ASSISTS),
    )
    sound: bool = True
    language: str = "en"

    # Only a rematch has these.
    first: int = 1  # the seat that begins
    series: tuple[Standing, ...] = ()  # by seat, before this match

    to_beat: int = 0  # as a solo match begins, so that a power cut does not lose it

    @property
    def is_called_group(self) -> bool:
        return self.called == GROUP

    @property
    def is_heat(self) -> bool:
        return self.called == HEAT

    @property
    def shows_sums(self) -> bool:
        return self.assist != "none"

    @property
    def gives_hints(self) -> bool:
        """A hint is an answer too."""
        return self.hints and self.shows_sums

    @property
    def has_house(self) -> bool:
        """At a full table the house sits out."""
        return self.opponent != "none" and self.players < MOST_PLAYERS

    @property
    def fewest_people(self) -> int:
        return max(self.rules.format.fewest_players - self.has_house, 1)

    @property
    def people(self) -> int:
        return max(self.players, self.fewest_people)

    @property
    def seats(self) -> int:
        return self.people + self.has_house

    @property
    def house_seat(self) -> int | None:
        return self.seats if self.has_house else None

    @property
    def order(self) -> tuple[int, ...]:
        """The seats, as they play. The house is always last."""
        people = range(1, self.people + 1)
        after = range(self.people + 1, self.seats + 1)
        return (*people[self.first - 1 :], *people[: self.first - 1], *after)

    @property
    def seat_names(self) -> tuple[str, ...]:
        return self.with_name(self.seats, THE_HOUSE).names if self.has_house else self.names

    @property
    def game(self) -> Game:
        return Game(self.rules.of_a_turn, self.real_dice)

    @property
    def unnamed_seat(self) -> int | None:
        return next((seat for seat in range(1, self.people + 1) if not self.names[seat - 1]), None)

    def with_one_more(self) -> Self:
        people, house = self.series[: self.people], self.series[self.people :]
        series = self.series and (*people, Standing(), *house)
        return replace(self, players=self.people + 1, series=series)

    def with_name(self, seat: int, name: str) -> Self:
        return replace(self, names=(*self.names[: seat - 1], name, *self.names[seat:]))

    def seating(self, seat: int, name: str) -> Self:
        """An empty chair may still have that name on it."""
        others = self.without_names(lambda other: same_name(other) == same_name(name))
        return others.with_name(seat, name)

    def without_names(self, is_unwanted: Callable[[str], bool]) -> Self:
        return replace(self, names=tuple("" if is_unwanted(name) else name for name in self.names))

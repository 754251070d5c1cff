"""What may be asked about the next match and who plays it, and how each is checked.

A phone may send a command twice. So one that is not harmless in itself can name what it acts on,
and does nothing if that has been done. The box's menu, which never repeats itself, names nothing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, dataclass_transform

from shutbox.game.pieces import is_among
from shutbox.game.rules import RANGES
from shutbox.odds.opponent import OPPONENTS
from shutbox.table.lineup import Phone
from shutbox.table.names import LONGEST_NAME, as_name, same_name
from shutbox.table.notice import Invalid, Refused
from shutbox.table.table import ASSISTS, SEATS, Table
from shutbox.table.venue import Venue


@dataclass_transform(frozen_default=True)
class Command:
    """Each kind is a dataclass. Its base class says which part of the box it is for."""

    def __init_subclass__(cls) -> None:
        # Each generated method is compiled at every start, so only the constructor is.
        dataclass(eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class OfTheTable(Command):
    """For the table keeper."""


class Choose(OfTheTable):
    """A change to the next match. What is None stays as it is."""

    rules: str | None = None
    players: int | None = None
    stake: int | None = None
    opponent: str | None = None
    real_dice: bool | None = None
    match: str | None = None  # for a custom game

    def applied_to(self, table: Table, venue: Venue, size: int) -> Table:
        if self.rules is not None:
            if not isinstance(self.rules, str) or self.rules not in venue.games_for(size):
                raise Invalid("unplayable rules")
            table = venue.with_game(table, self.rules)
        if self.match is not None:
            if self.match not in venue.match_kinds or table.preset not in venue.titles:
                raise Invalid("no such choice")
            table = venue.with_match(table, self.match)
        if self.players is not None:
            table = replace(table, players=within(SEATS, self.players))
        if self.stake is not None:
            if not venue.stakes:
                raise Refused("switched off")
            stake = within(RANGES["stake"], self.stake)
            table = replace(table, rules=replace(table.rules, stake=stake))
        table = _with(table, "opponent", self.opponent, OPPONENTS)
        return _with(table, "real_dice", self.real_dice, (False, True))


class Name(OfTheTable):
    player: int
    name: str

    def checked(self, table: Table, is_unwanted: Callable[[str], bool]) -> tuple[int, str]:
        seat = within(SEATS, self.player)
        others = table.with_name(seat, "").names[: table.people]
        return seat, checked_name(self.name, others, is_unwanted, "name taken")


def checked_name(
    typed: str, others: Sequence[str], is_unwanted: Callable[[str], bool], if_taken: str
) -> str:
    if not isinstance(typed, str) or len(name := as_name(typed)) > LONGEST_NAME:
        raise Invalid("long name", count=LONGEST_NAME)
    if is_unwanted(name):
        raise Refused("unwanted name")
    taken = set(map(same_name, others))
    if name and same_name(name) in taken:
        numbered = (f"{name[: LONGEST_NAME - 1 - len(str(n))]} {n}" for n in count(2))
        free = next(other for other in numbered if same_name(other) not in taken)
        raise Refused(if_taken, name=name, other=free)
    return name


class Prefer(OfTheTable):
    """What may change at any moment. What is None stays as it is."""

    hints: bool | None = None
    sound: bool | None = None
    language: str | None = None
    assist: str | None = None

    def applied_to(self, table: Table, venue: Venue) -> Table:
        if self.hints is True and not (venue.offers_hints or table.hints):
            raise Refused("switched off")
        table = _with(table, "hints", self.hints, (False, True))
        table = _with(table, "assist", self.assist, tuple(ASSISTS))
        table = _with(table, "sound", self.sound, (False, True))
        return _with(table, "language", self.language, venue.languages)


class Touch(OfTheTable):
    """Someone is typing a name, so the table is in use."""


class NewGroup(OfTheTable):
    """So many players, with no names and no count of wins."""

    players: int


def _with(table: Table, key: str, value: Any, allowed: Sequence[object]) -> Table:
    if value is None:
        return table
    if not any(type(value) is type(each) and value == each for each in allowed):
        raise Invalid("no such choice")
    return replace(table, **{key: value})


def within(allowed: range, number: int) -> int:
    if not is_among(number, allowed):
        raise Invalid("out of range", lowest=allowed[0], highest=allowed[-1])
    return number


class OfTheLineup(OfTheTable):
    """For the queue and the knock-out."""


class Queue(OfTheLineup):
    names: Sequence[str]
    phone: Phone = ()


class Leave(OfTheLineup):
    """A group gives up its place, from the phone that took it."""

    group: Sequence[str]
    phone: Phone


class Skip(OfTheLineup):
    """The group that is being called has gone."""

    group: Sequence[str] | None = None


class Draw(OfTheLineup):
    """Begins a knock-out, by default at the game that the table has chosen."""

    names: Sequence[str]
    organiser: str = ""
    heat_size: int = 2
    rules: str | None = None


class Enter(OfTheLineup):
    """Late entries: all of them, or none."""

    names: Sequence[str]
    first: int | None = None  # the entrant that the first of them is to be


class NoShow(OfTheLineup):
    entrant: int
    round: int | None = None


class Replay(OfTheLineup):
    round: int
    number: int


class Casual(OfTheLineup):
    """Lets one other match in before the next heat, or takes that back."""

    casual: bool = True


class EndKnockOut(OfTheLineup):
    pass


# From the owner


class Configure(OfTheTable):
    """New settings. They take effect once no match is on."""

    venue: Venue


class Forget(OfTheTable):
    is_unwanted: Callable[[str], bool]


class Rename(OfTheTable):
    """The owner has corrected the name of a regular, who may have a seat."""

    old: str
    new: str

    def applied_to(self, table: Table) -> Table:
        """A new name that someone else at the table has typed stays theirs."""
        seated, old = list(map(same_name, table.names)), same_name(self.old)
        if old not in seated or same_name(self.new) in set(seated[: table.people]) - {old}:
            return table
        return table.seating(seated.index(old) + 1, self.new)

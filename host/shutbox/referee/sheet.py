"""What can happen in a match, and the score sheet that those events write."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, assert_never

from shutbox.game import IllegalPlay, Match, Turn
from shutbox.game.pieces import NO_FLAPS, Dice, Flaps
from shutbox.referee.table import Table


@dataclass(frozen=True)
class Started:
    table: Table
    practice: bool


@dataclass(frozen=True)
class Thrown:
    dice: Dice


@dataclass(frozen=True)
class Lowered:
    """A move became final."""

    flaps: Flaps


@dataclass(frozen=True)
class GaveUp:
    pass


@dataclass(frozen=True)
class Abandoned:
    pass


@dataclass(frozen=True)
class LeftOut:
    """From the next first throw on, these flaps are the stuck ones."""

    flaps: Flaps


@dataclass(frozen=True)
class Named:
    names: tuple[str, ...]


@dataclass(frozen=True)
class MadePractice:
    """Help was given, or dice loaded, after the match began."""


Event = Started | Thrown | Lowered | GaveUp | Abandoned | LeftOut | Named | MadePractice


@dataclass(frozen=True)
class TableSet:
    """The table for the next match has changed. It belongs to no match."""

    table: Table
    owners: Table  # as the settings had it then: once they change, they come first again
    shows_result: bool  # of the last match


Step = tuple[Dice, Flaps]  # a throw, and the flaps lowered for it


@dataclass(frozen=True)
class LastTurn:
    player: int
    round: int
    dice: Dice
    open: Flaps
    score: int | None  # None if the player gave up
    play: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Sheet:
    table: Table
    practice: bool
    match: Match
    turn: Turn  # under way, or about to start
    play: tuple[Step, ...] = ()  # of that turn
    last_turn: LastTurn | None = None  # kept until the next throw
    stuck: Flaps = NO_FLAPS
    had_stuck_flaps: bool = False

    @classmethod
    def start(cls, event: Started) -> Self:
        rules, players = event.table.rules, event.table.players
        return cls(event.table, event.practice, Match.start(rules, players), Turn.start(rules))

    @property
    def sets_records(self) -> bool:
        return not self.practice and not self.had_stuck_flaps

    def after(self, event: Event) -> Self:
        match event:
            case Started():
                return self.start(event)
            case Thrown(dice):
                return self._played(self.turn.throw(*dice), (*self.play, (dice, NO_FLAPS)))
            case Lowered(flaps):
                return self._played(
                    self.turn.lower(*flaps), (*self.play[:-1], (self.turn.dice, flaps))
                )
            case GaveUp():
                return self._turn_over(None, self.match.give_up())
            case Abandoned():
                return replace(self, match=self.match.abandon())
            case LeftOut(flaps):
                had = self.had_stuck_flaps or bool(flaps & self.table.rules.flaps)
                sheet = replace(self, stuck=flaps, had_stuck_flaps=had)
                return sheet if self.turn.dice else replace(sheet, turn=sheet._new_turn())
            case Named(names):
                return replace(self, table=replace(self.table, names=names))
            case MadePractice():
                return replace(self, practice=True)
            case _:
                assert_never(event)

    def _played(self, turn: Turn, play: tuple[Step, ...]) -> Self:
        sheet = replace(self, turn=turn, play=play, last_turn=None)
        return (
            sheet._turn_over(turn.score, self.match.end_turn(turn.score)) if turn.is_over else sheet
        )

    def _turn_over(self, score: int | None, match: Match) -> Self:
        player, turn = self.match.to_play[0], self.turn
        last = LastTurn(player, self.match.round, turn.dice, turn.open, score, self.play)
        return replace(self, match=match, turn=self._new_turn(), play=(), last_turn=last)

    def _new_turn(self) -> Turn:
        rules = self.table.rules
        if self.stuck:
            rules = replace(rules, flaps=rules.flaps - self.stuck)
        return Turn.start(rules)


@dataclass(frozen=True)
class Entry:
    """An event, and the sheet that it led to."""

    event: Event
    sheet: Sheet

    @property
    def ended_turn(self) -> LastTurn | None:
        return self.sheet.last_turn if isinstance(self.event, Thrown | Lowered | GaveUp) else None

    @property
    def player(self) -> int | None:
        """Whose turn it was."""
        return self.ended_turn.player if self.ended_turn else self.sheet.match.player

    @property
    def ended_match(self) -> bool:
        return self.sheet.match.is_over

    @property
    def changes_records(self) -> bool:
        return bool(self.ended_turn) or not isinstance(self.event, Started | Thrown | Lowered)


class Stored(NamedTuple):
    """Where a box left off."""

    sheet: Sheet | None = None
    table_set: TableSet | None = None


def entered(sheet: Sheet | None, event: Event) -> Entry:
    if isinstance(event, Started):
        return Entry(event, Sheet.start(event))
    if not sheet or sheet.match.is_over:
        raise IllegalPlay(f"{event} needs a match that is on")
    return Entry(event, sheet.after(event))


def replayed(events: Iterable[Event]) -> list[Entry]:
    entries: list[Entry] = []
    for event in events:
        entries.append(entered(entries[-1].sheet if entries else None, event))
    return entries

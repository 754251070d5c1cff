"""What can happen in a match, and the score sheet that those events write."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, assert_never

from shutbox.game import IllegalPlay, Match, Player, Turn
from shutbox.game.pieces import MOST_PLAYERS, NO_FLAPS, Dice, Flaps
from shutbox.table.knockout import Place
from shutbox.table.lineup import Lineup
from shutbox.table.names import same_name
from shutbox.table.table import Standing, Table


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
    """These are now the stuck flaps. They score nothing, and later turns begin without them."""

    flaps: Flaps
    up: Flaps = NO_FLAPS  # those of them that are stuck standing
    scores: bool = False  # in this turn, as they did in the matches that format 3 stored


@dataclass(frozen=True)
class Joined:
    """One more player sits down, last in the order but for the house."""


@dataclass(frozen=True)
class Began:
    """With real dice, the flaps are up for the next turn."""


@dataclass(frozen=True)
class HadNoMove:
    """With real dice, the player says so."""


@dataclass(frozen=True)
class Named:
    names: tuple[str, ...]


@dataclass(frozen=True)
class MadePractice:
    """Help was given, or dice loaded, after the match began."""


Event = (
    Started | Began | Thrown | Lowered | HadNoMove | GaveUp | Abandoned
    | LeftOut | Joined | Named | MadePractice
)  # fmt: skip


@dataclass(frozen=True)
class TableSet:
    """The table for the next match, or who waits for it, has changed. It belongs to no match."""

    table: Table
    owners: Table  # as the settings had it then, to tell what the owner has changed since
    shows_result: bool  # of the last match
    lineup: Lineup = field(default_factory=Lineup)
    replayed: Place | None = None  # a heat whose result has just been taken back


Step = tuple[Dice, Flaps]  # a throw, and the flaps lowered for it


@dataclass(frozen=True)
class LastTurn:
    player: int
    round: int
    dice: Dice
    open: Flaps
    score: int | None  # None if the player gave up
    play: tuple[Step, ...]
    match: Match  # as it stood during the turn


@dataclass(frozen=True)
class Sheet:
    table: Table
    practice: bool
    match: Match
    turn: Turn  # under way, or about to start
    play: tuple[Step, ...] = ()  # of that turn
    last_turn: LastTurn | None = None  # kept until the next throw
    stuck: Flaps = NO_FLAPS
    stuck_up: Flaps = NO_FLAPS
    unscored: Flaps = NO_FLAPS  # of those that stuck during this turn
    had_stuck_flaps: bool = False
    has_begun: bool = False  # that turn, so flaps that are down may belong to it

    @classmethod
    def start(cls, event: Started) -> Self:
        table = event.table
        match = Match.start(table.rules, table.seats)
        match = replace(match, contenders=table.order, to_play=table.order)
        return cls(table, event.practice, match, Turn.start(table.rules))._at_a_new_turn()

    @property
    def sets_records(self) -> bool:
        return not self.practice and not self.had_stuck_flaps

    @property
    def house_plays(self) -> bool:
        return bool(self.match.player) and self.match.player == self.table.house_seat

    @property
    def uses_real_dice(self) -> bool:
        """In this turn. The house throws its own."""
        return self.table.real_dice and not self.house_plays

    @property
    def can_join(self) -> bool:
        """Until the first round ends, and the house ends it by beginning."""
        is_open = self.match.round == 1 and not (self.house_plays and self.has_begun)
        has_room = self.table.seats < MOST_PLAYERS and not self.table.is_heat
        return is_open and has_room and not self.match.is_over

    @property
    def series(self) -> tuple[Standing, ...]:
        """With this match's result, if it has one."""
        before = self.table.series or (Standing(),) * self.table.seats
        results = enumerate(zip(before, self.match.players, strict=True), 1)
        return tuple(
            Standing(wins + (seat == self.match.winner), tokens + player.tokens)
            for seat, ((wins, tokens), player) in results
        )

    def followed_by(self, table: Table) -> Table:
        """The next match, as a rematch if the same people are still at the table."""
        last = self.table
        names = {same_name(name) for name in last.names[: last.people] if name}
        have_stayed = not names or names & set(map(same_name, table.names))
        is_same_size = (last.people, last.seats) == (table.people, table.seats)
        if not (have_stayed and is_same_size) or table.seats == 1 or table.called or last.is_heat:
            return table
        first = last.first % last.people + 1 if self.match.winner else last.first
        return replace(table, first=first, series=self.series)

    def after(self, event: Event) -> Self:
        match event:
            case Started():
                return self.start(event)
            case Began():
                return replace(self, has_begun=True)
            case Thrown(dice):
                return self._played(self.turn.throw(*dice), (*self.play, (dice, NO_FLAPS)))
            case Lowered(flaps):
                earlier = self.play if self.uses_real_dice else self.play[:-1]
                return self._played(self.turn.lower(*flaps), (*earlier, (self.turn.dice, flaps)))
            case HadNoMove():
                return self._played(replace(self.turn, is_over=True), self.play)
            case GaveUp():
                return self._turn_over(None, self.match.give_up())
            case Abandoned():
                return replace(self, match=self.match.abandon())
            case LeftOut(flaps, up, scores):
                had = self.had_stuck_flaps or bool(flaps & self.table.rules.flaps)
                sheet = replace(self, stuck=flaps, stuck_up=up, had_stuck_flaps=had)
                sheet = replace(sheet, unscored=NO_FLAPS if scores else flaps)
                return sheet if self.play else sheet._at_a_new_turn()
            case Joined():
                return self._with_one_more()
            case Named(names):
                return replace(self, table=replace(self.table, names=names))
            case MadePractice():
                return replace(self, practice=True)
            case _:
                assert_never(event)

    def _played(self, turn: Turn, play: tuple[Step, ...]) -> Self:
        sheet = replace(self, turn=turn, play=play, last_turn=None, has_begun=True)
        left = replace(turn, open=turn.open - self.unscored)
        if turn.is_over or left.is_shut:
            return replace(sheet, turn=left)._turn_over(left.score, self.match.end_turn(left.score))
        return sheet._awaiting_real_dice()

    def _turn_over(self, score: int | None, match: Match) -> Self:
        player, turn = self.match.to_play[0], self.turn
        last = LastTurn(
            player, self.match.round, turn.dice, turn.open, score, self.play, self.match
        )
        sheet = replace(self, match=match, play=(), last_turn=last, has_begun=False)
        return sheet._at_a_new_turn()

    def _at_a_new_turn(self) -> Self:
        rules = self.table.rules
        if self.stuck:
            rules = replace(rules, flaps=rules.flaps - self.stuck)
        return replace(self, turn=Turn.start(rules))._awaiting_real_dice()

    def _awaiting_real_dice(self) -> Self:
        """The box cannot see them, so a move is legal if any throw allows it."""
        if not self.uses_real_dice:
            return self
        moves = self.turn.rules.moves_of_any_throw(self.turn.open)
        return replace(self, turn=replace(self.turn, legal_moves=moves))

    def _with_one_more(self) -> Self:
        """The house has not played yet, so the newcomer can take its seat and it the next."""
        if not self.can_join:
            raise IllegalPlay("nobody can join now")
        match, seat = self.match, self.table.seats + 1
        match = replace(
            match,
            players=(*match.players, Player()),
            contenders=(*match.contenders, seat),
            to_play=(*match.to_play, seat),
        )
        sheet = replace(self, match=match, table=self.table.with_one_more())
        return sheet if self.play else sheet._at_a_new_turn()


# What a lamp or a loudspeaker may wait for, as the players see it.
MOMENTS = ("match_started", "thrown", "moved", "turn_ended", "box_shut", "match_ended")


@dataclass(frozen=True)
class Entry:
    """An event, and the sheet that it led to."""

    event: Event
    sheet: Sheet

    @property
    def ended_turn(self) -> LastTurn | None:
        can_end_it = isinstance(self.event, Thrown | Lowered | HadNoMove | GaveUp)
        return self.sheet.last_turn if can_end_it else None

    @property
    def player(self) -> int | None:
        """Whose turn it was."""
        return self.ended_turn.player if self.ended_turn else self.sheet.match.player

    @property
    def ended_match(self) -> bool:
        return self.sheet.match.is_over

    @property
    def moments(self) -> list[str]:
        events = (isinstance(self.event, kind) for kind in (Started, Thrown, Lowered))
        turn = self.ended_turn
        is_so = *events, turn, turn and turn.score == 0, self.ended_match
        return [moment for moment, is_now in zip(MOMENTS, is_so, strict=True) if is_now]

    @property
    def changes_records(self) -> bool:
        is_plain_play = isinstance(self.event, Started | Began | Thrown | Lowered)
        return bool(self.ended_turn) or not is_plain_play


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

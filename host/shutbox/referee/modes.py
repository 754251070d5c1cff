"""The referee's modes. Each has its own judgement of the flaps, its tap and its lights.

A mode changes nothing. Every step from one mode to another is in referee.py.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from shutbox.game.pieces import MOST_PLAYERS, NO_FLAPS, Flaps
from shutbox.game.prospects import Prospect
from shutbox.odds.advice import Hint
from shutbox.referee import gestures
from shutbox.referee.flaps import FlapRow
from shutbox.referee.gestures import Tap
from shutbox.referee.position import Position
from shutbox.referee.show import Flight
from shutbox.referee.view import Ask, Phase
from shutbox.wiring.board import NO_SIGNAL, Meaning, Signal

MOST_JAMMED = 2  # three switches do not fail at once


class Verdict(NamedTuple):
    phase: Phase
    chosen: Flaps = NO_FLAPS  # lowered for this throw, and fitting it
    lit: Flaps = NO_FLAPS
    wrong: Flaps = NO_FLAPS
    may_throw: bool = False
    players_asked: int | None = None


Lights = tuple[Signal, bool]  # the flaps' LEDs, and ROLL's lamp


class Mode(ABC):
    @abstractmethod
    def judge(self, position: Position, row: FlapRow, down: Flaps) -> Verdict:
        """`down` is the latest edges for what is shown, and the steady levels for what happens."""

    @abstractmethod
    def lights(self, position: Position, row: FlapRow) -> Lights: ...

    @abstractmethod
    def ask(self, position: Position, row: FlapRow, verdict: Verdict) -> Ask: ...

    def tap(self, position: Position, verdict: Verdict) -> Tap | None:
        return None

    def hear(self, row: FlapRow, now: float) -> None:  # noqa: B027
        """At every edge, for a mode that cares about more than levels."""

    def next_dice(self, position: Position, verdict: Verdict) -> int:
        open = position.turn.open - verdict.chosen
        chosen_for, dice = position.dice_chosen or (None, 0)
        is_chosen = chosen_for == open and dice in position.turn.rules.dice_allowed(open)
        return dice if is_chosen else position.turn.rules.usual_dice(open)

    def prospects(self, position: Position, verdict: Verdict) -> tuple[Prospect, ...]:
        """Of the throw that comes next, or is in the air."""
        if not verdict.may_throw:
            return ()
        return position.prospects(verdict.chosen, self.next_dice(position, verdict))

    def other_dice(self, position: Position, verdict: Verdict) -> int | None:
        """The next number of dice that the rules allow for this throw, if they allow another."""
        open = position.turn.open - verdict.chosen
        if not verdict.may_throw or position.real_dice or not open:
            return None
        allowed, dice = position.turn.rules.dice_allowed(open), self.next_dice(position, verdict)
        return allowed[(allowed.index(dice) + 1) % len(allowed)] if len(allowed) > 1 else None


@dataclass(frozen=True)
class Offline(Mode):
    """The board does not answer."""

    trouble: str = ""

    def judge(self, position: Position, row: FlapRow, down: Flaps) -> Verdict:
        return Verdict(Phase.OFFLINE)

    def lights(self, position: Position, row: FlapRow) -> Lights:
        return NO_SIGNAL, False

    def ask(self, position: Position, row: FlapRow, verdict: Verdict) -> Ask:
        return Ask.FIND_BOARD


@dataclass(frozen=True)
class Reset(Mode):
    """Between turns, until every flap in play is up."""

    def judge(self, position: Position, row: FlapRow, down: Flaps) -> Verdict:
        return Verdict(Phase.RESET, wrong=down & position.in_play)

    def lights(self, position: Position, row: FlapRow) -> Lights:
        down = self.judge(position, row, row.down).wrong
        return _show(position, row) or Signal(Meaning.RAISE, down), False

    def ask(self, position: Position, row: FlapRow, verdict: Verdict) -> Ask:
        return Ask.LEAVE_OUT_FAULTY if faulty(position, row) else Ask.RAISE_ALL

    def tap(self, position: Position, verdict: Verdict) -> Tap | None:
        return gestures.Refuse()


@dataclass(frozen=True)
class Lobby(Mode):
    """No match is on. One lowered flap asks for that many players."""

    down_before: Flaps = NO_FLAPS  # left down from earlier, so they ask for nothing

    def judge(self, position: Position, row: FlapRow, down: Flaps) -> Verdict:
        if row.faulty and (flaps := faulty(position, row)):
            return Verdict(Phase.LOBBY, wrong=flaps)
        lowered = down - self.down_before - position.stuck - position.venue.broken - row.faulty
        if len(lowered) == 1 and min(lowered) <= MOST_PLAYERS and not position.next_table.called:
            return Verdict(Phase.LOBBY, players_asked=min(lowered))
        wrong = position.in_play & down
        if not wrong and not position.can_start:
            wrong = position.stuck & position.next_table.rules.flaps
        return Verdict(Phase.LOBBY, wrong=wrong, may_throw=not wrong)

    def lights(self, position: Position, row: FlapRow) -> Lights:
        verdict = self.judge(position, row, row.down)
        if not verdict.wrong:
            signal = Signal(Meaning.ATTRACT, position.in_play)
        elif self.ask(position, row, verdict) is Ask.RAISE_ALL_TO_START:
            signal = Signal(Meaning.RAISE, verdict.wrong)  # a box closed to tidy it must not nag
        else:
            signal = Signal(Meaning.WRONG, verdict.wrong)
        return _show(position, row) or signal, verdict.may_throw

    def ask(self, position: Position, row: FlapRow, verdict: Verdict) -> Ask:
        if faulty(position, row):
            return Ask.LEAVE_OUT_FAULTY
        if verdict.wrong:
            is_closed = len(verdict.wrong - position.stuck) > MOST_JAMMED
            return Ask.RAISE_ALL_TO_START if is_closed else Ask.PUT_BACK
        if not (asked := verdict.players_asked):
            return Ask.START
        if asked != position.next_table.players:
            return Ask.SEAT
        others_down = row.down & position.in_play - {asked}
        return Ask.RAISE_ALL_TO_START if others_down else Ask.RAISE_SEATING_FLAP

    def tap(self, position: Position, verdict: Verdict) -> Tap | None:
        if verdict.players_asked:
            return gestures.SeatPlayers(verdict.players_asked)
        return _going_on(position, verdict, self.next_dice(position, verdict))


@dataclass(frozen=True)
class Rolling(Mode):
    """The dice are in the air."""

    flight: Flight
    is_saved: bool

    def judge(self, position: Position, row: FlapRow, down: Flaps) -> Verdict:
        return Verdict(Phase.ROLLING)

    def lights(self, position: Position, row: FlapRow) -> Lights:
        if position.has_screen or not self.is_saved:
            return Signal(Meaning.TUMBLE, position.in_play), False
        return Signal(Meaning.DICE, dice=self.flight.dice, seconds=self.flight.seconds), False

    def ask(self, position: Position, row: FlapRow, verdict: Verdict) -> Ask:
        return Ask.WATCH_DICE

    def next_dice(self, position: Position, verdict: Verdict) -> int:
        return len(self.flight.dice)

    def prospects(self, position: Position, verdict: Verdict) -> tuple[Prospect, ...]:
        return self.flight.prospects


@dataclass(frozen=True)
class PlayerTurn(Mode):
    """A player throws, and lowers flaps."""

    def judge(self, position: Position, row: FlapRow, down: Flaps) -> Verdict:
        turn, stuck = position.turn, position.stuck
        awaits_move = bool(turn.dice) or position.real_dice
        phase = Phase.MOVE if awaits_move else Phase.ROLL
        if row.faulty and (flaps := faulty(position, row)):
            return Verdict(phase, wrong=flaps)
        # In the order they fell, each flap must fit some move that holds the good ones before it.
        moves: Sequence[Flaps] = turn.legal_moves
        chosen, wrong = [], []
        for flap in row.in_order(down & turn.open - stuck):
            if fitting := [move for move in moves if flap in move]:
                moves = fitting
                chosen.append(flap)
            else:
                wrong.append(flap)
        wrong += turn.rules.flaps.difference(turn.open, down, stuck)  # raised after their move
        move = frozenset(chosen)
        if wrong:
            return Verdict(phase, move, wrong=frozenset(wrong))
        lit = NO_FLAPS.union(*moves) - move - stuck if position.shows_sums else NO_FLAPS
        # A flap that sticks in mid-turn is down if the move needs it. Only a throw can say so.
        if stuck and turn.dice and move not in moves:
            move = next((whole for whole in moves if whole - stuck == move), move)
        is_whole = not awaits_move or move in moves
        return Verdict(Phase.ROLL if is_whole else phase, move, lit, NO_FLAPS, is_whole)

    def lights(self, position: Position, row: FlapRow) -> Lights:
        verdict = self.judge(position, row, row.down)
        if verdict.wrong:
            return Signal(Meaning.WRONG, verdict.wrong), False
        if position.hints and verdict.lit and (hint := hint_for(position, verdict.chosen)):
            return Signal(Meaning.BEST, verdict.lit, hint.move), verdict.may_throw
        # Not at the edge, which must not wait for the odds.
        is_ready = not verdict.lit and row.down == row.steady and position.shows_sums
        if is_ready and self.prospects(position, verdict):
            return Signal(Meaning.SUSPENSE, position.in_play), verdict.may_throw
        return Signal(Meaning.LEGAL, verdict.lit), verdict.may_throw

    def ask(self, position: Position, row: FlapRow, verdict: Verdict) -> Ask:
        if verdict.wrong:
            return Ask.LEAVE_OUT_FAULTY if faulty(position, row) else Ask.PUT_BACK
        if not verdict.may_throw:
            return Ask.MOVE
        if not position.turn.dice:
            return Ask.FIRST_THROW
        return Ask.WATCH_SHUT if self.shuts_the_box(position, verdict) else Ask.THROW

    def tap(self, position: Position, verdict: Verdict) -> Tap | None:
        return _going_on(position, verdict, self.next_dice(position, verdict))

    def shuts_the_box(self, position: Position, verdict: Verdict) -> bool:
        """The one move that needs no tap."""
        unscored = position.playing.unscored if position.playing else NO_FLAPS
        left = position.turn.open - verdict.chosen - unscored
        return bool(verdict.chosen) and verdict.may_throw and not left


@dataclass(frozen=True)
class RealDiceTurn(PlayerTurn):
    """The player throws wooden dice, which the box cannot see."""

    asks_no_move: bool = False
    left_by_menu: Flaps = NO_FLAPS  # lowered there and not raised since, so only a tap plays them

    def shuts_the_box(self, position: Position, verdict: Verdict) -> bool:
        return not self.left_by_menu & verdict.chosen and super().shuts_the_box(position, verdict)

    def prospects(self, position: Position, verdict: Verdict) -> tuple[Prospect, ...]:
        """Only a tap tells that a move is whole, and then the dice may be thrown."""
        if verdict.chosen or verdict.wrong:
            return ()
        return position.prospects(NO_FLAPS, self.next_dice(position, verdict))

    def ask(self, position: Position, row: FlapRow, verdict: Verdict) -> Ask:
        if verdict.wrong:
            return super().ask(position, row, verdict)
        if verdict.may_throw:
            return Ask.WATCH_SHUT if self.shuts_the_box(position, verdict) else Ask.CONFIRM_MOVE
        if verdict.chosen:
            return Ask.MOVE_REAL
        return Ask.CONFIRM_NO_MOVE if self.asks_no_move else Ask.THROW_REAL

    def tap(self, position: Position, verdict: Verdict) -> Tap | None:
        # The only move of the throw may need a flap that has stuck during this turn.
        open = position.turn.open
        may_be_over = position.stuck & open or position.turn.rules.may_have_no_move(open)
        if may_be_over and not (verdict.chosen or verdict.wrong):
            return gestures.NoMove()
        return _going_on(position, verdict, 0)


@dataclass(frozen=True)
class HouseTurn(Mode):
    """The house plays. Nobody moves flaps for it, so the LEDs stand for its open flaps."""

    until: float  # its next step
    flight: Flight | None = None
    move: Flaps = NO_FLAPS  # shown before it is made
    skip_by: float = inf  # once a tap has asked for the result

    def judge(self, position: Position, row: FlapRow, down: Flaps) -> Verdict:
        return Verdict(Phase.HOUSE, self.move, position.turn.open - self.move)

    def lights(self, position: Position, row: FlapRow) -> Lights:
        return Signal(Meaning.HOUSE, position.turn.open, self.move), False

    def ask(self, position: Position, row: FlapRow, verdict: Verdict) -> Ask:
        return Ask.WATCH_HOUSE

    def tap(self, position: Position, verdict: Verdict) -> Tap | None:
        return gestures.Skip()

    def next_dice(self, position: Position, verdict: Verdict) -> int:
        return len(self.flight.dice) if self.flight else super().next_dice(position, verdict)

    def prospects(self, position: Position, verdict: Verdict) -> tuple[Prospect, ...]:
        return self.flight.prospects if self.flight else ()


@dataclass(frozen=True)
class Scoring(RealDiceTurn):
    """The turn is over, but its score waits for the disk. ROLL's lamp is dark, and it is deaf."""

    def ask(self, position: Position, row: FlapRow, verdict: Verdict) -> Ask:
        turn = RealDiceTurn if position.real_dice else PlayerTurn
        return turn.ask(self, position, row, verdict)

    def lights(self, position: Position, row: FlapRow) -> Lights:
        return super().lights(position, row)[0], False

    def prospects(self, position: Position, verdict: Verdict) -> tuple[Prospect, ...]:
        return ()

    def tap(self, position: Position, verdict: Verdict) -> Tap | None:
        return None


def faulty(position: Position, row: FlapRow) -> Flaps:
    """Flaps that hold up play until they are left out."""
    return row.faulty & position.in_play - position.stuck


def hint_for(position: Position, chosen: Flaps) -> Hint | None:
    return next((hint for hint in position.hints if chosen <= hint.move), None)


def _show(position: Position, row: FlapRow) -> Signal | None:
    """A flap's first edge already ends it."""
    return position.show if row.down == row.steady else None


def _going_on(position: Position, verdict: Verdict, dice: int) -> Tap:
    if not verdict.may_throw:
        return gestures.Refuse()
    return gestures.GoOn() if position.real_dice else gestures.Throw(dice)


def in_the_way(position: Position, row: FlapRow, verdict: Verdict) -> Flaps:
    """The flaps that hold up play, if they are few enough to be stuck and can be left out."""
    asking = frozenset(filter(None, [verdict.players_asked]))
    flaps = faulty(position, row) or (verdict.wrong | asking) - position.stuck
    return flaps if 0 < len(flaps) <= MOST_JAMMED and position.can_leave_out(flaps) else NO_FLAPS

"""How things stand at the table, and what follows from that. Only the referee changes it."""

from shutbox.game import Turn
from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.referee import gestures
from shutbox.referee.flap_row import FlapRow
from shutbox.referee.gestures import Gesture, Gestures
from shutbox.referee.scorekeeper import Scorekeeper
from shutbox.referee.sheet import Sheet
from shutbox.referee.table import House, Table
from shutbox.referee.verdict import Phase, Verdict, judge_lobby, judge_turn


class Position:
    def __init__(self, house: House, keeper: Scorekeeper, now: float) -> None:
        self.house, self.keeper = house, keeper
        self.next_table = house.table
        self.hints = house.hints
        self.row = FlapRow()
        self.size = 0
        self.trouble: str | None = ""  # None while the board answers
        self.resetting = not (self.playing and self.playing.turn.dice)
        self.stuck = self.playing.stuck if self.playing else NO_FLAPS
        self.down_before_lobby = NO_FLAPS
        self.dice_chosen: tuple[Flaps, int] | None = None  # and for which open flaps
        self.pressed_at: float | None = None
        self.touched_at = now

    @property
    def playing(self) -> Sheet | None:
        sheet = self.keeper.sheet
        return sheet if sheet and sheet.match.to_play else None

    @property
    def table(self) -> Table:
        """A resumed match keeps the table that it began with."""
        return self.playing.table if self.playing else self.next_table

    @property
    def turn(self) -> Turn:
        """The turn under way, or the one that the next throw would begin."""
        sheet, rules = self.playing, self.next_table.rules
        return sheet.turn if sheet else Turn(rules, rules.flaps - self.stuck)

    @property
    def in_play(self) -> Flaps:
        sheet = self.playing
        return sheet.turn.rules.flaps if sheet else self.turn.open

    @property
    def is_practice(self) -> bool:
        return self.house.practice or self.hints

    @property
    def sets_records(self) -> bool:
        if self.playing:
            return self.playing.sets_records
        return not self.is_practice and not self.stuck & self.next_table.rules.flaps

    @property
    def faulty(self) -> Flaps:
        """Flaps that hold up play until they are left out."""
        return self.row.faulty & self.in_play - self.stuck

    def judge(self, down: Flaps) -> Verdict:
        if self.trouble is not None:
            return Verdict(Phase.OFFLINE)
        if self.keeper.in_the_air:
            return Verdict(Phase.ROLLING)
        if self.resetting:
            return Verdict(Phase.RESET, wrong=down & self.in_play)
        fallen = self.row.in_order(down)
        sheet = self.playing
        if self.row.faulty and (faulty := self.faulty):
            phase = Phase.LOBBY if not sheet else Phase.MOVE if sheet.turn.dice else Phase.ROLL
            return Verdict(phase, wrong=faulty)
        if sheet:
            return judge_turn(sheet.turn, fallen, self.stuck)
        rules = self.next_table.rules
        may_ask = down - self.down_before_lobby - self.stuck - self.house.broken - self.row.faulty
        verdict = judge_lobby(self.in_play, fallen, may_ask)
        if verdict.may_throw and self.stuck and not rules.has_a_move(self.in_play):
            return Verdict(Phase.LOBBY, wrong=self.stuck & rules.flaps)
        return verdict

    def next_dice(self, verdict: Verdict) -> int:
        open = self.turn.open - verdict.chosen
        if self.dice_chosen and self.dice_chosen[0] == open:
            return self.dice_chosen[1]
        return self.turn.rules.usual_dice(open)

    def gestures(self, verdict: Verdict) -> Gestures:
        if verdict.phase is Phase.OFFLINE or self.keeper.is_busy:
            return Gestures()
        count = self.next_dice(verdict)
        tap: Gesture = gestures.Throw(count) if verdict.may_throw else gestures.Refuse()
        if leaving_out := self._leaving_out(self.faulty):
            return Gestures(tap, long_hold=leaving_out)
        if verdict.phase is Phase.RESET:
            return Gestures(tap, long_hold=self._leaving_out(verdict.wrong))
        if verdict.phase is Phase.LOBBY:
            return self._lobby_gestures(verdict, tap)
        if verdict.wrong and not self.turn.dice:  # a jammed flap must not cost a player the match
            return Gestures(tap, long_hold=self._leaving_out(verdict.wrong) or gestures.GiveUp())
        allowed = self.turn.rules.dice_allowed(self.turn.open - verdict.chosen)
        if verdict.may_throw and len(allowed) > 1:
            other = allowed[(allowed.index(count) + 1) % len(allowed)]
            return Gestures(tap, gestures.ChangeDice(other), gestures.GiveUp())
        return Gestures(tap, long_hold=gestures.GiveUp())

    def _lobby_gestures(self, verdict: Verdict, tap: Gesture) -> Gestures:
        # A flap can also stick here, where every tap would then only count the players.
        in_the_way = verdict.wrong - self.stuck
        if asked := verdict.players_asked:
            tap, in_the_way = gestures.SeatPlayers(asked), frozenset({asked})
        table = self.house.next_in_menu(self.next_table, self.size)
        hold = gestures.ChangeRules(table) if table else None
        return Gestures(tap, hold, self._leaving_out(in_the_way))

    def _leaving_out(self, flaps: Flaps) -> Gesture | None:
        playable = flaps and self.turn.rules.has_a_move(self.in_play - flaps)
        return gestures.LeaveOut(flaps) if playable else None

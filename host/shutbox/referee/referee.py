"""The referee: software cannot stop a hand, so it compares, shows what to do, and waits.

Theory of operation. The match is a sheet of events, and the flaps are wherever hands left them.
No phase is stored but `reset`: `Position.judge` derives the rest by holding one against the
other. It judges twice over. The latest edges decide what is *shown* (see `showing`); only steady
levels decide what *happens*. Things happen in two places: `_perform`, when ROLL is let go, and
`tick`, which draws the consequences of time and of settled flaps.

The time comes with each call, and the dice from the function handed in.
"""

from collections.abc import Callable
from dataclasses import replace
from math import inf

from shutbox.game.pieces import Dice, Flaps
from shutbox.language import _
from shutbox.referee import events, gestures, showing
from shutbox.referee.bulletin import Bulletin
from shutbox.referee.flap_row import ROLL
from shutbox.referee.gestures import Gesture
from shutbox.referee.lights import Pattern
from shutbox.referee.position import Position
from shutbox.referee.scorekeeper import Scorekeeper
from shutbox.referee.sheet import Entry
from shutbox.referee.signals import Signals
from shutbox.referee.table import Choice, House, Refused, Table, without
from shutbox.referee.verdict import Phase, Verdict
from shutbox.referee.view import Sound, View

TABLE_KEPT = 5 * 60
MATCH_KEPT = 30 * 60


class Referee:
    def __init__(
        self,
        house: House,
        throw: Callable[[int], Dice],
        now: float,
        keeper: Scorekeeper | None = None,
    ) -> None:
        """A `keeper` may hold a match to resume, and may wait for a disk."""
        self.house = house
        self.keeper = keeper or Scorekeeper(None, waits_for_disk=False)
        self.bulletin = Bulletin()
        self.has_screen = False
        self._throw = throw
        self._at = Position(house, self.keeper, now)
        self._signals = Signals()
        self._news: list[Entry] = []
        self._record_at_stake: int | None = None  # as it stood before this turn could change it
        self._mark_practice(now)

    # What the board reports

    def board_found(self, size: int, down: Flaps, now: float) -> None:
        self._at.size, self._at.trouble = size, None
        sheet = self.keeper.latest
        if sheet and not sheet.match.is_over and not self.house.fits(sheet.table.rules, size):
            self.keeper.write(events.Abandoned(), now)
            self.bulletin.post("resume", _("Match abandoned: box changed"), now + TABLE_KEPT)
        self._at.row.moved(down, now)
        self.flaps_settled(down, now)

    def board_lost(self, trouble: str) -> None:
        self._at.trouble, self._at.pressed_at = trouble, None

    def flaps_moved(self, down: Flaps, now: float) -> None:
        self._at.row.moved(down, now)

    def flaps_settled(self, steady: Flaps, now: float) -> None:
        at = self._at
        moved = at.row.settled(steady, now) - self.house.broken
        at.down_before_lobby &= at.row.steady
        if moved:
            self._touch(now)
            misplaced = moved & self._verdict.wrong and not at.resetting
            self._signals.sound(Sound.WRONG if misplaced else Sound.TICK, now)
        self.tick(now)

    def roll_moved(self, now: float) -> None:
        self._at.row.edge(ROLL, now)

    def roll_pressed(self, now: float) -> None:
        self._at.row.came_to_rest(ROLL)
        self._touch(now)
        self._at.pressed_at = now

    def roll_released(self, seconds: float, now: float) -> None:
        self._at.row.came_to_rest(ROLL)
        self._touch(now)
        self._at.pressed_at = None
        self._perform(self._at.gestures(self._verdict).after(seconds), now)
        self.tick(now)

    # What the table and the owner ask

    def choose(self, choice: Choice, now: float) -> None:
        if self._verdict.phase is not Phase.LOBBY:
            raise Refused(_("Finish the match and raise every flap first."))
        self._touch(now)
        self._seat(choice)

    def give_hints(self, hints: bool, now: float) -> None:
        self._touch(now)
        self._at.hints = hints
        self._mark_practice(now)
        self.tick(now)

    def _mark_practice(self, now: float) -> None:
        sheet = self.keeper.latest
        if self._at.is_practice and sheet and not sheet.match.is_over and not sheet.practice:
            self.keeper.write(events.MadePractice(), now)

    def name(self, seat: int, name: str, now: float) -> None:
        self._touch(now)
        self._rename(lambda table: (*table.names[: seat - 1], name, *table.names[seat:]), now)

    def forget(self, is_unwanted: Callable[[str], bool], now: float) -> None:
        def kept(table: Table) -> tuple[str, ...]:
            return without(is_unwanted, table.names)

        if (sheet := self.keeper.sheet) and sheet.match.is_over:
            self.keeper.sheet = sheet.after(events.Named(kept(sheet.table)))
        self._rename(kept, now)

    def _rename(self, names_at: Callable[[Table], tuple[str, ...]], now: float) -> None:
        at, sheet = self._at, self.keeper.latest
        at.next_table = replace(at.next_table, names=names_at(at.next_table))
        if sheet and not sheet.match.is_over and names_at(sheet.table) != sheet.table.names:
            self.keeper.write(events.Named(names_at(sheet.table)), now)
        self.tick(now)

    # What happens

    def tick(self, now: float) -> None:
        at = self._at
        at.row.recover(now)
        if at.trouble is None and at.stuck - at.row.steady:
            self._leave_out(at.stuck & at.row.steady, now)
        self._reveal(now)
        if self.keeper.is_busy:
            return
        sheet, idle = at.playing, now - at.touched_at
        if not sheet and idle >= TABLE_KEPT:
            last = self.keeper.sheet
            if last and last.table.players != self.house.table.players:
                self.keeper.sheet = None
            at.next_table, at.hints = self.house.table, self.house.hints
        verdict = self._verdict
        if sheet and idle >= MATCH_KEPT:
            self.keeper.write(events.Abandoned(), now)
        elif sheet and verdict.may_throw and verdict.chosen == sheet.turn.open:
            self.keeper.write(events.Lowered(verdict.chosen), now)
        elif verdict.phase is Phase.RESET and not verdict.wrong:
            at.resetting, at.down_before_lobby = False, at.row.steady
        if self.keeper.is_busy:  # with no disk to wait for, it is seen at once
            self.tick(now)

    def _perform(self, gesture: Gesture | None, now: float) -> None:
        at = self._at
        match gesture:
            case gestures.Throw(count):
                self._record_at_stake = self.bulletin.records.get(at.table.rules.of_a_turn)
                if not at.playing:
                    self.keeper.write(events.Started(at.table, at.is_practice), now)
                    if at.stuck:
                        self._leave_out(at.stuck, now)
                elif move := self._verdict.chosen:
                    self.keeper.write(events.Lowered(move), now)
                at.dice_chosen = None
                self.keeper.write(events.Thrown(self._throw(count)), now + self.house.tumble)
            case gestures.ChangeDice(count):
                at.dice_chosen = at.turn.open - self._verdict.chosen, count
            case gestures.SeatPlayers(players):
                self._seat(Choice(players=players))
            case gestures.ChangeRules(table):
                at.next_table = table
            case gestures.GiveUp():
                self.keeper.write(events.GaveUp(), now)
            case gestures.LeaveOut(flaps):
                self._leave_out(at.stuck | flaps, now)
            case gestures.Refuse():
                self._signals.refuse(now)

    def _reveal(self, now: float) -> None:
        for entry in self.keeper.reveal(now):
            self._news.append(entry)
            if isinstance(entry.event, events.Started):
                self.bulletin.advice = None
            if entry.ended_turn or entry.ended_match:
                self._at.resetting, self._at.dice_chosen = True, None
                self._signals.celebrate(entry, self._record_at_stake, now)

    def _seat(self, choice: Choice) -> None:
        self._at.next_table = self.house.chosen(self._at.next_table, choice)
        if choice.players:
            self.keeper.sheet = None

    def _leave_out(self, stuck: Flaps, now: float) -> None:
        self._at.stuck = stuck
        if self.keeper.is_playing:
            self.keeper.write(events.LeftOut(stuck), now)

    def _touch(self, now: float) -> None:
        self._at.touched_at = now
        self._signals.calm()

    @property
    def _verdict(self) -> Verdict:
        return self._at.judge(self._at.row.steady)

    # What to show

    def lights(self, now: float) -> tuple[Pattern, bool]:
        return showing.lights_of(self._at, self._signals, self.bulletin, self.has_screen, now)

    def view(self, now: float) -> View:
        return showing.view_of(self._at, self._signals, self.bulletin, now)

    def take_news(self) -> list[Entry]:
        """The entries that came into view since the last call."""
        news, self._news = self._news, []
        return news

    def next_change(self, now: float) -> float:
        """When the view would next change by itself, idle minutes and notices aside."""
        held = -inf if self._at.pressed_at is None else self._at.pressed_at
        moments = (self.keeper.reveals_at, held + gestures.HOLD, held + gestures.LONG_HOLD)
        return min((at for at in (*moments, *self._signals.ends) if at > now), default=inf)

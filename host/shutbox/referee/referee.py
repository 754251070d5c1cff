"""The referee. Software cannot stop a hand, so it compares, shows what to do, and waits.

Theory of operation
-------------------
The referee is always in one mode, and every change of mode is in this file. These are the game's:

    Reset ---- every flap is up ----> Lobby, or PlayerTurn if a match is on
    Lobby, PlayerTurn ---- a tap ----> Rolling
    Rolling ---- the dice land ----> PlayerTurn, or Reset if there is no move
    PlayerTurn ---- shut, given up or abandoned ----> Scoring ---- saved ----> Reset

Two more interrupt the game, which waits underneath and then goes on where it was:

    Offline     while the board does not answer, as at the start
    SelfTest    if ROLL is held when the board first answers, or on the doctor's command

The flaps are judged twice over. The latest edges decide what is *shown*, and only steady levels
decide what *happens*. What happens is written as events. A throw or a score stays hidden until it
is saved, and the mode changes only when an event comes into view.

The time comes with each call, and the dice from the function handed in.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from math import inf
from typing import Any, assert_never

from shutbox.board import ROLL
from shutbox.game.pieces import NO_FLAPS, Dice, Flaps
from shutbox.referee import commands, gestures, lights
from shutbox.referee.commands import Command, Invalid, Refused
from shutbox.referee.flaps import FlapRow
from shutbox.referee.gestures import Gesture
from shutbox.referee.lights import Sound
from shutbox.referee.modes import Lobby, Mode, Offline, PlayerTurn, Reset, Rolling, Scoring, Verdict
from shutbox.referee.pending import PendingEvents
from shutbox.referee.position import Position
from shutbox.referee.self_test import SelfTest
from shutbox.referee.sheet import (
    Abandoned,
    Entry,
    Event,
    GaveUp,
    LeftOut,
    Lowered,
    MadePractice,
    Named,
    Sheet,
    Started,
    Stored,
    TableSet,
    Thrown,
    entered,
)
from shutbox.referee.showing import view_of
from shutbox.referee.table import HouseRules, Table
from shutbox.referee.view import Cue, Notice, View
from shutbox.selftest.findings import Part
from shutbox.selftest.walk import Walk
from shutbox.wiring import Wiring

TABLE_KEPT = 5 * 60
MATCH_KEPT = 30 * 60
REFUSAL_SHOWN = 2.5


class Referee:
    def __init__(
        self,
        house: HouseRules,
        wiring: Wiring,
        throw: Callable[[int], Dice],
        stored: Stored | None,
        now: float,
    ) -> None:
        """With nothing `stored` there is no disk, and nothing waits for one."""
        sheet, table_set = stored or Stored()
        table = table_set.table if table_set and table_set.owners == house.table else house.table
        self.row = FlapRow()
        self.at = Position(house, table, now, sheet, has_screen=wiring.has_screen)
        self.pending = PendingEvents(waits_for_disk=stored is not None)
        self._wiring, self._throw = wiring, throw
        self._news: list[Entry] = []
        self._next_house: HouseRules | None = None
        self._is_unwanted: Callable[[str], bool] = lambda name: False
        self._record_at_stake: int | None = None  # as it stood before this turn could change it
        self._ignores_release = False
        playing = self.at.playing
        self._modes: list[Mode] = [PlayerTurn() if playing and playing.turn.dice else Reset()]
        self._interrupt(Offline())
        self._change(stuck=playing.stuck if playing else NO_FLAPS)
        self._mark_practice(now)

    # Modes

    def _go(self, mode: Mode) -> None:
        """Changes the game's mode, even while it is interrupted."""
        self._modes[0] = mode
        self.mode = self._modes[-1]

    def _interrupt(self, mode: Mode, under_offline: bool = False) -> None:
        self._resume_from(type(mode))
        is_under = under_offline and isinstance(self._modes[-1], Offline)
        self._modes.insert(len(self._modes) - is_under, mode)
        self.mode = self._modes[-1]

    def _resume_from(self, kind: type[Mode]) -> None:
        self._modes = [mode for mode in self._modes if not isinstance(mode, kind)]
        self.mode = self._modes[-1]

    @property
    def _test(self) -> SelfTest | None:
        return next((mode for mode in self._modes if isinstance(mode, SelfTest)), None)

    def _begin_test(self, parts: Collection[Part], alone: bool, now: float) -> None:
        walk = Walk(self._wiring, parts, alone, self.row.closed, now)
        self._interrupt(SelfTest(walk), under_offline=True)

    # What the board reports. An edge goes straight to `row`.

    def board_found(self, size: int, down: Flaps, now: float) -> None:
        is_first, self.at = not self.at.size, replace(self.at, size=size)
        self._resume_from(Offline)
        self.row.moved(down, now)
        if test := self._test:
            test.board_answers(True, now)
            test.hear(self.row, now)
        elif is_first and ROLL in self.row.closed:
            self._begin_test([Part.FLAPS, *[Part.LEDS] * bool(self._wiring.leds)], True, now)
        house, sheet = self.at.house, self._match_on
        if sheet and not house.fits(sheet.table.rules, size):
            self._write(Abandoned(), now)
            self._post("resume", Notice("box changed"), now + TABLE_KEPT)
        if not house.fits(self.at.next_table.rules, max(size, house.grows_to)):
            self._set_table(house.table, now)
        self.flaps_settled(down, now)

    def board_lost(self, trouble: str, now: float) -> None:
        self._interrupt(Offline(trouble))
        self._change(pressed_at=None)
        self._ignores_release = False
        self.row.roll_moved(False, now)
        if test := self._test:
            test.board_answers(False, now)

    def flaps_settled(self, steady: Flaps, now: float) -> None:
        if moved := self.row.settled(steady, now) - self.at.house.broken:
            self._touch(now)
            if not self._test:
                is_wrong = moved & self._verdict.wrong and not isinstance(self.mode, Reset)
                self._change(cue=Cue(Sound.WRONG if is_wrong else Sound.TICK, now))
        self.tick(now)

    def roll_pressed(self, now: float) -> None:
        self.row.came_to_rest(ROLL)
        self._touch(now)
        self._change(pressed_at=now)

    def roll_released(self, seconds: float, now: float) -> None:
        self.row.came_to_rest(ROLL)
        self._touch(now)
        self._change(pressed_at=None)
        if self._ignores_release:
            self._ignores_release = False
        elif test := self._test:
            test.tapped(now - seconds)
        else:
            self._perform(self.mode.gestures(self.at, self.row, self._verdict).after(seconds), now)
        self.tick(now)

    def _perform(self, gesture: Gesture | None, now: float) -> None:
        at = self.at
        match gesture:
            case gestures.Throw(count):
                self._throw_dice(count, now)
            case gestures.ChangeDice(count):
                self._go(PlayerTurn((at.turn.open - self._verdict.chosen, count)))
            case gestures.SeatPlayers(players):
                self._set_table(replace(at.next_table, players=players), now, is_new_group=True)
            case gestures.ChangeRules(table):
                self._set_table(table, now)
            case gestures.GiveUp():
                self._write(GaveUp(), now)
            case gestures.LeaveOut(flaps):
                self._leave_out(at.stuck | flaps, now)
            case gestures.Refuse():
                self._change(refused_until=now + REFUSAL_SHOWN, cue=Cue(Sound.WRONG, now))

    def _throw_dice(self, count: int, now: float) -> None:
        at, dice = self.at, self._throw(count)
        self._record_at_stake = at.record
        if not at.playing:
            self._write(Started(at.table, at.makes_practice), now)
            if at.stuck:
                self._leave_out(at.stuck, now)
        elif move := self._verdict.chosen:
            self._write(Lowered(move), now)
        self._write(Thrown(dice), now + at.house.tumble)
        self._go(Rolling(dice, self.pending.is_saved))

    # Commands

    def obey(self, command: Command, now: float) -> None:
        """Raises Refused, and then changes nothing."""
        at, test = self.at, self._test
        match command:
            case commands.Choose():
                size = max(at.size, at.house.grows_to) or self._wiring.size
                table = command.applied_to(at.next_table, at.house, size)
                if not isinstance(self.mode, Lobby):
                    raise Refused("not in the lobby")
                self._touch(now)
                self._set_table(table, now, is_new_group=command.players is not None)
            case commands.Name():
                seat, name = command.checked(self._is_unwanted)
                self._touch(now)
                is_new_group = not self._match_on and name != at.next_table.names[seat - 1]
                self._rename(lambda table: table.with_name(seat, name), now, is_new_group)
            case commands.GiveHints(hints):
                self._touch(now)
                self._set_table(replace(at.next_table, hints=bool(hints)), now)
                self._mark_practice(now)
            case commands.Configure(house):
                if not house.fits(house.table.rules, max(self._wiring.size, house.grows_to)):
                    raise Invalid("unplayable rules")
                self._next_house = house
            case commands.Forget(is_unwanted):
                self._forget(is_unwanted, now)
            case commands.BeginTest(parts):
                self._begin_test(parts, False, now)
            case commands.AnswerTest() | commands.StopTest():
                if test and isinstance(command, commands.AnswerTest):
                    test.walk.answer(command.answer)
                elif test:
                    test.walk.stop()
            case commands.Saved(number):
                self.pending.saved(number)
            case commands.Post(topic, notice, seconds):
                self._post(topic, notice, now + seconds)
            case commands.PostLeaders(leaders):
                self._change(leaders=leaders)
            case commands.Advise(advice):
                self._change(advice=advice)
            case commands.PostReview(turn, review):
                self._change(review=(turn, review))
            case commands.Invite(invitation):
                self._change(invitation=invitation)
            case commands.ScreenStatus(trouble):
                self._change(has_screen=not trouble, screen_trouble=trouble)
            case _:
                assert_never(command)
        self.tick(now)

    def _forget(self, is_unwanted: Callable[[str], bool], now: float) -> None:
        self._is_unwanted = is_unwanted
        if (sheet := self.at.sheet) and sheet.match.is_over:
            self._change(sheet=replace(sheet, table=sheet.table.without_names(is_unwanted)))
        self._rename(lambda table: table.without_names(is_unwanted), now)

    def _rename(
        self, renamed: Callable[[Table], Table], now: float, is_new_group: bool = False
    ) -> None:
        self._set_table(renamed(self.at.next_table), now, is_new_group)
        if (sheet := self._match_on) and renamed(sheet.table) != sheet.table:
            self._write(Named(renamed(sheet.table).names), now)

    def _mark_practice(self, now: float) -> None:
        if self.at.makes_practice and (sheet := self._match_on) and not sheet.practice:
            self._write(MadePractice(), now)

    def _post(self, topic: str, notice: Notice | None, until: float) -> None:
        notices = {**self.at.notices, topic: (notice, until)}
        self._change(notices={topic: each for topic, each in notices.items() if each[0]})

    # What time and settled flaps bring

    def tick(self, now: float) -> None:
        self.row.recover(now)
        if test := self._test:
            self._step_test(test, now)
        if self.at.show and now >= self.at.show_ends:
            self._change(show=None)
        self._reveal(now)
        is_in_sight = len(self._modes) == 1  # the flaps are known, and are the game's
        if is_in_sight and (freed := self.at.stuck - self.row.steady):
            self._leave_out(self.at.stuck - freed, now)
        if not self.pending.latest:
            self._after_idle(now)
        if is_in_sight and not self.pending.latest:
            self._follow_flaps(now)
        if now >= self.pending.reveals_at:  # what was just written need not wait
            self.tick(now)
        elif self.pending.latest and isinstance(self._modes[0], PlayerTurn):
            self._go(Scoring())

    def _step_test(self, test: SelfTest, now: float) -> None:
        test.step(now)
        if test.cue != self.at.cue:
            self._change(cue=test.cue, touched_at=now)
        if test.is_over:
            self._resume_from(SelfTest)
            self._ignores_release = self.at.pressed_at is not None  # that press was for the test
            self._change(pressed_at=None)

    def _follow_flaps(self, now: float) -> None:
        at, mode, steady = self.at, self.mode, self.row.steady
        if isinstance(mode, Reset) and not self._verdict.wrong:
            self._go(PlayerTurn() if at.playing else Lobby(down_before=steady))
        elif isinstance(mode, Lobby) and mode.down_before - steady:
            self._go(Lobby(mode.down_before & steady))
        elif isinstance(mode, PlayerTurn) and at.turn.dice:
            verdict = self._verdict
            if verdict.may_throw and verdict.chosen == at.turn.open:  # a shut box needs no tap
                self._write(Lowered(verdict.chosen), now)

    def _after_idle(self, now: float) -> None:
        at = self.at
        if at.playing:
            if now >= at.touched_at + MATCH_KEPT:
                self._write(Abandoned(), now)
            return
        if house := self._next_house:
            self._next_house = None
            self._change(house=house)
            if (house.table, house.games) != (at.house.table, at.house.games):
                self._set_table(replace(house.table, names=at.next_table.names), now)
        if now >= at.touched_at + TABLE_KEPT:
            owners = self.at.house.table
            is_new_group = bool(at.sheet and at.sheet.table.players != owners.players)
            self._set_table(owners, now, is_new_group)

    def _reveal(self, now: float) -> None:
        for entry in self.pending.reveal(now):
            self._news.append(entry)
            self._change(sheet=entry.sheet)
            if isinstance(entry.event, Started):
                self._change(advice=None)
            if entry.ended_turn or entry.ended_match:
                self._go(Reset())
                self._celebrate(entry, now)
            elif isinstance(entry.event, Thrown):
                self._go(PlayerTurn())
        if isinstance(mode := self._modes[0], Rolling) and self.pending.is_saved:
            self._go(Rolling(mode.dice, is_saved=True))

    def _celebrate(self, entry: Entry, now: float) -> None:
        score, record = entry.ended_turn.score if entry.ended_turn else None, self._record_at_stake
        is_beaten = score is not None and record is not None and score < record
        self._change(new_record=is_beaten and entry.sheet.sets_records)
        match, flaps = entry.sheet.match, entry.sheet.turn.rules.flaps
        if score == 0:
            show, sound = lights.shut_show(flaps), Sound.SHUT
        elif self.at.new_record or (match.winner and len(match.players) > 1):
            show, sound = lights.win_show(flaps), Sound.WIN
        else:
            return
        self._change(show=show, show_ends=now + lights.length(show), cue=Cue(sound, now))

    def next_change(self, now: float) -> float:
        """When `tick` next has something to do, or the view changes by itself."""
        at, pending, test = self.at, self.pending, self._test
        pressed_at = -inf if at.pressed_at is None else at.pressed_at
        moments = [
            *(pending.reveals_at, pending.late_at, self.row.recovers_at, at.show_ends),
            *(pressed_at + gestures.HOLD, pressed_at + gestures.LONG_HOLD, at.refused_until),
            *(at.touched_at + TABLE_KEPT, at.touched_at + MATCH_KEPT, test.due if test else inf),
            *(until for _notice, until in at.notices.values()),
        ]
        return min((moment for moment in moments if moment > now), default=inf)

    # Writing things down

    @property
    def _match_on(self) -> Sheet | None:
        """Counting the events that are still hidden."""
        sheet = self.pending.latest or self.at.sheet
        return sheet if sheet and not sheet.match.is_over else None

    @property
    def _verdict(self) -> Verdict:
        return self.mode.judge(self.at, self.row, self.row.steady)

    def _change(self, **fields: Any) -> None:
        self.at = replace(self.at, **fields)

    def _touch(self, now: float) -> None:
        self._change(touched_at=now, show=None, refused_until=-inf)

    def _write(self, event: Event, seen_at: float) -> None:
        self.pending.add(entered(self._match_on, event), seen_at)

    def _set_table(self, table: Table, now: float, is_new_group: bool = False) -> None:
        """A new group takes the last one's result off the screens."""
        at = self.at
        sheet = None if is_new_group and not at.playing else at.sheet
        if table != at.next_table or sheet is not at.sheet:
            self._change(next_table=table, sheet=sheet)
            self.pending.add(TableSet(table, at.house.table, shows_result=bool(sheet)), now)

    def _leave_out(self, stuck: Flaps, now: float) -> None:
        self._change(stuck=stuck)
        if self._match_on:
            self._write(LeftOut(stuck), now)

    # What to show

    def take_news(self) -> list[Entry]:
        """The entries that came into view since the last call."""
        news, self._news = self._news, []
        return news

    def view(self, now: float) -> View:
        return view_of(self.mode, self._modes[0], self._test, self.at, self.row, self.pending, now)

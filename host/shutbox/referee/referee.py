"""The referee. Software cannot stop a hand, so it compares, shows what to do, and waits.

Theory of operation
-------------------
The referee is always in one mode, and every change of mode is in this file. These are the game's:

    Reset ---- every flap is up ----> Lobby, or else the next turn:
                                      PlayerTurn, RealDiceTurn or HouseTurn
    Lobby, PlayerTurn ---- a tap ----> Rolling
    Rolling ---- the dice land ----> PlayerTurn, or Reset if there is no move
    Lobby ---- a tap with real dice, or a rematch ----> Reset
    a player's turn ---- shut, given up or abandoned ----> Scoring ---- saved ----> Reset
    HouseTurn ---- its last throw, or a tap ----> Reset

Three more interrupt the game, which waits underneath and then goes on where it was:

    Menu        from a hold of ROLL with a flap tipped, until a choice, a tap or 30 idle seconds
    SelfTest    if ROLL is held when the board first answers, or on the doctor's command
    Offline     while the board does not answer, as at the start

The flaps are judged twice over. The latest edges decide what is *shown*, and only steady levels
decide what *happens*. What happens is written as events. A throw or a score stays hidden until it
is saved, and the mode changes only when an event comes into view.

The time comes with each call, and all chance from the functions handed in.
"""

import contextlib
from collections.abc import Callable, Collection
from dataclasses import replace
from math import inf
from typing import Any, assert_never

from shutbox.board import ROLL
from shutbox.game import Turn
from shutbox.game.pieces import NO_FLAPS, Dice, Flaps
from shutbox.odds import opponent
from shutbox.odds.opponent import Target
from shutbox.referee import commands, gestures, lights, menu
from shutbox.referee.commands import Command, Invalid, Refused
from shutbox.referee.flaps import FlapRow
from shutbox.referee.gestures import Gesture
from shutbox.referee.lights import Sound
from shutbox.referee.menu import Deed, Menu
from shutbox.referee.modes import (
    HouseTurn,
    Lobby,
    Mode,
    Offline,
    PlayerTurn,
    RealDiceTurn,
    Reset,
    Rolling,
    Scoring,
    Verdict,
)
from shutbox.referee.pending import PendingEvents
from shutbox.referee.position import Position
from shutbox.referee.self_test import SelfTest
from shutbox.referee.sheet import (
    Abandoned,
    Began,
    Entry,
    Event,
    GaveUp,
    HadNoMove,
    Joined,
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
from shutbox.referee.table import NO_NAMES, HouseRules, Table
from shutbox.referee.view import Cue, Notice, View
from shutbox.selftest.findings import Part
from shutbox.selftest.walk import Walk
from shutbox.wiring import Wiring

TABLE_KEPT = 5 * 60
MATCH_KEPT = 30 * 60
REFUSAL_SHOWN = 2.5
# The house's pace, in seconds: before its first throw, over each throw, and over each move.
HOUSE_BEGINS, HOUSE_THINKS, HOUSE_MOVES = 1.0, 1.0, 1.0
PLAN_AWAITED = 1.0  # at most, after a tap has asked for the house's result


class Referee:
    def __init__(
        self,
        house: HouseRules,
        wiring: Wiring,
        throw: Callable[[int], Dice],
        pick: Callable[[int], int],
        stored: Stored | None,
        now: float,
    ) -> None:
        """With nothing `stored` there is no disk, and nothing waits for one."""
        sheet, table_set = stored or Stored()
        table = table_set.table if table_set and table_set.owners == house.table else house.table
        self.row = FlapRow()
        self.at = Position(house, table, now, sheet, has_screen=wiring.has_screen)
        self.pending = PendingEvents(waits_for_disk=stored is not None)
        self._wiring, self._throw, self._pick = wiring, throw, pick
        self._news: list[Entry] = []
        self._next_house: HouseRules | None = None
        self._is_unwanted: Callable[[str], bool] = lambda name: False
        self._record_at_stake: int | None = None  # as it stood before this turn could change it
        self._ignores_release = False
        self._down_at_press = NO_FLAPS
        playing = self.at.playing
        self._modes: list[Mode] = [self._turn(now) if playing and playing.has_begun else Reset()]
        self._interrupt(Offline())
        if playing:
            self._change(stuck=playing.stuck, stuck_up=playing.stuck_up)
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

    def _turn(self, now: float) -> Mode:
        if self.at.playing and self.at.playing.house_plays:
            return HouseTurn(until=now + HOUSE_BEGINS)
        return RealDiceTurn() if self.at.real_dice else PlayerTurn()

    def _open_menu(self) -> None:
        self._interrupt(Menu.open(self.at, self.row, self._down_at_press))
        self._end_press()
        self._change(refusals=0)

    def _leave_menu(self, deed: Deed | None, now: float) -> None:
        if not isinstance(self.mode, Menu):
            return
        self._resume_from(Menu)
        self._end_press()
        if isinstance(game := self.mode, Lobby):  # a flap left down asks for no players
            self._go(Lobby(game.down_before | self.row.steady))
        if isinstance(deed, commands.Choose):
            self._choose(deed, now)
        elif isinstance(deed, Gesture):
            self._perform(deed, now)
        elif deed:
            with contextlib.suppress(Refused):  # a phone got there first
                self.obey(deed, now)

    def _end_press(self) -> None:
        """A press that began in one mode must not act in the next."""
        self._ignores_release |= self.at.pressed_at is not None
        self._change(pressed_at=None)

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
        if not house.fits(self.at.next_table.rules, self.at.size_for_games):
            self._set_table(house.table, now)
        self.flaps_settled(down, now)

    def board_lost(self, trouble: str, now: float) -> None:
        self._leave_menu(None, now)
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
                self._after_a_flap(moved, now)
        self.tick(now)

    def _after_a_flap(self, moved: Flaps, now: float) -> None:
        at, mode = self.at, self.mode
        is_wrong = moved & self._verdict.wrong and not isinstance(mode, Reset)
        if isinstance(mode, Menu):
            if id := mode.picked(moved, self.row.steady):
                outcome = mode.after(id, at, self.row)
                if isinstance(outcome, Menu):
                    self._interrupt(outcome)
                else:
                    self._leave_menu(outcome, now)
        elif self._is_held(gestures.HOLD, now) and moved - self.row.faulty:
            is_wrong = False
            self._open_menu()
        elif isinstance(mode, RealDiceTurn) and mode.asks_no_move:
            self._go(RealDiceTurn())
        self._change(cue=Cue(Sound.WRONG if is_wrong else Sound.TICK, now))

    def _is_held(self, seconds: float, now: float) -> bool:
        """While the game is in sight, and ROLL's switch is still closed."""
        since = self.at.pressed_at
        is_closed = ROLL in self.row.closed - self.row.faulty
        return len(self._modes) == 1 and is_closed and since is not None and now >= since + seconds

    def roll_pressed(self, now: float) -> None:
        self.row.came_to_rest(ROLL)
        self._touch(now)
        self._change(pressed_at=now)
        self._ignores_release = False
        if not isinstance(self.mode, Menu):
            self._down_at_press = self.row.steady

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
        at, mode = self.at, self.mode
        self._change(refusals=at.refusals + 1 if gesture == gestures.Refuse() else 0)
        match gesture:
            case gestures.Throw(count):
                self._go_on(now)
                dice = self._throw(count)
                self._write(Thrown(dice), now + at.house.tumble)
                self._go(Rolling(dice, self.pending.is_saved))
            case gestures.GoOn():
                self._go_on(now)
            case gestures.NoMove() if mode == RealDiceTurn(asks_no_move=True):
                self._record_at_stake = at.record
                self._write(HadNoMove(), now)
            case gestures.NoMove():
                self._go(RealDiceTurn(asks_no_move=True))
            case gestures.Skip() if isinstance(mode, HouseTurn):
                self._go(replace(mode, skip_by=min(mode.skip_by, now + PLAN_AWAITED)))
            case gestures.OpenMenu():
                self._open_menu()
            case gestures.LeaveMenu() if isinstance(mode, Menu):
                self._leave_menu(mode.yes, now)
            case gestures.ChangeDice(count):
                self._go(PlayerTurn((at.turn.open - self._verdict.chosen, count)))
            case gestures.SeatPlayers(players):
                table = replace(at.next_table, players=players, names=NO_NAMES)
                self._set_table(table, now, is_new_group=True)
            case gestures.ChangeRules(table):
                self._set_table(table, now)
            case gestures.GiveUp():
                self._give_up(now)
            case gestures.LeaveOut(flaps):
                self._leave_out(at.stuck | flaps, now)
            case gestures.Refuse():
                self._change(refused_until=now + REFUSAL_SHOWN, cue=Cue(Sound.WRONG, now))

    def _go_on(self, now: float) -> None:
        """Starts the match, or makes the move final."""
        self._record_at_stake = self.at.record
        if not self.at.playing:
            self._start(self.at.table, now)
        elif move := self._verdict.chosen:
            self._write(Lowered(move), now)

    def _start(self, table: Table, now: float) -> None:
        self._write(Started(table, self.at.makes_practice), now)
        if self.at.stuck:
            self._leave_out(self.at.stuck, now)

    def _give_up(self, now: float) -> None:
        if not (sheet := self._match_on) or sheet.house_plays:
            return
        match = sheet.match
        has_played = sheet.play or any(match.players[seat - 1].scores for seat in match.contenders)
        # Between the last two, when neither has thrown, there is nothing to win.
        self._write(Abandoned() if len(match.contenders) == 2 and not has_played else GaveUp(), now)

    # The house's turn

    def _play_house(self, mode: HouseTurn, now: float) -> None:
        if not (sheet := self._match_on) or not sheet.house_plays:
            return
        level, plan = sheet.table.opponent, self.at.plan
        plan = plan if plan and plan.target == Target.of(sheet.match) else None

        def throw(turn: Turn, lands_at: float) -> int:
            count = opponent.dice_for(level, turn, plan)
            self._write(Thrown(self._throw(count)), lands_at)
            return count

        if now >= mode.skip_by or (mode.skip_by < inf and (plan or level != "perfect")):
            shown = mode.move
            while (sheet := self._match_on) and sheet.house_plays:
                if sheet.turn.legal_moves:
                    move = shown or opponent.move_for(level, sheet.turn, plan, self._pick)
                    self._write(Lowered(move), now)
                else:
                    throw(sheet.turn, now)
                shown = NO_FLAPS
        elif now < mode.until or self.pending.latest:
            return
        elif mode.move:
            self._write(Lowered(mode.move), now)  # and the next tick throws
            self._go(replace(mode, move=NO_FLAPS))
        elif sheet.turn.legal_moves:
            move = opponent.move_for(level, sheet.turn, plan, self._pick)
            self._go(replace(mode, until=now + HOUSE_MOVES, move=move))
        else:
            self._go(replace(mode, in_the_air=throw(sheet.turn, now + self.at.house.tumble)))

    # Commands

    def obey(self, command: Command, now: float) -> None:
        """Raises Refused, and then changes nothing."""
        at, test = self.at, self._test
        match command:
            case commands.Choose():
                command.applied_to(at.next_table, at.house, at.size_for_games or self._wiring.size)
                if not isinstance(self._modes[0], Lobby) or not isinstance(self.mode, Lobby | Menu):
                    raise Refused("not in the lobby")
                self._touch(now)
                self._choose(command, now)
            case commands.Name():
                seat, name = command.checked(self._is_unwanted)
                self._touch(now)
                is_new_group = not self._match_on and name != at.next_table.names[seat - 1]
                self._rename(lambda table: table.with_name(seat, name), now, is_new_group)
            case commands.Prefer():
                self._set_table(command.applied_to(at.next_table, at.house), now)
                self._touch(now)
                self._mark_practice(now)
            case commands.Join():
                self._join(now)
            case commands.EndMatch():
                self._touch(now)
                if self._match_on:
                    self._write(Abandoned(), now)
            case commands.Rematch():
                self._rematch(command.now, now)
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
            case commands.PostPlan(plan):
                self._change(plan=plan)
            case commands.PostReview(turn, review):
                self._change(review=(turn, review))
            case commands.Invite(invitation):
                self._change(invitation=invitation)
            case commands.ScreenStatus(trouble):
                self._change(has_screen=not trouble, screen_trouble=trouble)
            case _:
                assert_never(command)
        self.tick(now)

    def _choose(self, choice: commands.Choose, now: float) -> None:
        table = choice.applied_to(self.at.next_table, self.at.house, self.at.size_for_games)
        self._set_table(table, now, is_new_group=choice.players is not None)

    def _join(self, now: float) -> None:
        if not (sheet := self._match_on) or not sheet.can_join:
            raise Refused("cannot join")
        self._touch(now)
        self._write(Joined(), now)
        self._set_table(replace(self.at.next_table, players=sheet.table.people + 1), now)

    def _rematch(self, ends_the_match: bool, now: float) -> None:
        at, last = self.at, self.pending.latest or self.at.sheet
        if self._match_on and not ends_the_match:
            raise Refused("not in the lobby")
        if not last or not at.house.fits(last.table.rules, at.size_for_games):
            raise Refused("no last match")
        if not last.table.rules.has_a_move(last.table.rules.flaps - at.stuck):
            raise Refused("unplayable rules")
        self._touch(now)
        if self._match_on:
            self._write(Abandoned(), now)
        kept = {key: getattr(at.next_table, key) for key in ("hints", "sound", "language")}
        table = replace(last.table, first=1, series=(), **kept)
        self._set_table(table, now)
        first = last.table.first % table.people + 1
        self._start(replace(table, first=first, series=last.series), now)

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
        if self._is_held(gestures.MENU_HOLD, now):
            self._open_menu()
        elif now >= self.at.touched_at + menu.KEPT:
            self._leave_menu(None, now)
        if not self.pending.latest:
            self._after_idle(now)
        if len(self._modes) == 1:  # the flaps are known, and are the game's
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
            self._end_press()

    def _follow_flaps(self, now: float) -> None:
        at, mode, steady = self.at, self.mode, self.row.steady
        if freed := at.stuck - (steady ^ at.stuck_up):
            self._leave_out(at.stuck - freed, now)
        if isinstance(mode, HouseTurn):
            self._play_house(mode, now)
        elif self.pending.latest:
            return
        elif isinstance(mode, Reset) and not self._verdict.wrong:
            self._go(self._turn(now) if at.playing else Lobby(down_before=steady))
            if at.playing and at.real_dice:
                self._write(Began(), now)
        elif isinstance(mode, Lobby) and mode.down_before - steady:
            self._go(Lobby(mode.down_before & steady))
        elif isinstance(mode, PlayerTurn) and at.turn.legal_moves:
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
            mode = self._modes[0]
            self._news.append(entry)
            self._change(sheet=entry.sheet)
            if entry.ended_turn or entry.ended_match:
                self._go(Reset())
                self._leave_menu(None, now)
                self._celebrate(entry, now)
                if isinstance(mode, HouseTurn):
                    self._end_press()
                    self._change(touched_at=now)
            elif isinstance(entry.event, Started):
                self._change(advice=None)
                self._leave_menu(None, now)
                self._go(mode if isinstance(mode, Rolling) else Reset())
            elif isinstance(entry.event, Joined) and isinstance(mode, HouseTurn):
                self._go(Reset())
            elif isinstance(mode, HouseTurn) and isinstance(entry.event, Thrown):
                self._go(HouseTurn(until=now + HOUSE_THINKS, skip_by=mode.skip_by))
            elif isinstance(entry.event, Thrown):
                self._go(PlayerTurn())
        if isinstance(mode := self._modes[0], Rolling) and self.pending.is_saved:
            self._go(Rolling(mode.dice, is_saved=True))

    def _celebrate(self, entry: Entry, now: float) -> None:
        score, record = entry.ended_turn.score if entry.ended_turn else None, self._record_at_stake
        is_beaten = score is not None and record is not None and score < record
        is_the_houses = entry.player == entry.sheet.table.house_seat
        self._change(new_record=is_beaten and entry.sheet.sets_records and not is_the_houses)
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
            *(pressed_at + gestures.MENU_HOLD, at.touched_at + menu.KEPT),
            *((game.until, game.skip_by) if isinstance(game := self._modes[0], HouseTurn) else ()),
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
        at = self.at
        up = (at.stuck_up | (stuck - at.stuck - self.row.steady)) & stuck
        self._change(stuck=stuck, stuck_up=up)
        if self._match_on:
            self._write(LeftOut(stuck, up), now)

    # What to show

    def take_news(self) -> list[Entry]:
        """The entries that came into view since the last call."""
        news, self._news = self._news, []
        return news

    def view(self, now: float) -> View:
        return view_of(self.mode, self._modes[0], self._test, self.at, self.row, self.pending, now)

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

    Menu        from a hold of ROLL, a question from the owner's page, or every flap raised in a
                match that was left, until a choice, a tap or 30 idle seconds
    SelfTest    if ROLL is held when the board first answers, or on command
    Offline     while the board does not answer, as at the start

The flaps are judged twice over. The latest edges decide what is *shown*, and only steady levels
decide what *happens*. What happens is written as events. A throw or a score stays hidden until it
is saved, and the mode changes only when an event comes into view.

The referee decides from the flaps and the button, and the table keeper from commands. The
scorekeeper writes down what they decide. The time comes with each call.
"""

import contextlib
from collections.abc import Collection
from dataclasses import replace
from math import inf

from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.referee import commands, gestures, menu, offers
from shutbox.referee.commands import Command, Refused
from shutbox.referee.flaps import FlapRow
from shutbox.referee.gestures import DOUBLE_TAP, HOLD, Tap
from shutbox.referee.lights import Sound
from shutbox.referee.make_view import view_of
from shutbox.referee.menu import Menu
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
    in_the_way,
)
from shutbox.referee.offers import Scene, Topic
from shutbox.referee.scorekeeper import Scorekeeper
from shutbox.referee.self_test import SelfTest
from shutbox.referee.sheet import (
    Began,
    Entry,
    HadNoMove,
    Joined,
    Lowered,
    Started,
    Thrown,
)
from shutbox.referee.table_keeper import TableKeeper
from shutbox.referee.view import Cue, View
from shutbox.selftest.findings import Part
from shutbox.selftest.walk import Walk
from shutbox.wiring import Wiring
from shutbox.wiring.board import ROLL

REFUSAL_SHOWN, CHOICE_SHOWN = 2.5, 2.0
# The house's pace, in seconds: before its first throw, over each throw, and over each move.
HOUSE_BEGINS, HOUSE_THINKS, HOUSE_MOVES = 1.0, 1.0, 1.0
PLAN_AWAITED = 1.0  # at most, after a tap has asked for the house's result


class Referee:
    def __init__(self, keeper: Scorekeeper, wiring: Wiring, now: float) -> None:
        self.keeper, self.row = keeper, FlapRow()
        self._table, self._wiring = TableKeeper(keeper), wiring
        self._ignores_release = False
        self._down_at_press = NO_FLAPS
        self._deaf_until = -inf
        self._modes = [self._where_it_left_off(now)]
        self._interrupt(Offline())

    # Modes

    def _go(self, mode: Mode) -> None:
        """Changes the game's mode, even while it is interrupted."""
        self._modes[0] = mode
        self.mode = self._modes[-1]

    def _interrupt(self, mode: Mode) -> None:
        """A board that does not answer stays on top."""
        self._resume_from(type(mode))
        self._modes.insert(len(self._modes) - isinstance(self.mode, Offline), mode)
        self.mode = self._modes[-1]

    def _resume_from(self, kind: type[Mode]) -> None:
        self._modes = [mode for mode in self._modes if not isinstance(mode, kind)]
        self.mode = self._modes[-1]

    def _turn(self, now: float) -> Mode:
        position = self.keeper.position
        if position.playing and position.playing.house_plays:
            return HouseTurn(until=now + HOUSE_BEGINS)
        return RealDiceTurn() if position.real_dice else PlayerTurn()

    def _where_it_left_off(self, now: float) -> Mode:
        playing = self.keeper.position.playing
        return self._turn(now) if playing and playing.has_begun else Reset()

    def _open_menu(self, at_rest: Flaps, topic: Topic = menu.TOP) -> None:
        position, game = self.keeper.position, self._modes[0]
        verdict = game.judge(position, self.row, at_rest)
        jammed, other_dice = (
            in_the_way(position, self.row, verdict),
            game.other_dice(position, verdict),
        )
        if topic.name == "new_game":  # every flap has just moved
            jammed = NO_FLAPS
        self._show_page(Menu(Scene(at_rest, jammed, verdict.lit, other_dice), topic))
        self._end_press()
        self.keeper.note(refusals=0)

    def _show_page(self, page: Menu) -> None:
        self._interrupt(page.laid_out(self.keeper.position, self.row))

    def _pick(self, page: Menu, id: str, now: float) -> None:
        keeper = self.keeper
        if id == "more":
            self._show_page(page.turned())
        elif isinstance(
            outcome := offers.after(page.topic, id, keeper.position, page.scene), Topic
        ):
            self._show_page(Menu(page.scene, outcome))
        else:
            self._leave_menu(outcome, now, page.topic.name or id)
            keeper.note(was_left=False)
            has_seats = page.topic.name == "regulars" and keeper.position.next_table.unnamed_seat
            if has_seats and offers.ids(page.topic, keeper.position, page.scene):
                self._show_page(Menu(page.scene, page.topic))

    def _leave_menu(self, command: Command | None, now: float, choice: str = "") -> None:
        """The flap that picked an item may still be down, and must not count as played."""
        if not isinstance(left := self.mode, Menu):
            return
        at_rest, steady = left.scene.at_rest, self.row.steady
        self._resume_from(Menu)
        self._end_press()
        if isinstance(game := self._modes[0], Lobby):
            self._go(Lobby(game.down_before | steady))
        elif type(game) is RealDiceTurn:
            self._go(RealDiceTurn(left_by_menu=game.left_by_menu | steady - at_rest))
        if command:
            with contextlib.suppress(Refused):  # a phone got there first
                self._carry_out(command, at_rest, now)
                self.keeper.note(confirming=(choice, now + CHOICE_SHOWN))

    def _end_press(self) -> None:
        """A press that began in one mode must not act in the next."""
        self._ignores_release |= self.keeper.position.pressed_at is not None
        self.keeper.note(pressed_at=None)

    def _begin_test(self, parts: Collection[Part], alone: bool, now: float) -> None:
        self._interrupt(SelfTest(Walk(self._wiring, parts, alone, self.row.closed, now)))

    def _test_alone(self, now: float) -> None:
        self._begin_test([Part.FLAPS, *[Part.LEDS] * bool(self._wiring.leds)], True, now)

    @property
    def _test(self) -> SelfTest | None:
        return next((mode for mode in self._modes if isinstance(mode, SelfTest)), None)

    @property
    def _verdict(self) -> Verdict:
        return self.mode.judge(self.keeper.position, self.row, self.row.steady)

    # What the board reports. An edge goes straight to `row`.

    def board_found(self, size: int, down: Flaps, now: float) -> None:
        is_first = not self.keeper.position.size
        self._table.fit_to(size, now)
        self._resume_from(Offline)
        self.row.moved(down, now)
        if test := self._test:
            test.board_answers(True, now)
            test.hear(self.row, now)
        elif is_first and ROLL in self.row.closed:
            self._test_alone(now)
        self.flaps_settled(down, now)

    def board_lost(self, trouble: str, now: float) -> None:
        self._leave_menu(None, now)
        self._interrupt(Offline(trouble))
        self.keeper.note(pressed_at=None)
        self._ignores_release = False
        self.row.roll_moved(False, now)
        if test := self._test:
            test.board_answers(False, now)

    def flaps_settled(self, steady: Flaps, now: float) -> None:
        if moved := self.row.settled(steady, now) - self.keeper.position.venue.broken:
            self.keeper.touch(now)
            if not self._test:
                self._after_a_flap(moved, now)
        self.tick(now)

    def _after_a_flap(self, moved: Flaps, now: float) -> None:
        position, mode, sound = self.keeper.position, self.mode, Sound.TICK
        if isinstance(mode, Menu):
            if id := mode.picked(moved, self.row):
                self._pick(mode, id, now)
            elif mode.offers_a_new_game and moved & position.in_play:
                self._leave_menu(None, now)
        elif self._was_cleared_by_strangers(moved):
            self._open_menu(self.row.steady, Topic("new_game"))
            sound = Sound.WRONG  # a player who is back from the bar must look before tapping
        else:
            if moved & self._verdict.wrong and not isinstance(mode, Reset):
                sound = Sound.WRONG
            if type(mode) is RealDiceTurn:  # which takes back the question "No move?"
                self._go(RealDiceTurn(left_by_menu=mode.left_by_menu & self.row.steady))
        self._deaf_until = -inf
        self.keeper.note(cue=Cue(sound, now))

    def _was_cleared_by_strangers(self, moved: Flaps) -> bool:
        position = self.keeper.position
        flaps = position.in_play - position.stuck - self.row.faulty
        return bool(
            position.playing and position.was_left and moved & flaps and not flaps & self.row.steady
        )

    def _is_held(self, seconds: float, now: float) -> bool:
        since = self.keeper.position.pressed_at
        return self.row.roll_is_down and since is not None and now >= since + seconds

    def _hold(self) -> None:
        """In the menu it leads back to the top, so that leaning on ROLL answers no question."""
        if isinstance(mode := self.mode, Menu):
            self._open_menu(mode.scene.at_rest)
        elif len(self._modes) == 1:
            self._open_menu(self._down_at_press)

    def roll_pressed(self, now: float) -> None:
        self.row.came_to_rest(ROLL)
        self.keeper.touch(now, pressed_at=now, confirming=("", -inf))
        self._ignores_release, self._down_at_press = False, self.row.steady

    def roll_released(self, seconds: float, now: float) -> None:
        self.row.came_to_rest(ROLL)
        self.keeper.touch(now, pressed_at=None)
        if self._ignores_release:
            self._ignores_release = False
            if isinstance(mode := self.mode, Menu):  # flaps may have moved under the hold
                self._show_page(mode)
        elif test := self._test:
            test.tapped(now - seconds)
        elif seconds >= HOLD:
            self._hold()
        elif now - seconds >= self._deaf_until:
            tap, was_on = self.mode.tap(self.keeper.position, self._verdict), self.keeper.match_on
            self._tap(tap, now)
            if tap == gestures.Skip() or (was_on and not self.keeper.match_on):
                self._deaf_until = now + DOUBLE_TAP
        self.tick(now)

    def _tap(self, tap: Tap | None, now: float) -> None:
        keeper, position, mode = self.keeper, self.keeper.position, self.mode
        keeper.note(refusals=position.refusals + 1 if tap == gestures.Refuse() else 0)
        match tap:
            case gestures.Throw(count):
                keeper.go_on(self._verdict.chosen, now)
                dice = keeper.throw(count, lands_at=now + position.venue.tumble)
                self._go(Rolling(dice, keeper.pending.is_saved))
            case gestures.GoOn():
                keeper.go_on(self._verdict.chosen, now)
            case gestures.NoMove() if isinstance(mode, RealDiceTurn) and mode.asks_no_move:
                keeper.write(HadNoMove(), now)
            case gestures.NoMove():
                self._go(RealDiceTurn(asks_no_move=True))
            case gestures.Skip() if isinstance(mode, HouseTurn):
                self._go(replace(mode, skip_by=min(mode.skip_by, now + PLAN_AWAITED)))
            case gestures.LeaveMenu() if isinstance(mode, Menu):
                self._leave_menu(offers.yes(mode.topic), now, mode.topic.name)
            case gestures.SeatPlayers(players):
                with contextlib.suppress(Refused):  # a phone has just started a match
                    self._table.obey(commands.Choose(players=players), now)
            case gestures.Refuse():
                keeper.note(refused_until=now + REFUSAL_SHOWN, cue=Cue(Sound.WRONG, now))

    # Commands

    def obey(self, command: Command, now: float) -> None:
        """Raises Refused, and then changes nothing."""
        keeper, test = self.keeper, self._test
        match command:
            case commands.AskForTap(""):
                if isinstance(self.mode, Menu) and self.mode.asks_for_the_owner:
                    self._leave_menu(None, now)
            case commands.AskForTap(topic):
                self._take_the_box(now)
                self._open_menu(self.row.steady, Topic(topic))
            case commands.Resume(stored):
                self._take_the_box(now)
                keeper.resume(stored, now)
                keeper.write_table(now)  # after any from before that is still to be saved
                self._go(self._where_it_left_off(now))
                self._table.fit_to(keeper.position.size, now)
            case commands.TestLamps():
                self._take_the_box(now)
                self._table.obey(command, now)
            case commands.TestSwitches():
                self._take_the_box(now)
                self._test_alone(now)
            case commands.BeginTest(parts):
                self._begin_test(parts, False, now)
            case commands.AnswerTest(answer) if test:
                test.walk.answer(answer)
            case commands.StopTest() if test:
                test.walk.stop()
            case _:
                self._carry_out(command, self.row.steady, now)
        self.tick(now)

    def _carry_out(self, command: Command, down: Flaps, now: float) -> None:
        """`down` is where the flaps stand for the game, which in the menu is not where they are."""
        keeper, position = self.keeper, self.keeper.position
        match command:
            case commands.ChooseDice(dice):
                open = position.turn.open - self._modes[0].judge(position, self.row, down).chosen
                keeper.touch(now, dice_chosen=(open, dice))
            case commands.LeaveOut(flaps):
                keeper.leave_out(
                    position.stuck | flaps, position.stuck_up | flaps - self.row.steady, now
                )
            case _:
                self._table.obey(command, now)

    def _take_the_box(self, now: float) -> None:
        """For the owner's page, which never takes it from those who are playing."""
        keeper = self.keeper
        if keeper.position.playing or keeper.pending.latest:
            raise Refused("match on")
        if self._test or isinstance(self.mode, Offline):
            raise Refused("box busy")
        self._leave_menu(None, now)
        self._end_press()
        keeper.touch(now)

    # What time and settled flaps bring

    def step(self, now: float) -> None:
        """Just after a look at the board. After a freeze, only that tells a hold from a tap."""
        if self._is_held(HOLD, now):
            self._hold()
        self.tick(now)

    def tick(self, now: float) -> None:
        keeper, pending = self.keeper, self.keeper.pending
        self.row.recover(now)
        if test := self._test:
            self._step_test(test, now)
        for entry in keeper.reveal(now):
            self._after_an_event(entry, now)
        if isinstance(game := self._modes[0], Rolling) and pending.is_saved:
            self._go(Rolling(game.dice, is_saved=True))
        is_for_strangers = isinstance(self.mode, Menu) and self.mode.offers_a_new_game
        if now >= keeper.position.touched_at + menu.KEPT and not is_for_strangers:
            self._leave_menu(None, now)
        before = keeper.position
        self._table.tick(now)
        has_changed = (keeper.position.venue, keeper.position.lineup) != (
            before.venue,
            before.lineup,
        )
        if isinstance(self.mode, Menu) and has_changed and not self.mode.asks_for_the_owner:
            self._open_menu(self.mode.scene.at_rest)  # its items may be gone
        if len(self._modes) == 1:  # the flaps are known, and are the game's
            self._follow_flaps(now)
        if now >= pending.reveals_at:  # what was just written need not wait
            self.tick(now)
        elif pending.latest and isinstance(self._modes[0], PlayerTurn):
            self._go(Scoring())

    def _step_test(self, test: SelfTest, now: float) -> None:
        test.step(now)
        if test.cue != self.keeper.position.cue:
            self.keeper.note(cue=test.cue, touched_at=now)
        if test.is_over:
            self._resume_from(SelfTest)
            self._end_press()

    def _after_an_event(self, entry: Entry, now: float) -> None:
        mode, event = self._modes[0], entry.event
        if entry.ended_turn or entry.ended_match:
            self._go(Reset())
            self._leave_menu(None, now)
            if isinstance(mode, HouseTurn):
                self._end_press()
                self.keeper.note(touched_at=now)  # so that the screen begins with its result
        elif isinstance(event, Started):
            self._leave_menu(None, now)
            self._go(mode if isinstance(mode, Rolling) else Reset())
        elif isinstance(mode, HouseTurn):
            if isinstance(event, Joined):
                self._go(Reset())
            elif isinstance(event, Thrown):
                self._go(HouseTurn(until=now + HOUSE_THINKS, skip_by=mode.skip_by))
        elif isinstance(event, Thrown):
            self._go(PlayerTurn())

    def _follow_flaps(self, now: float) -> None:
        keeper, position, mode, steady = (
            self.keeper,
            self.keeper.position,
            self.mode,
            self.row.steady,
        )
        if freed := position.stuck - (steady ^ position.stuck_up):
            keeper.leave_out(position.stuck - freed, position.stuck_up - freed, now)
        if isinstance(mode, HouseTurn):
            self._play_house(mode, now)
        elif keeper.pending.latest:
            return
        elif isinstance(mode, Reset) and not self._verdict.wrong:
            self._go(self._turn(now) if position.playing else Lobby(down_before=steady))
            if position.playing and position.real_dice:
                keeper.write(Began(), now)
        elif isinstance(mode, Lobby) and mode.down_before - steady:
            self._go(Lobby(mode.down_before & steady))
        elif isinstance(mode, PlayerTurn) and mode.shuts_the_box(position, self._verdict):
            keeper.write(Lowered(self._verdict.chosen), now)

    def _play_house(self, mode: HouseTurn, now: float) -> None:
        keeper = self.keeper
        if not (sheet := keeper.match_on) or not sheet.house_plays:
            return
        if now >= mode.skip_by or (mode.skip_by < inf and keeper.house_is_ready):
            keeper.finish_house_turn(mode.move, now)
        elif now < mode.until or keeper.pending.latest or self._is_held(0, now):
            return  # under a press too, or the turn's end would cut short the way to the menu
        elif mode.move:
            keeper.write(Lowered(mode.move), now)  # and the next tick throws
            self._go(replace(mode, move=NO_FLAPS))
        elif sheet.turn.legal_moves:
            self._go(replace(mode, until=now + HOUSE_MOVES, move=keeper.house_move(sheet)))
        else:
            dice = keeper.throw(keeper.house_dice(sheet), now + keeper.position.venue.tumble)
            self._go(replace(mode, in_the_air=len(dice)))

    def next_change(self, now: float) -> float:
        """When `tick` next has something to do, or the view changes by itself."""
        position, game, test = self.keeper.position, self._modes[0], self._test
        moments = [*self._table.moments, self.row.recovers_at, position.touched_at + menu.KEPT]
        moments += [] if position.pressed_at is None else [position.pressed_at + HOLD]
        moments += [game.until, game.skip_by] if isinstance(game, HouseTurn) else []
        moments += [test.due] if test else []
        return min((moment for moment in moments if moment > now), default=inf)

    def view(self, now: float) -> View:
        keeper = self.keeper
        return view_of(
            self.mode, self._modes[0], self._test, keeper.position, self.row, keeper.pending, now
        )

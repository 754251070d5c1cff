"""Whatever hands do: nothing raises, only legal moves become final, and there is a way back."""

import contextlib
import random
from itertools import combinations, product

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from support.soaks import quick_only
from support.virtual_box import VirtualBox

from shutbox.box.state import state_of
from shutbox.game import PRESETS
from shutbox.odds.opponent import OPPONENTS
from shutbox.referee import gestures
from shutbox.referee.commands import EndMatch, Join, Rematch
from shutbox.referee.sheet import HadNoMove, Lowered, Thrown
from shutbox.referee.view import Ask
from shutbox.screen.render import Timer, lay_out
from shutbox.screen.text import HEIGHT, WIDTH
from shutbox.table import commands
from shutbox.table.commands import Choose, Name
from shutbox.table.notice import Refused


class RandomDiceBox(VirtualBox):
    def throw(self, count):
        return tuple(self.dice_from.randint(1, 6) for _ in range(count))


class AnyHands(RuleBasedStateMachine):
    @initialize(
        rules=st.sampled_from(list(PRESETS)),
        players=st.integers(1, 3),
        down=st.sets(st.integers(1, 9), max_size=2),
        tumble_ms=st.sampled_from([0, 300]),
        seed=st.integers(0, 999),
        opponent=st.sampled_from(["none", "none", "easy", "perfect"]),
        real_dice=st.sampled_from([False, False, True]),
    )
    def power_on(self, rules, players, down, tumble_ms, seed, **table):
        board = {"tumble_ms": tumble_ms}
        self.box = RandomDiceBox(rules, players, down, board, tuple(PRESETS), **table)
        self.box.dice_from = random.Random(seed)
        self.box.box._keeper.pick = random.Random(seed).randrange  # the draw, and the easy house
        self.checked, self.open, self.dice = 0, None, ()

    @rule(flap=st.integers(0, 11), pause=st.sampled_from([0, 0.003, 0.05]))
    def flip(self, flap, pause):
        flap = flap % self.box.wiring.size + 1
        self.box.bench.set_flap(flap, flap not in self.box.bench.looks.down)
        self.box.wait(pause)

    @rule(pressed=st.booleans(), pause=st.sampled_from([0.003, 0.1, 1.2, 5.2, 8.2]))
    def use_the_button(self, pressed, pause):
        self.box.bench.set_roll(pressed)
        self.box.wait(pause)

    @rule(minutes=st.sampled_from([0.01, 0.01, 6, 31]))
    def walk_away(self, minutes):
        self.box.idle(minutes)

    @rule(picks=st.lists(st.integers(0, 8), max_size=4), then_tap=st.booleans())
    def use_the_menu(self, picks, then_tap):
        """The throw that waits is the same afterwards, unless its turn has been ended."""
        box = self.box
        box.let_go()
        box.wait(0.4)
        before, waiting = len(box.news), box.phase == "move" and box.dice
        box.tap(8.1) if not box.menu else None
        for pick in picks:
            if box.menu:
                box.tip(box.menu.items[pick % len(box.menu.items)].flap)
        if box.menu and then_tap:
            box.tap()
        if waiting and not any(e.ended_turn or e.ended_match for e in box.news[before:]):
            assert box.dice == waiting

    @rule(
        command=st.sampled_from([Join(), EndMatch(), Rematch(), Rematch(now=True), Name(2, "Bo")])
        | st.builds(Choose, st.sampled_from(list(PRESETS)), opponent=st.sampled_from(OPPONENTS))
    )
    def use_a_phone(self, command):
        with contextlib.suppress(Refused):
            self.box.submit(command)

    @rule(
        command=st.builds(commands.Queue, st.lists(st.sampled_from("ABCDE"), max_size=3))
        | st.builds(commands.Draw, st.just("VWXYZ"), heat_size=st.integers(2, 4))
        | st.builds(commands.NoShow, st.integers(0, 5))
        | st.builds(commands.Replay, st.integers(0, 2), st.integers(0, 3))
        | st.builds(commands.Casual, st.booleans())
        | st.sampled_from([commands.Skip(), commands.Enter(["Late"]), commands.EndKnockOut()])
    )
    def run_the_night(self, command):
        self.use_a_phone(command)

    @invariant()
    def a_heat_is_played_by_its_own_entrants(self):
        view = self.box.view
        knockout, next_heat = view.lineup.knockout, view.lineup.next_heat
        if view.table.called == "heat" and knockout and not view.turn:
            names = [knockout.names[each] for each in next_heat.players]
            assert list(view.table.seat_names[: view.table.seats]) == names

    @rule()
    def go_back_to_the_lobby(self):
        """In five gestures, besides putting flaps back."""
        box, gestures_made = self.box, 0
        box.let_go()
        box.wait(0.4)
        while box.player or box.menu:
            gestures_made += 1
            offered = {item.id: item.flap for item in box.menu.items} if box.menu else {}
            if not box.menu:
                box.tap(8.1)
            elif box.player and box.menu.topic == "" and (flap := offered.get("end_match")):
                box.tip(flap)
                box.tip(flap) if box.menu and not box.menu.topic else None  # it was not at rest
            else:
                box.tap()
            assert gestures_made <= 5
        box.lift()
        assert box.phase == "lobby"

    @rule(throws=st.integers(1, 5))
    def do_what_the_box_shows(self, throws):
        self.box.let_go()
        for _ in range(throws):
            self.follow_until_a_throw()

    def follow_until_a_throw(self):
        box, before = self.box, self.throws()
        for _ in range(40):
            view = box.view
            if self.throws() > before:
                return
            if view.phase in ("rolling", "house"):
                box.wait(0.6)
            elif view.menu:
                box.tap()
            elif view.to_raise:
                box.lift(max(view.to_raise))
            elif view.wrong:
                [*map(box.tip, view.stuck)] if view.phase == "lobby" else box.lower(*view.to_lower)
            elif isinstance(view.tap, gestures.SeatPlayers):
                box.lift(view.tap.players)
            elif view.tap == gestures.NoMove():
                box.tap()
            elif view.phase == "move" and not view.lit and view.real_dice:  # only stuck flaps fit
                box.lift(*view.chosen) if view.chosen else [*map(box.tip, view.stuck)]
            elif view.phase == "move":
                box.lower(min(view.lit))
            else:
                assert box.bench.looks.roll_lamp
                box.tap()
        raise AssertionError(f"no way back to play from {box.view}")

    def throws(self):
        return sum(isinstance(entry.event, Thrown | Lowered | HadNoMove) for entry in self.box.news)

    @invariant()
    def only_legal_moves_are_final_and_the_events_tell_the_whole_match(self):
        """By its own sums, with none of the game's code."""
        view = self.box.view
        for entry in self.box.news[self.checked :]:
            event, rules = entry.event, entry.sheet.table.rules
            if isinstance(event, Thrown | Lowered | HadNoMove) and self.open is None:
                self.open = set(rules.flaps - entry.sheet.stuck)  # a turn's first
            if isinstance(event, Thrown):
                self.dice = event.dice
            if isinstance(event, Lowered):
                assert event.flaps <= self.open
                real = [
                    dice for n in range(rules.dice) for dice in product(range(1, 7), repeat=n + 1)
                ]
                throws = [self.dice] if self.dice else real * entry.sheet.table.real_dice
                assert any(sum(event.flaps) in reachable(dice, rules.move) for dice in throws)
                self.open -= event.flaps
            if (turn := entry.ended_turn) and turn.score is not None:
                assert turn.score == score(self.open - entry.sheet.stuck, rules.score)
            if turn or entry.ended_match:
                self.open, self.dice = None, ()
        self.checked = len(self.box.news)
        if view.ask is Ask.MOVE:
            assert (view.open, view.dice) == (self.open, self.dice)

    @invariant()
    def the_lamps_tell_the_truth(self):
        view = self.box.view
        assert not (view.lit and view.wrong)
        if view.phase in ("move", "roll"):
            assert view.lit <= view.open - view.down
        if view.phase in ("move", "roll", "menu") and not view.wrong:
            assert self.box.bench.looks.lamps == view.lit

    @invariant()
    def every_view_can_be_put_into_words_and_drawn(self):
        view = self.box.view
        page = lay_out(view, Timer(self.box.now))
        assert (page.width, page.height, bool(state_of(view)["message"])) == (WIDTH, HEIGHT, True)


def score(open, kind):
    digital = int("".join(map(str, sorted(open))) or 0)
    return {"sum": sum(open), "count": len(open), "digital": digital}[kind]


def reachable(dice, move):
    if move == "plus-minus":
        parts = (part for size in range(len(dice)) for part in combinations(dice, size))
        return {sum(dice) - 2 * sum(part) for part in parts}
    return {sum(dice), *dice} if move == "single" else {sum(dice)}


@pytest.mark.parametrize("games", quick_only([15], among=[15, 50]))
def test_any_hands(games):
    run_state_machine_as_test(
        AnyHands, settings=settings(max_examples=games, stateful_step_count=40)
    )

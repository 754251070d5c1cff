"""Whatever hands do: nothing raises, only legal moves become final, and there is a way back."""

import random
from itertools import combinations

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from support.virtual_box import VirtualBox

from shutbox.game import PRESETS
from shutbox.referee import gestures
from shutbox.referee.sheet import Lowered, Thrown
from shutbox.referee.view import Ask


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
    )
    def power_on(self, rules, players, down, tumble_ms, seed):
        self.box = RandomDiceBox(rules, players, down, {"tumble_ms": tumble_ms}, tuple(PRESETS))
        self.box.dice_from = random.Random(seed)
        self.checked, self.open, self.dice = 0, set(), ()

    @rule(flap=st.integers(0, 11), pause=st.sampled_from([0, 0.003, 0.05]))
    def flip(self, flap, pause):
        flap = flap % self.box.wiring.size + 1
        self.box.bench.set_flap(flap, flap not in self.box.bench.looks.down)
        self.box.wait(pause)

    @rule(pressed=st.booleans(), pause=st.sampled_from([0.003, 0.1, 1.2, 5.2]))
    def use_the_button(self, pressed, pause):
        self.box.bench.set_roll(pressed)
        self.box.wait(pause)

    @rule(minutes=st.sampled_from([0.01, 0.01, 6, 31]))
    def walk_away(self, minutes):
        self.box.idle(minutes)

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
            if view.phase == "rolling":
                box.wait(0.3)
            elif view.to_raise:
                box.lift(max(view.to_raise))
            elif view.wrong:
                box.lift(*view.stuck) if view.phase == "lobby" else box.lower(*view.to_lower)
            elif isinstance(view.gestures.tap, gestures.SeatPlayers):
                box.lift(view.gestures.tap.players)
            elif view.phase == "move":
                box.lower(min(view.lit))
            else:
                assert box.bench.looks.roll_lamp
                box.tap()
        raise AssertionError(f"no way back to play from {box.view}")

    def throws(self):
        return sum(isinstance(entry.event, Thrown) for entry in self.box.news)

    @invariant()
    def only_legal_moves_are_final_and_the_events_tell_the_whole_match(self):
        """By its own sums, with none of the game's code."""
        view = self.box.view
        for entry in self.box.news[self.checked :]:
            event, rules = entry.event, entry.sheet.table.rules
            if isinstance(event, Thrown):
                if not self.dice:  # a turn's first
                    self.open = set(rules.flaps - entry.sheet.stuck)
                self.dice = event.dice
            if isinstance(event, Lowered):
                assert event.flaps <= self.open
                assert sum(event.flaps) in reachable(self.dice, rules.move)
                self.open -= event.flaps
            if (turn := entry.ended_turn) and turn.score is not None:
                assert turn.score == score(self.open, rules.score)
            if turn or entry.ended_match:
                self.dice = ()
        self.checked = len(self.box.news)
        if view.ask is Ask.MOVE:
            assert (view.open, view.dice) == (self.open, self.dice)

    @invariant()
    def the_lamps_tell_the_truth(self):
        view = self.box.view
        assert not (view.lit and view.wrong)
        assert view.lit <= view.open - view.down
        if view.phase in ("move", "roll") and not view.wrong:
            assert self.box.bench.looks.lamps == view.lit


def score(open, kind):
    digital = int("".join(map(str, sorted(open))) or 0)
    return {"sum": sum(open), "count": len(open), "digital": digital}[kind]


def reachable(dice, move):
    if move == "plus-minus":
        parts = (part for size in range(len(dice)) for part in combinations(dice, size))
        return {sum(dice) - 2 * sum(part) for part in parts}
    return {sum(dice), *dice} if move == "single" else {sum(dice)}


TestAnyHands = AnyHands.TestCase
TestAnyHands.settings = settings(max_examples=120, stateful_step_count=40)

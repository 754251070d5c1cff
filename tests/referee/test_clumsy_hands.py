"""Whole evenings of double taps, long presses, brushed flaps and requests that are sent twice.

Nothing may be lost unless the screen asked first.
"""

import contextlib
import random
from collections import Counter
from itertools import product

import pytest
from support.soaks import quick_only
from support.virtual_box import VirtualBox

from shutbox.referee.commands import Join, Rematch
from shutbox.referee.gestures import HOLD
from shutbox.referee.sheet import Abandoned, GaveUp, Named
from shutbox.referee.view import Ask
from shutbox.table.commands import Choose, Name, Queue
from shutbox.table.notice import Refused

ENDS_A_MATCH = {"end_match", "give_up", "new_game"}
CLEARS_THE_TABLE = {"clear_names", "new_game", "skip"}


class Evening(VirtualBox):
    def __init__(self, seed):
        self.chance, self.seen = random.Random(seed), Counter()
        super().__init__(players=2, board={"tumble_ms": 300})
        self.box._keeper.pick = self.chance.randrange

    def throw(self, count):
        return tuple(self.chance.randint(1, 6) for _ in range(count))

    @contextlib.contextmanager
    def watched(self, answers=False, picks=False):
        """One movement of a hand. Only a tap `answers`, and only a flap `picks`."""
        before, since = self.view, len(self.news)
        topic = before.menu.topic if before.menu else None
        yield
        after, news, question = self.view, self.news[since:], topic if answers else None
        if any(isinstance(entry.event, Abandoned | GaveUp) for entry in news):
            assert question in ENDS_A_MATCH
            self.seen["asked first"] += 1
        if any(entry.ended_match for entry in news):
            self.seen["matches"] += 1
            self.ended_at = self.now
        was_called = after.table.called and (before.turn or before.lineup.is_due)
        if question in CLEARS_THE_TABLE or was_called:
            return
        # A name that a phone gave while the dice were in the air shows when they land.
        was_typed = before.phase == "rolling" and any(isinstance(e.event, Named) for e in news)
        assert set(before.table.names) - {""} <= set(after.table.names) or was_typed
        if not (picks and topic is not None):
            assert choices(after) == choices(before)
            assert after.table.people == before.table.people or before.ask is Ask.SEAT

    def touch_roll(self, seconds):
        with self.watched(answers=seconds < HOLD):
            self.tap(seconds)

    def move_flap(self, flap):
        with self.watched(picks=True):
            (self.lift if flap in self.bench.looks.down else self.lower)(flap)

    def press_roll(self):
        slip = self.chance.choices(["none", "double", "slow", "lean"], [5, 3, 1, 1])[0]
        self.seen[slip] += 1
        self.touch_roll({"slow": 1.3, "lean": self.chance.uniform(1.6, 9)}.get(slip, 0.1))
        if slip == "double":
            result = self.match if self.match and self.match.is_over else None
            just_ended = result and self.now == self.ended_at
            self.touch_roll(0.1)
            assert not just_ended or self.match in (result, None)

    def send_twice(self, command):
        self.submit(command)
        once = self.view
        self.submit(command)
        assert (self.table, self.lineup, self.match) == (once.table, once.lineup, once.match)
        self.seen["twice"] += 1

    def use_a_phone(self):
        name, pick = f"Sample {self.seen['twice']}", self.chance.choice
        commands = [Name(pick([1, 2]), name), Rematch(), Join(3)]
        commands += [Choose(pick(["classic", "pub", "pairs"]), opponent=pick(["none", "easy"]))]
        commands += [Queue([name, f"{name}b"])] * (not self.lineup.queue)
        command = pick(commands)
        with contextlib.suppress(Refused):
            self.send_twice(command)

    def do_what_the_box_shows(self):
        view = self.view
        if view.phase == "rolling" or (view.phase == "house" and self.chance.random() < 0.7):
            self.wait(0.4)
        elif view.menu or view.phase == "house":
            self.press_roll()
        elif view.wrong or view.players_asked:
            self.move_flap(min(view.wrong or {view.players_asked}))
        elif view.phase == "move" and view.lit:
            self.move_flap(max(view.lit))
        else:
            self.press_roll()

    def go_on(self):
        odds = self.chance.random()
        if odds < 0.1:
            flap = self.chance.randint(1, 9)
            self.move_flap(flap)
            self.press_roll() if odds < 0.02 else None
            self.move_flap(flap)
        elif odds < 0.13:
            self.use_a_phone()
        elif odds < 0.135:
            with self.watched():
                self.wait(self.chance.uniform(10, 100 if not self.turn else 240))
        else:
            self.do_what_the_box_shows()

    ended_at = None


def choices(view):
    table = view.table
    return table.preset, table.rules, table.opponent, table.real_dice, view.hints, view.language


@pytest.mark.parametrize("plan", quick_only([(4, 3)], among=[(4, 3), *product(range(4), [12])]))
def test_nothing_is_lost_without_a_question(plan):
    seed, matches = plan
    evening = Evening(seed)
    while evening.seen["matches"] < matches:
        evening.go_on()
    assert min(evening.seen[slip] for slip in ("double", "slow", "lean", "twice")) >= 5

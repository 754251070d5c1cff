"""The browser's parts that need no browser. tests/web/test_site.py has the rest."""

import sqlite3
from dataclasses import replace

import pytest
from screen.scenes import CoachedBox
from support.virtual_box import VirtualBox

from shutbox.browser.link import Link
from shutbox.browser.solver import SolverWorker, answer
from shutbox.browser.store import BrowserStore
from shutbox.referee.commands import EndMatch
from shutbox.table.commands import Choose


class BoxInABrowser(VirtualBox):
    def __init__(self, kept, query=""):
        self.kept, self.link = kept, Link(query, "en")
        super().__init__()

    def extras(self):
        self.settings = replace(self.settings, venue=replace(self.link.settings.venue, tumble=0))
        self.store = BrowserStore(self.hear, self.kept.get("games", b""), "")
        self.store.stored = self.link.laid_over(self.store.stored)
        return {"store": self.store}

    def hear(self, name, key, value):
        self.kept["games" if name == "save" else key] = value
        if name == "save":
            self.store.saved(key, True)


def test_only_the_last_match_is_logged_but_every_record_stays():
    box = BoxInABrowser(kept := {})
    box.name("Ann")
    for _match in range(3):
        box.score_42()
        box.lift()
    box.roll(6, 5)
    (db := sqlite3.connect(":memory:")).deserialize(kept["games"])
    kinds = [kind for (kind,) in db.execute("SELECT type FROM log")]
    assert kinds == ["table_set", "match_started", "thrown"]
    box = BoxInABrowser(kept)
    assert (box.dice, box.leaders.all_time) == ((6, 5), ((42, "Ann"),) * 3)


def test_a_link_changes_the_next_match_and_keeps_the_names():
    box = BoxInABrowser(kept := {})
    box.submit(Choose(rules="pairs"))
    box.name("Ann")
    box.roll(1, 1)
    box = BoxInABrowser(kept, "?rules=PUB&players=3")
    assert (box.state["rules"], box.dice) == ("pairs", (1, 1))
    box.submit(EndMatch())
    box.lift()
    assert (box.table.preset, box.table.people, box.table.names[0]) == ("pub", 3, "Ann")


@pytest.mark.parametrize("query", ["rules=chess", "players=0", "players=" + "9" * 9000, "dice=7"])
def test_a_part_of_a_link_that_is_wrong_is_named_and_left_out(query):
    link = Link(f"?{query}&fbclid=x", "en")
    assert (link.wrong, link.settings) == ([query.split("=")[0]], Link("", "en").settings)


def test_nobody_else_wants_the_box_so_a_match_and_its_names_wait():
    box = BoxInABrowser({})
    box.name("Ann")
    box.idle(minutes=600)
    box.roll(6, 5)
    box.idle(minutes=600)
    assert (box.phase, box.names[0]) == ("move", "Ann")


def test_games_that_cannot_be_read_are_set_aside():
    box = BoxInABrowser(kept := {"games": b"not a database" * 100})
    assert box.notices == ("Damaged scores set aside",)
    box.roll(6, 5)
    assert BoxInABrowser(kept).dice == (6, 5)
    assert b"not a database" * 100 in kept.values()


def test_the_games_of_a_later_version_are_left_alone():
    (db := sqlite3.connect(":memory:")).execute("PRAGMA user_version = 999")
    box = BoxInABrowser(kept := {"games": db.serialize()})
    box.roll(6, 5)
    assert (box.dice, box.notices) == ((6, 5), ("Games are not being saved",))
    assert kept == {"games": db.serialize()}


class BoxWithASolver(VirtualBox):
    """Its solver's worker answers when the box has come to rest."""

    def __init__(self, has_numpy):
        self.has_numpy, self.asked = has_numpy, []
        self.solver = SolverWorker(lambda name, question: self.asked.append(question))
        super().__init__(players=2, hints=True)

    def extras(self):
        return {"solver": self.solver}

    def step(self):
        due = super().step()
        if not self.asked:
            return due
        with pytest.raises(StopIteration) as done:  # it has nothing to wait for here
            answer(self.asked.pop(), self.finds_numpy).send(None)
        self.solver.answered(done.value.value)
        return self.step()

    async def finds_numpy(self):
        return self.has_numpy


def test_the_solvers_worker_gives_a_boxs_odds_and_without_numpy_only_a_hint():
    boxes = CoachedBox(players=2, hints=True), BoxWithASolver(True), BoxWithASolver(False)
    for box in boxes:
        box.roll(6, 5)
    expected, whole, without = ((box.state["hint"], box.state["chances"]) for box in boxes)
    assert (whole, len(whole[1]), without) == (expected, 2, ([2, 9], []))

"""Every common wish takes at most five gestures: holds, taps and tipped flaps."""

import pytest
from support.virtual_box import WORKED_TURN, VirtualBox

from shutbox.components import load
from shutbox.referee.commands import PostRegulars

MOST = 5


class CountingBox(VirtualBox):
    """Its `dead` flap never moves, and the player knows which that is."""

    gestures, dead = 0, None

    def tap(self, seconds=0.1):
        self.gestures += 1
        super().tap(seconds)

    def tip(self, flap):
        self.gestures += 1
        super().tip(flap)

    def wish(self, *ids):
        """Gives the number of gestures."""
        self.gestures = 0
        self.open_menu()
        for wanted in ids:
            while (flap := self.flap_of(wanted)) in (None, self.dead):
                more = self.flap_of("more")
                self.tip(more + (more == self.dead))
                assert self.gestures < 20
            self.tip(flap)
        if self.menu:
            self.tap()
        return self.gestures

    def flap_of(self, wanted):
        return next((flap for flap, id in self.menu.items if id == wanted), None)


@pytest.fixture
def box(tmp_path):
    """With the games that a box offers by default, and regulars to lengthen the menu."""
    (file := tmp_path / "box.toml").touch()
    box = CountingBox(players=2, menu=load(file).venue.menu)
    box.submit(PostRegulars(("Ana", "Bo")))
    return box


@pytest.mark.parametrize("level", ["easy", "fair", "perfect"])
def test_playing_the_house(box, level):
    assert box.wish("opponent", level) + 1 <= MOST  # and the tap that starts
    assert box.table.opponent == level


@pytest.mark.parametrize("game", ["pub", "three-rounds", "best-of-3", "elimination"])
def test_another_game(box, game):
    assert box.wish("rules", game) + 1 <= MOST
    assert box.table.preset == game


def test_one_more_player_between_matches(box):
    box.name("Ana", "Bo")
    assert box.wish("players", "3", "no") <= MOST
    assert (box.table.seats, box.names[0]) == (3, "Ana")


@pytest.mark.parametrize("moves", range(1, len(WORKED_TURN) + 1))
def test_one_more_player_and_then_the_end_of_the_match(box, moves):
    box.play(WORKED_TURN[:moves])
    assert box.wish("add_player") <= MOST
    assert len(box.match.players) == 3
    assert box.wish("end_match") <= MOST
    assert box.match.is_over


@pytest.mark.parametrize("flap", range(1, 10))
def test_a_flap_that_is_stuck_down(box, flap):
    box.lower(flap)
    box.dead = flap
    assert box.wish("stuck") <= MOST
    assert box.stuck == {flap}


@pytest.mark.parametrize(
    ("rules", "flap"),
    [*(("classic", n) for n in range(1, 10)), *(("full-house", n) for n in range(1, 13))],
)
def test_a_flap_that_is_stuck_standing(rules, flap):
    box = CountingBox(rules, players=2)
    box.roll(6, 6)
    box.dead = flap
    assert box.wish("stuck", str(flap)) <= MOST
    assert box.stuck == {flap}

"""What the menu can do about a hold-up is told only to those who seem to need it."""

import pytest
from screen.reading import all_words, late_slide, words
from screen.scenes import FIRST_LATE
from support.virtual_box import WORKED_TURN, VirtualBox

from shutbox.screen.render import LATE, render
from shutbox.words import language


def late(view):
    return " / ".join(late_slide(view).words)


def test_only_the_last_flaps_in_the_way_may_be_stuck(box):
    box.play([*WORKED_TURN, ((5,), ())])
    box.wait(box.highlight.staging.seconds)
    assert "stuck" not in all_words(box.view) + late(box.view)
    box.lift(1, 2, 4, 5, 6, 8)
    assert late(box.view).endswith("7, 9 stuck? Hold ROLL")
    box.lift(9)
    assert late(box.view).endswith("Raise all flaps / Flap 7 stuck? Hold ROLL")
    assert not any("stuck" in words(box.view, slide) for slide in range(FIRST_LATE))


def test_a_flap_down_before_the_first_throw_may_be_stuck():
    box = VirtualBox(players=2)
    box.score_43()
    box.lift()
    box.lower(7)
    assert late(box.view).endswith("Raise the 7 / Flap 7 stuck? Hold ROLL")


@pytest.mark.parametrize(("spoken", "asked"), [("en", "2 players?"), ("fr", "2 joueurs")])
def test_the_lobby_keeps_asking_for_players(spoken, asked):
    language.speak(spoken)
    box = VirtualBox()
    box.lower(2)
    assert all(asked in words(box.view, slide) for slide in range(20))
    assert late(box.view).endswith(("Hold ROLL", "Maintenez LANCER"))


def test_a_match_left_alone_tells_of_the_menu(box):
    box.play([((6, 5), (9,))])
    assert render(box.view, box.now)[1] == box.touched_at + LATE
    assert "menu" not in all_words(box.view)
    assert late(box.view).endswith("9 down, need 2 / Hold ROLL for the menu")
    assert words(box.view, FIRST_LATE + 1) == words(box.view)

"""What a long hold does is told only to those who seem to need it."""

import pytest
from screen.reading import all_words, late_slide, words
from screen.scenes import FIRST_LATE, held
from support.virtual_box import WORKED_TURN, VirtualBox

from shutbox.screen.render import LATE, render
from shutbox.words import language


def late(view):
    return " / ".join(late_slide(view).words)


def test_only_the_last_flaps_in_the_way_may_be_jammed(box):
    box.play([*WORKED_TURN, ((5,), ())])
    assert "jammed" not in all_words(box.view) + late(box.view) + words(held(box, 0.2))
    box.lift(1, 2, 4, 5, 6, 8)
    assert late(box.view).endswith("Flaps 7, 9 jammed? / Hold ROLL 5 s")
    box.lift(9)
    assert late(box.view).endswith("Raise all flaps / Flap 7 jammed? Hold ROLL 5 s")
    assert not any("jammed" in words(box.view, slide) for slide in range(FIRST_LATE))
    assert words(held(box, 0.2)).endswith("Keep holding if jammed")


def test_a_flap_down_before_the_first_throw_may_be_jammed():
    box = VirtualBox(players=2)
    box.score_43()
    box.lift()
    box.lower(7)
    assert late(box.view).endswith("Raise the 7 / Flap 7 jammed? Hold ROLL 5 s")


@pytest.mark.parametrize(("spoken", "asked"), [("en", "2 players?"), ("fr", "2 joueurs")])
def test_the_lobby_keeps_asking_for_players(spoken, asked):
    language.speak(spoken)
    box = VirtualBox()
    box.lower(2)
    assert all(asked in words(box.view, slide) for slide in range(20))
    assert late(box.view).endswith(" 5 s")
    box.lower(3, 4)
    assert not late(box.view).endswith(" 5 s")


def test_a_match_left_alone_says_how_to_leave(box):
    box.play([((6, 5), (9,))])
    assert render(box.view, box.now)[1] == box.touched_at + LATE
    assert "To leave" not in all_words(box.view)
    assert late(box.view).endswith("9 down, need 2 / To leave: hold ROLL, / and tip a flap")
    assert words(box.view, FIRST_LATE + 1) == words(box.view)
    box.lower(2)
    assert "To leave" in late(box.view)
    box.press(7)
    assert words(box.view, FIRST_LATE) == "Let go to / give up / Tip a flap for the menu"

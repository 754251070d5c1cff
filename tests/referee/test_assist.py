"""How much the box helps."""

import json
import re

import pytest
from screen.reading import all_words

from shutbox.box.pages import page_state
from shutbox.table.commands import Prefer
from shutbox.table.notice import Invalid


def all_that_shows(box):
    state = page_state(box.view)
    told = [state[key] for key in ("message", "targets", "moves", "hint", "chase", "prospects")]
    return " ".join([json.dumps(told), all_words(box.view), *box.said])


@pytest.mark.parametrize("real_dice", [False, True])
def test_with_none_nothing_is_lit_and_no_sum_is_told_even_with_hints_on(start, real_dice):
    box = start(hints=True, real_dice=real_dice)
    box.choose("assist", "none")
    box.said.clear()
    box.tap() if real_dice else box.roll(6, 5)
    # Of the numbers that each step would give away, none is a die, a flap or a chance.
    for step, sums in [((), "11"), ((7,), "11|4"), ((3,), "11|10"), ((1,), "11"), ((2,), "11|13")]:
        box.lower(*step)
        assert not re.search(rf"\b({sums})\b", all_that_shows(box))
        assert {*box.watch_lamps(0.4)} == {frozenset(), box.wrong}
    box.tap()
    assert (box.refused, box.wrong, box.practice) == (True, {2}, False)
    assert not re.search(r"\b(11|13)\b", all_that_shows(box))


def test_with_none_a_big_throw_is_told_without_its_total(start):
    box = start(flaps=[2, 3, 6])
    box.submit(Prefer(assist="none"))
    box.roll(1, 1)
    box.lower(2)
    assert "This could shut it: 1 in 9." in box.message
    assert ("A 9" in all_that_shows(box), box.watch_lamps(1)) == (False, [set()])
    box.roll(4, 4)
    assert (page_state(box.view)["highlight"]["lines"], box.review) == ([], None)
    assert box.leaders.all_time[0].score == 9


def test_with_lights_the_pages_get_no_moves_and_the_choice_outlasts_a_power_cut(start):
    start().choose("assist", "lights")
    box = start()
    box.roll(2, 1)
    assert (box.lit, box.state["moves"], box.state["targets"]) == ({1, 2, 3}, [], [3])


def test_the_menu_gives_the_help_back_in_the_middle_of_a_turn(box):
    box.submit(Prefer(assist="none"))
    box.roll(2, 1)
    box.choose("assist", "moves")
    assert (box.lit, box.state["moves"]) == ({1, 2, 3}, [[3], [1, 2]])
    with pytest.raises(Invalid):
        box.submit(Prefer(assist="all"))

"""Light shows and sounds."""

from itertools import groupby

import pytest
from support.virtual_box import SHUTTING_TURN, VirtualBox

from shutbox.referee.lights import TUNES, Sound


def after_a_shut_box():
    box = VirtualBox()
    box.play(SHUTTING_TURN)
    return box


def after_a_win():
    box = VirtualBox(players=2)
    box.score_42()
    box.lift()
    box.score_43()
    return box


def longest_glow(box, seconds):
    samples = [box.wait(0.01) or box.bench.looks.lamps for _ in range(seconds * 100)]
    return max(len(list(run)) for lamps, run in groupby(samples) if lamps) * 0.01


def listen(box, action):
    heard = []
    box.bench.on_change = lambda looks: heard.append(looks.hertz)
    action()
    box.wait(2)
    assert box.bench.looks.hertz == 0
    return [hertz for hertz, _ in groupby(heard) if hertz]


def notes(sound):
    return [hertz for hertz, _ in TUNES[sound] if hertz]


def test_the_attract_pattern_is_one_light_that_never_stands_still(box):
    assert longest_glow(box, 8) < 0.2
    assert set(box.watch_lamps(4)) == {frozenset(), *(frozenset({n}) for n in range(1, 10))}


@pytest.mark.parametrize("celebrating", [after_a_shut_box, after_a_win])
def test_a_show_is_short_and_never_stands_still(celebrating):
    box = celebrating()
    assert longest_glow(box, 1) < 0.2
    box.wait(1.5)
    assert set(box.watch_lamps(2)) == {box.down, frozenset()}


@pytest.mark.parametrize("celebrating", [after_a_shut_box, after_a_win])
@pytest.mark.parametrize(
    "touch", [lambda box: box.press(0.05), lambda box: box.lift(9) or box.lower(9)]
)
def test_any_touch_ends_a_show(celebrating, touch):
    box = celebrating()
    touch(box)
    assert set(box.watch_lamps(0.9)) == {box.down, frozenset()}


def test_a_flap_ticks_once_however_it_bounces_and_a_wrong_one_buzzes(box):
    box.roll(6, 5)
    assert listen(box, lambda: box.lower(9)) == notes(Sound.TICK)
    assert listen(box, lambda: box.lower(5)) == notes(Sound.WRONG)
    assert listen(box, box.tap) == notes(Sound.WRONG)
    assert listen(box, lambda: box.lift(5)) == notes(Sound.TICK)


def test_raising_the_flaps_after_a_turn_is_not_wrong(box):
    box.score_42()
    box.wait(1)
    assert listen(box, lambda: box.lift(1)) == notes(Sound.TICK)


def test_a_shut_box_plays_its_tune(box):
    box.play([*SHUTTING_TURN[:-1], ((5, 4), (6, 2))])
    box.wait(1)
    assert listen(box, lambda: box.lower(1)) == notes(Sound.SHUT)


def test_an_ordinary_score_alone_is_no_win_to_celebrate(box):
    box.score_43()
    assert box.cue.sound is Sound.TICK

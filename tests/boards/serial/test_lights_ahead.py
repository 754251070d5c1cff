"""The board lights a flap's edge by itself, from what the host sent ahead."""

import pytest
from support.virtual_pico import SerialBox


@pytest.fixture
def box():
    box = SerialBox()
    box.roll(6, 5)
    return box


def lamps(box):
    return set(box.bench.looks.lamps), box.bench.looks.roll_lamp


@pytest.mark.parametrize("before", [(), (9,), (9, 2), (9, 5), (1, 2)])
@pytest.mark.parametrize("flap", [2, 5, 9])
def test_an_edge_gets_at_once_the_lights_that_the_host_would_answer(box, before, flap):
    box.lower(*before)
    box.bench.set_flap(flap, flap not in before)  # the host has no turn in this
    ahead = lamps(box)
    box.wait(0)
    assert ahead == lamps(box)


def test_an_answer_from_before_the_edge_does_not_undo_it(box):
    box.pico.stalled = True
    box.pico.board.sound(440)
    box.wait(0)  # which leaves an `L` on the cable
    box.pico.stalled, box.pico.host_stalled = False, True
    box.lower(9)
    assert (box.bench.looks.hertz, lamps(box)) == (440, ({2}, False))


def test_two_flaps_at_once_wait_for_the_host(box):
    box.pico.stalled = True
    for flap in 9, 2:
        box.bench.set_flap(flap, True)
    box.pico.stalled, box.pico.host_stalled = False, True
    box.wait(0)
    assert lamps(box) == (set(range(1, 10)), False)
    box.pico.host_stalled = False
    box.wait(0)
    assert lamps(box) == (set(), True)


def test_what_was_sent_for_one_throw_is_not_used_for_the_next(box):
    box.lower(9, 2)
    box.roll(1, 2)
    box.pico.host_stalled = True
    box.lower(3)
    assert lamps(box) == (set(), True)

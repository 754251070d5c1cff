"""What the box may expect of any board, on both."""

import pytest
from support.virtual_box import WORKED_TURN, VirtualBox
from support.virtual_pico import SerialBox

from shutbox.box.box import Box
from shutbox.game.pieces import flaps_up_to
from shutbox.wiring import NO_LEDS
from shutbox.wiring.board import NO_SIGNAL

REPORTS = ("board_found", "flaps_moved", "flaps_settled", "roll_pressed", "roll_released")


@pytest.fixture(params=[VirtualBox, SerialBox], ids=["gpio", "serial"])
def start(request):
    return request.param


@pytest.fixture
def reports(mocker):
    """What reaches the box, as lists of arguments."""
    spies = {name: mocker.spy(Box, name) for name in REPORTS}
    return lambda name: [call.args[1:] for call in spies[name].call_args_list]


def test_it_is_found_with_its_size_and_the_flaps_that_are_down(start, reports):
    start("twelve", down=[2, 12])
    assert reports("board_found") == [(12, {2, 12})]


def test_an_edge_is_reported_at_once_and_again_when_steady(start, reports):
    box = start()
    box.hardware.ground(box.wiring.switches[8], True)
    box.wait(0.008)
    assert (reports("flaps_moved"), reports("flaps_settled")) == ([({9},)], [])
    box.wait(0.02)
    assert reports("flaps_settled")[-1] == ({9},)


def test_a_spike_is_never_steady(start, reports):
    box = start()
    for pin in box.wiring.switches[0], box.wiring.roll:
        box.hardware.ground(pin, True)
        box.wait(0.012)
        box.hardware.ground(pin, False)
        box.wait(0.1)
    assert (set(reports("flaps_settled")), reports("roll_pressed")) == ({(frozenset(),)}, [])


def test_each_press_is_reported_once_with_its_length(start, reports):
    box = start(down=[1])
    for seconds in 0.03, 0.03, 1.5:
        box.tap(seconds)
    assert len(reports("roll_pressed")) == 3
    lengths = [length for (length,) in reports("roll_released")]
    assert lengths == pytest.approx([0.03, 0.03, 1.5], abs=0.005)


def test_a_press_that_began_before_power_on_is_no_press(start, reports, mocker):
    build = start.build_hardware

    def with_roll_held(box):
        hardware = build(box)
        hardware.bench.looks = hardware.bench.looks._replace(pressed=True)
        return hardware

    mocker.patch.object(start, "build_hardware", with_roll_held)
    start().let_go()
    assert (reports("roll_pressed"), reports("roll_released")) == ([], [])


def test_an_inverted_switch_reads_as_any_other(start):
    box = start(down=[4], board={"invert": frozenset({3, 4})})
    assert box.down == {4}
    box.lower(3)
    assert box.down == {3, 4}


@pytest.mark.parametrize("rules", ["classic", "ten", "twelve"])
def test_each_lamp_and_the_buzzer_obey_and_closing_ends_them(start, rules, mocker):
    box = start(rules)
    board, every = box.hardware.board, flaps_up_to(box.wiring.size)
    mocker.patch.object(box.box, "step", return_value=float("inf"))
    for flaps, roll, hertz in [*(({flap}, False, flap * 100) for flap in every), (every, True, 50)]:
        board.light(frozenset(flaps), roll, NO_SIGNAL)
        board.sound(hertz)
        box.wait(0.004)
        assert box.bench.looks[-3:] == (flaps, roll, hertz)
    board.close()
    for _ in range(5 * (start is SerialBox)):
        box.pico.firmware.step()
    assert box.bench.looks[-2:] == (False, 0)
    assert box.bench.looks.lamps <= {1, box.wiring.size}


def test_a_box_may_lack_every_optional_part(start):
    box = start(board={"leds": NO_LEDS, "roll_led": None, "buzzer": None, "display": "none"})
    box.play(WORKED_TURN)
    box.roll(5)
    assert box.scores == [[3]]


def test_the_worked_turn(start):
    box = start()
    box.play(WORKED_TURN[:-1])
    box.roll(6, 1)
    assert box.watch_lamps(0.5) == [{1, 6}]
    box.lower(1, 6)
    box.roll(5)
    assert box.last_turn.score == 3

"""Losing the board, and getting it back."""

import pytest
from support.virtual_box import SHUTTING_TURN, WORKED_TURN
from support.virtual_pico import SerialBox

from shutbox.screen.render import render
from shutbox.wiring.board import DARK
from shutbox_firmware import frames

PHASES = {
    "lobby": lambda box: None,
    "rolling": lambda box: box.roll(6, 5),
    "move": lambda box: (box.roll(6, 5), box.wait(0.5), box.lower(9)),
    "roll": lambda box: (box.roll(6, 5), box.wait(0.5), box.lower(9, 2)),
    "reset": lambda box: (
        box.roll(1, 1),
        box.wait(0.5),
        box.lower(2),
        box.roll(1, 1),
        box.wait(0.5),
    ),
}


def silence(wire):
    return lambda pico: setattr(getattr(pico, wire), "damage", lambda line: b"")


def mend(pico):
    pico.up.damage = pico.down.damage = bytes
    pico.stalled = False


OUTAGES = {
    "unplugged": (lambda pico: pico.unplug(), lambda pico: pico.plug()),
    "stalled": (lambda pico: setattr(pico, "stalled", True), mend),
    "mute": (silence("up"), mend),
    "deaf": (silence("down"), mend),
}


@pytest.mark.parametrize("outage", OUTAGES)
@pytest.mark.parametrize("phase", PHASES)
def test_an_outage_is_noticed_and_mended_within_two_seconds_each(phase, outage):
    box, (fail, restore) = SerialBox(players=2, board={"tumble_ms": 400}), OUTAGES[outage]
    PHASES[phase](box)
    assert box.phase == phase
    match, down = box.match, box.down
    fail(box.pico)
    box.until(lambda: box.phase == "offline", 2)
    box.tap()  # the dice cup is empty, so a throw now or later would raise
    box.wait(3)
    restore(box.pico)
    box.until(lambda: box.phase != "offline", 2)
    box.wait(0.5)
    assert (box.phase, box.match, box.down) == (phase.replace("rolling", "move"), match, down)
    assert not box.refused


def test_a_board_that_resets_is_wired_again_at_once():
    box = SerialBox()
    box.roll(4, 2)
    box.pico.reset()
    box.bench.set_flap(1, True)
    box.until(lambda: box.bench.looks.lamps == {2, 3, 5}, 2)


def test_flaps_moved_meanwhile_are_judged_and_may_shut_the_box():
    box = SerialBox()
    box.play([*SHUTTING_TURN[:-1], ((5, 4), ())])
    box.pico.unplug()
    box.lower(6, 2, 1)
    box.pico.plug()
    box.until(lambda: box.phase == "reset", 2)
    assert box.scores == [[0]]


def test_a_press_held_across_an_outage_does_nothing():
    box = SerialBox()
    box.play(WORKED_TURN[:1])
    box.press(0.2)
    box.pico.unplug()
    box.wait(5)
    box.pico.plug()
    box.wait(1)
    box.let_go()
    assert (box.phase, box.pressed_at, box.player) == ("roll", None, 1)


def test_a_tap_that_waited_while_the_host_stood_still_is_not_played():
    box = SerialBox()
    box.pico.host_stalled = True
    box.tap()
    box.wait(3)
    box.pico.host_stalled = False
    box.wait(1)
    assert box.phase == "lobby"


def test_a_board_that_stops_reading_never_blocks_the_host():
    box = SerialBox()
    box.pico.stalled = True
    box.pico.down.bytes += b"x" * 5000
    box.wait(5)
    assert "has stopped answering" in box.message


def test_firmware_of_another_protocol_version_is_named():
    box = SerialBox()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(frames, "VERSION", 2)
        answer = frames.Writer().line(frames.NO_SESSION, frames.NONE)
    box.pico.up.damage = lambda line: answer
    box.wait(1)
    assert box.message == "The board speaks protocol 2, and this shutbox 1. Run `shutbox flash`."


@pytest.mark.parametrize("is_raw", [True, False])
@pytest.mark.parametrize("has_firmware", [True, False])
def test_a_repl_is_rebooted_once(has_firmware, is_raw):
    box, reboots = SerialBox(), []

    def repl(typed):
        nonlocal is_raw
        if is_raw := is_raw and b"\x02" not in typed:
            return b""
        box.pico.up.bytes += typed + b">>> "
        if b"\x04" in typed:
            reboots.append(typed)
            if has_firmware:
                mend(box.pico)
        return b""

    box.pico.down.damage = repl
    box.wait(8)
    assert len(reboots) == 1
    assert box.phase == "lobby" if has_firmware else "no shutbox firmware" in box.message


def test_a_screen_that_fails_is_reported_and_painted_whole_when_it_returns():
    box = SerialBox()
    board, panel, picture = box.hardware.board, box.pico.panel, render(box.view, box.now)[0]
    panel.connected = False
    board.show(picture)
    box.wait(0.1)
    panel.connected = True
    with pytest.raises(OSError, match="No screen answers"):
        board.show(picture)
    box.wait(0.1)
    board.show(picture)
    assert panel.picture == picture

    box.pico.host_stalled = True
    box.wait(1)
    assert panel.picture == DARK
    box.pico.host_stalled = False
    box.until(lambda: panel.picture == picture, 2)

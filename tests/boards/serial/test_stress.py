"""A switch that chatters, a host that freezes, and a port that nobody reads."""

import pytest
from support.virtual_pico import SerialBox, usb

from shutbox.boards.serial.link import Pieces
from shutbox.wiring.board import Picture
from shutbox_firmware import frames


def listened_to(mocker, **board):
    box = SerialBox(board=board)
    listener = box.hardware.board._line[1]._listener = mocker.Mock(lighting_after=lambda flap: None)
    box.pico.up.carried.clear()
    return box, listener


def chatter(box, pin, seconds):
    """At 1 kHz, ending open."""
    for edge in range(round(seconds * 2000)):
        box.pico.ground(pin, edge % 2 == 0)
        box.wait(0.0005)


@pytest.mark.parametrize("debounce_ms", [0, 5, 20])
def test_a_chattering_flap_is_heard_at_a_pace_and_its_last_level_is_right(mocker, debounce_ms):
    box, heard = listened_to(mocker, debounce_ms=debounce_ms)
    chatter(box, box.wiring.switches[0], 1)
    assert 100 <= heard.flaps_moved.call_count <= len(box.pico.up.carried) <= 135
    assert not (debounce_ms and heard.flaps_settled.called)
    box.pico.ground(box.wiring.switches[0], True)
    box.wait(0.035)
    assert heard.flaps_moved.call_args.args == heard.flaps_settled.call_args.args == ({1},)


def test_chatter_holds_up_no_other_flap_no_press_and_no_picture(mocker):
    box, heard = listened_to(mocker)
    pico, pin, picture = box.pico, box.wiring.switches[0], Picture(bytes(range(256)) * 4, False)
    chatter(box, pin, 0.103)
    pico.ground(box.wiring.switches[4], True)
    pico.run()
    assert 5 in heard.flaps_moved.call_args.args[0]
    pico.board.show(picture)
    for pressed in True, False:
        pico.ground(box.wiring.roll, pressed)
        chatter(box, pin, 0.1)
    heard.roll_released.assert_called_once_with(pytest.approx(0.1, abs=0.002))
    assert (heard.flaps_settled.call_args.args, pico.panel.picture) == (({5},), picture)


@pytest.mark.parametrize(("frozen", "lengths"), [(0.6, [0.1]), (5, [])])
def test_a_frozen_host_never_lengthens_a_press(mocker, frozen, lengths):
    box, heard = listened_to(mocker)
    box.press(0.1)
    heard.roll_pressed.assert_called_once()
    box.pico.host_stalled = True
    box.bench.set_roll(False)
    box.wait(frozen)
    box.pico.host_stalled = False
    box.wait(1)
    released = [call.args[0] for call in heard.roll_released.call_args_list]
    assert released == pytest.approx(lengths, abs=0.002)


def test_a_player_whose_tap_spans_a_freeze_has_not_given_up():
    box = SerialBox()
    box.roll(6, 5)
    box.press(0.1)
    box.pico.host_stalled = True
    box.bench.set_roll(False)
    box.wait(5.5)
    box.pico.host_stalled = False
    box.wait(1)
    assert (box.phase, box.pressed_at, box.scores) == ("move", None, [[]])


def test_the_firmware_scans_on_while_its_usb_buffer_is_full(mocker):
    box, heard = listened_to(mocker)
    box.until(lambda: box.pico.up.carried, 0.3)
    box.wait(usb.READING_MS / 1000)
    box.pico.up.room, box.pico.host_stalled = usb.ROOM, True  # the wire fails a write past that
    box.wait(0.45)
    assert len(box.pico.up.bytes) == usb.ROOM
    box.tap(0.05)
    box.pico.host_stalled = False
    box.wait(0.1)
    heard.roll_released.assert_called_once_with(pytest.approx(0.05, abs=0.002))
    sent = b"".join(box.pico.up.carried)
    assert len(frames.Reader().feed(sent)) == sent.count(b"#")


def test_a_busy_board_may_answer_any_copy_of_a_piece():
    pieces = Pieces("ssd1306")
    pieces.show(Picture(bytes(range(256)) * 4, False))
    sent = {ms: piece for ms in range(0, 200, 7) if (piece := pieces.next(ms, ms / 1000))}
    assert (list(sent), len(set(sent.values()))) == ([0, 56, 112, 168], 1)
    pieces.done(0, True)
    assert pieces.next(200, 0.2) not in (None, sent[0])


def test_a_bouncing_flap_leaves_room_for_another_flaps_edge():
    box = SerialBox()
    pico, switches = box.pico, box.wiring.switches
    box.until(lambda: pico.up.carried.clear() or box.wait(0.15) or not pico.up.carried, 2)
    pico.up.room = usb.ROOM
    for edge in range(13):  # with no answer from the host meanwhile
        pico.ground(switches[0], edge % 2 == 0)
    pico.ground(switches[4], True)
    (report,) = frames.Reader().feed(pico.up.carried[-1])
    assert report.fields[1] == str(0b10001)

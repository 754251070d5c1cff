"""Real switches misbehave. These drive the mock pins edge by edge."""

import pytest
from support.virtual_box import SHUTTING_TURN, VirtualBox

from shutbox.referee.sheet import Thrown
from shutbox.wiring.board import NO_SIGNAL
from shutbox.wiring.lamps.chain import Chain


def pin_of(box, switch):
    return box.wiring.roll if switch == "roll" else box.wiring.switches[switch - 1]


def edges(box, switch, *milliseconds, closed=True):
    """Edges that alternate, each followed by its pause."""
    for pause in milliseconds:
        box.hardware.ground(pin_of(box, switch), closed)
        box.wait(pause / 1000)
        closed = not closed


def throws(box):
    return [entry.event.dice for entry in box.news if isinstance(entry.event, Thrown)]


def test_light_follows_the_first_edge_with_no_step_of_the_loop(box):
    box.roll(4, 2)
    box.hardware.ground(pin_of(box, 1), True)
    assert box.bench.looks.lamps == {2, 3, 5}


def test_a_bouncing_button_throws_once(box):
    box.faces.extend([6, 5, 1, 1])
    edges(box, "roll", 1, 2, 1, 4, 80, 1, 3, 6, 11, 100)
    assert (throws(box), box.refused) == ([(6, 5)], False)


def test_a_spike_on_the_button_does_nothing(box):
    edges(box, "roll", 19, 100)
    assert box.phase == "lobby"


def test_a_spike_does_not_cut_a_hold_in_two(box):
    edges(box, "roll", 900, 5, 900, 100)
    assert box.phase == "menu"


def test_a_spike_on_the_last_flap_does_not_shut_the_box(box):
    box.play([*SHUTTING_TURN[:-1], ((5, 4), (6, 2))])
    edges(box, 1, 10, 100)
    assert (box.phase, box.lit) == ("move", {1})


def test_a_spike_does_not_change_the_order_in_which_flaps_fell(box):
    box.roll(6, 5)
    box.lower(9, 5)
    edges(box, 9, 5, 100, closed=False)
    assert box.wrong == {5}


def test_a_tap_counts_only_steady_flaps(box):
    box.roll(6, 5)
    box.lower(9)
    edges(box, "roll", 80, 10)
    edges(box, 2, 15, 100)
    assert throws(box) == [(6, 5)]


def test_a_rattling_flap_holds_up_no_other_switch():
    box = VirtualBox("three-down")
    box.faces.extend([4, 5])
    for closed in True, False:
        box.hardware.ground(box.wiring.roll, closed)
        edges(box, 1, *[5] * 20)
    assert (box.dice, len(box.match.players)) == ((4, 5), 1)


def test_an_edge_that_is_never_reported_is_found_by_reading_again(box):
    box.roll(6, 5)
    box.hardware.factory.pin(pin_of(box, 9))._change_state(False)
    box.wait(0.4)
    assert (box.down, box.settled) == ({9}, True)


def test_a_lost_last_edge_of_a_bounce_never_counts_as_steady(box):
    box.play([*SHUTTING_TURN[:-1], ((5, 4), (6, 2))])
    edges(box, 1, 1)
    box.hardware.factory.pin(pin_of(box, 1))._change_state(True)
    box.wait(1)
    assert box.phase == "move"


def test_a_tap_survives_a_loop_that_is_late(box):
    box.faces.extend([6, 5])
    for closed in True, False:
        box.hardware.ground(box.wiring.roll, closed)
        box.now += 0.1
    box.wait(0)
    assert box.dice == (6, 5)


def test_a_fault_in_a_callback_is_logged_and_does_not_escape(box, mocker, caplog):
    mocker.patch.object(box.box, "flaps_moved", side_effect=RuntimeError("boom"))
    box.hardware.ground(pin_of(box, 1), True)
    assert "boom" in caplog.text


def test_an_inverted_switch_is_closed_while_its_flap_is_up():
    box = VirtualBox(board={"invert": frozenset({3})})
    assert (box.phase, box.hardware.factory.pin(pin_of(box, 3)).state) == ("lobby", False)
    box.play([((2, 1), (3,))])
    assert box.phase == "roll"


def test_a_broken_flap_counts_no_players_and_keeps_nobody_awake():
    box = VirtualBox(flaps=[1, 2, 4], board={"broken": frozenset({3})})
    touched = box.touched_at
    box.lower(3)
    assert box.touched_at == touched
    box.roll(2, 1)
    assert (len(box.match.players), box.lit) == (1, {1, 2})


@pytest.mark.parametrize("chain", [Chain(22, 23, 24), Chain(22, 23, 24, enable=27)])
def test_a_chain_of_shift_registers_lights_each_flap(chain):
    box = VirtualBox("full-house", board={"leds": chain})
    for flaps in set(), *({flap} for flap in range(1, 13)), {1, 8, 9, 12}:
        box.hardware.board.light(frozenset(flaps), False, NO_SIGNAL)
        assert box.bench.looks.lamps == flaps


@pytest.mark.parametrize("rules", ["classic", "twelve"])
def test_closing_leaves_the_box_dark_and_quiet(rules):
    box = VirtualBox(rules)
    box.hardware.board.light(frozenset({1, 9}), True, NO_SIGNAL)
    box.hardware.board.sound(440)
    box.hardware.board.close()
    looks = box.bench.looks
    assert (looks.lamps, looks.roll_lamp, looks.hertz) == (set(), False, 0)


def test_a_silent_buzzer_has_no_pwm_running(box):
    buzzer = box.hardware.factory.pin(box.wiring.buzzer)
    assert buzzer.frequency is None
    box.hardware.board.sound(440)
    assert (buzzer.frequency, buzzer.state) == (440, 0.5)
    box.hardware.board.sound(0)
    assert (buzzer.frequency, buzzer.state) == (None, 0)


def let_go_during_a_freeze(box, after):
    """Returns what delivers the edge, as the pin factory's thread would once it runs again."""
    pin = box.hardware.factory.pin(box.wiring.roll)
    box.press(0.05)
    box.now += after
    pin._change_state(True)
    box.now += 6
    return pin._call_when_changed


@pytest.mark.parametrize("debounce_ms", [0, 20])
@pytest.mark.parametrize("first", ["the edge", "the loop", "no edge at all"])
def test_a_tap_that_ends_while_the_process_is_frozen_is_still_a_tap(first, debounce_ms):
    box = VirtualBox(players=2, board={"debounce_ms": debounce_ms})
    box.play([((6, 5), (9, 2))])
    box.faces.extend([4, 3])
    deliver = let_go_during_a_freeze(box, after=0.05)
    if first == "the loop":
        box.step()
    if first != "no edge at all":
        deliver()
    box.wait(0.2)
    assert (box.player, box.dice) == (1, (4, 3))


def test_a_real_hold_during_a_freeze_is_still_a_hold():
    box = VirtualBox(players=3)
    box.roll(6, 5)
    let_go_during_a_freeze(box, after=5.1)()
    box.settle()
    assert box.phase == "menu"


def test_a_whole_tap_made_while_the_process_is_frozen_still_throws(box):
    """Both edges wait in the kernel, and the loop gets its turn between them."""
    pin, edges = box.hardware.factory.pin(box.wiring.roll), []
    for level in False, True:
        pin._change_state(level)
        edges.append((box.now, level))
        box.now += 0.2
    box.now += 5
    box.faces.extend([6, 5])
    for at, level in edges:
        pin.when_changed(at, level)
        box.step()
    box.settle()
    assert box.dice == (6, 5)

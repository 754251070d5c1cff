"""The walk finds each fault, and the settings that it prints mend the box."""

import pytest

from shutbox.selftest.walk import Step
from shutbox.wiring.board import NO_SIGNAL

SWITCHES = ["--only", "button", "--only", "flaps"]
SWAPPED, ROTATED = {2: 9, 9: 2}, {1: 2, 2: 3, 3: 1}
PI_2_9 = [4, 12, 6, 7, 8, 9, 10, 11, 5]

# The faults, words of the report, and the keys that it prints.
CASES = {
    "swapped": ({"on": SWAPPED}, "Flap 2's switch is on GPIO12, not GPIO5", {"switches": PI_2_9}),
    "rotated": ({"on": ROTATED}, "3 problems", {"switches": [5, 6, 4, 7, 8, 9, 10, 11, 12]}),
    "inverted": ({"inverted": [4]}, "4's switch reads down when the flap is up", {"invert": [4]}),
    "inverted and swapped": (
        {"inverted": [9], "on": SWAPPED},
        "3 problems",
        {"switches": PI_2_9, "invert": [9]},
    ),
    "wrongly listed as inverted": (
        {"board": {"invert": [2]}, "inverted": [9], "on": SWAPPED},
        "Flap 2's switch is listed in `invert`, but is not",
        {"switches": PI_2_9, "invert": [9]},
    ),
    "dead": ({"dead": [3]}, "Flap 3's switch never closes", {"broken": [3]}),
    "dead and swapped": (
        {"dead": [2], "on": SWAPPED},
        "Flap 2's switch never closes",
        {"switches": PI_2_9, "broken": [2]},
    ),
    "stuck": ({"stuck": [3]}, "Flap 3's switch stays closed", {"broken": [3]}),
    "chattering": ({"chatters": 3}, "Flap 3's switch chatters", {"broken": [3]}),
    "shorted": ({"shorted": [3, 4]}, "4's switch moves more than one pin", {"broken": [3, 4]}),
    "long bounce": ({"rebounds": {9: (0.002, 0.036)}}, "count twice", {"debounce_ms": 55}),
    "endless bounce": ({"rebounds": {3: (0.1, 0.1)}}, "3's switch rebounds", {"broken": [3]}),
    "ROLL on a flap's wire": (
        {"on": {0: 9, 9: 0}},
        "ROLL is on GPIO12, not GPIO13",
        {"switches": [4, 5, 6, 7, 8, 9, 10, 11, 13], "roll": 12},
    ),
    "swapped LEDs": (
        {"leds_on": ROTATED},
        "LED 1 is on GPIO17, not GPIO16",
        {"leds": [17, 18, 16, 19, 20, 21, 22, 23, 24]},
    ),
    "LEDs swapped as their switches are": (
        {"on": SWAPPED, "leds_on": SWAPPED},
        "4 problems",
        {"switches": PI_2_9, "leds": [16, 24, 18, 19, 20, 21, 22, 23, 17]},
    ),
    "Pico, all at once": (
        {"profile": "pico-9", "on": SWAPPED, "inverted": [9], "dead": [3], "leds_on": {1: 2, 2: 1}},
        "only as fine as the Pico's reports",
        {
            "switches": [2, 10, 4, 5, 6, 7, 8, 9, 3],
            "leds": [13, 12, 14, 15, 16, 17, 18, 19, 20],
            "invert": [9],
            "broken": [3],
        },
    ),
    "Pico, chatter and bounce": (
        {"profile": "pico-9", "chatters": 3, "rebounds": {9: (0.002, 0.036)}},
        "Flap 3's switch chatters",
        {"broken": [3], "debounce_ms": 55},
    ),
}


def plays_well(box):
    """Every flap in play is seen once as it falls, and the LED over it lights."""
    flaps = sorted(box.flaps)
    for flap in flaps:
        box.lower(flap)
        if box.down != {flap}:
            return False
        box.lift(flap)
    for flap in flaps:
        box.rig.board.light(frozenset({flap}), False, NO_SIGNAL)
        box.rig.advance(box.now)
        if box.bench.looks.lamps != {flap}:
            return False
    box.faces.extend([5, 4])
    box.tap()
    box.lower(9)
    return (box.dice, box.chosen, box.wrong) == ((5, 4), {9}, set())


@pytest.mark.parametrize(("faults", "words", "keys"), CASES.values(), ids=CASES)
def test_the_fault_is_found_and_the_printed_settings_mend_it(clinic, faults, words, keys):
    clinic.build(**faults)
    status, out, _ = clinic.doctor()
    assert (status, words in out) == (1, True), out
    assert clinic.mend(out) == keys
    assert plays_well(clinic.play())
    if clinic.rig.profile == "pi-9":
        assert clinic.doctor().status == 0


@pytest.mark.parametrize("case", ["swapped", "inverted", "dead", "stuck", "swapped LEDs"])
def test_unmended_the_box_does_not_play_well(clinic, case):
    clinic.build(**CASES[case][0])
    assert not plays_well(clinic.play())


def test_the_printed_debounce_makes_one_tap_of_a_bouncing_press(clinic):
    def throws():
        box = clinic.play()
        box.faces.extend([6, 5])
        clinic.rig.move(0, True)
        box.wait(0.2)
        return len(box.news)

    clinic.build(rebounds={0: (0.03, 0.03)})
    assert throws() > 0
    assert clinic.mend(clinic.doctor("--only", "button").out) == {"debounce_ms": 45}
    assert throws() == 0


@pytest.mark.parametrize("profile", ["pi-9", "pi-12", "pico-12"])
def test_a_sound_box_passes(clinic, profile):
    clinic.build(profile)
    clinic.builder.points = profile == "pi-12"
    status, out, _ = clinic.doctor()
    assert (status, "[board]" in out, out.count("No fault in the")) == (0, False, 5), out


def test_a_long_bounce_without_a_pause_is_measured_and_harmless(clinic):
    clinic.build(rebounds={1: (0.004,) * 14})
    status, out, _ = clinic.doctor("--only", "flaps")
    assert (status, "Bounce, ms      56  0.0" in out, "pause  4.0" in out) == (0, True, True), out


@pytest.mark.parametrize(
    ("faults", "words"),
    [
        ({"dead": [0]}, "ROLL never closes"),
        ({"stuck": [0]}, "ROLL stays closed"),
        ({"dead_leds": [5]}, "LED 5 does not light"),
        ({"profile": "pico-9", "dead": [0]}, "wires to GPIO22"),
        ({"board": {"buzzer": 27}}, "The buzzer is silent"),
        ({"board": {"roll_led": 27}}, "ROLL's lamp does not light"),
    ],
)
def test_some_faults_need_a_soldering_iron(clinic, faults, words):
    clinic.build(**faults)
    status, out, _ = clinic.doctor()
    assert (status, words in out, "1 problem" in out, clinic.mend(out)) == (1, True, True, {}), out


def test_the_leds_can_be_checked_before_any_switch_is_wired(clinic):
    clinic.build(dead=range(10))
    status, out, _ = clinic.doctor("--only", "leds")
    assert (status, "flap" in out) == (0, False)


def test_broken_is_not_suggested_when_it_would_leave_no_game(clinic):
    clinic.build(dead=range(1, 10))
    out = clinic.doctor("--only", "flaps").out
    assert (clinic.mend(out), "`broken` cannot help" in out) == ({}, True)


def test_mending_pins_keeps_a_profile_that_the_file_never_named(clinic):
    clinic.build(on=SWAPPED)
    clinic.set({})
    clinic.mend(clinic.doctor(*SWITCHES).out)
    assert plays_well(clinic.play())


def test_a_mended_flap_is_noticed(clinic):
    clinic.build(board={"broken": [3]})
    status, out, _ = clinic.doctor(*SWITCHES)
    assert (status, "Flap 3 works" in out) == (0, True)


def test_slips_of_the_hand_are_asked_again(clinic):
    def lower_3_again():
        clinic.rig.move(3, True)
        yield 0.3

    def raise_3_first(prompt):
        clinic.rig.move(3, False)
        yield 0.3
        clinic.rig.move(4, True)

    def mischief(prompt):
        if prompt.step is Step.LOWER and prompt.number == 4:
            return raise_3_first(prompt) if prompt.mistaken else lower_3_again()
        if prompt.step is Step.WHICH_LED and prompt.number == 2 and not prompt.mistaken:
            return ["two", "10", "1"]
        return ["", "maybe", "Y"] if prompt.step is Step.BUZZER else None

    clinic.builder.mischief = mischief
    status, out, _ = clinic.doctor()
    assert (status, out.count("That is no answer"), out.count("again.")) == (0, 4, 2), out


def test_a_pico_that_is_unplugged_ends_the_walk(clinic):
    clinic.build("pico-9")
    clinic.builder.mischief = lambda prompt: clinic.rig.pico.unplug() or [60]
    status, out, _ = clinic.doctor("--only", "flaps")
    assert (status, "No board found" in out, "not finished" in out) == (1, True, True)

"""A strip, with its colours read back from the pulses on its wire; and no LEDs at all."""

import sys
from dataclasses import replace

import pytest
from screen.reading import words
from support.systems import only_on_linux
from support.virtual_box import WORKED_TURN, VirtualBox
from support.virtual_pico import SerialBox

from shutbox.components import load
from shutbox.errors import Failure, WrongSettings
from shutbox.odds.advice import Solver
from shutbox.referee.commands import TestLamps as LampTest
from shutbox.settings.effective import effective
from shutbox.simulator.strip import Pixels, from_spi
from shutbox.table.commands import Prefer
from shutbox.wiring import NO_LEDS, PROFILES
from shutbox.wiring.board import Meaning, Signal
from shutbox.wiring.lamps import strip
from shutbox.wiring.lamps.strip import Strip

NAMES = {strip.RED: "red", strip.GREEN: "green", strip.BLUE: "blue", strip.AMBER: "amber"}


def with_a_strip(profile, rules="classic", **leds):
    class Coached(SerialBox if "pico" in profile else VirtualBox):
        def extras(self):
            return {"solver": Solver()}

    wiring = PROFILES[profile]
    board = vars(wiring) | {"leds": wiring.leds._replace(**leds), "tumble_ms": 0}
    return Coached(rules, board=board)


def colours(box):
    """By flap, the name of the nearest."""

    def name(seen):
        full = [255 * part / max(seen) for part in seen]
        return NAMES[
            min(NAMES, key=lambda each: sum(abs(a - b) for a, b in zip(each, full, strict=True)))
        ]

    return {flap: name(seen) for flap, seen in box.bench.looks.colours}


@pytest.mark.parametrize("profile", ["pi-9-strip", "pico-12-strip"])
def test_the_worked_turn_in_colour(profile):
    box = with_a_strip(profile)
    for dice, move in WORKED_TURN:
        box.roll(*dice)
        assert colours(box) == dict.fromkeys(box.lit, "amber") != {}
        box.lower(*move)
    box.lift(9)
    assert (colours(box), {*box.watch_lamps(1)}) == ({9: "red"}, {frozenset({9}), frozenset()})
    box.lower(9)
    box.roll(5)
    assert (box.last_turn.score, colours(box)) == (3, dict.fromkeys({*range(1, 10)} - {3}, "blue"))


def test_a_pi_leaves_its_strip_dark_and_a_pico_with_no_host_shows_its_own_pattern():
    pi, pico = with_a_strip("pi-9-strip"), with_a_strip("pico-9-strip")
    pi.box.close()
    pico.pico.host_stalled = True
    pico.wait(1)
    assert pi.bench.pixels.colours == {}
    assert {*pico.watch_lamps(2)} == {frozenset({1}), frozenset({9})}


@pytest.mark.parametrize("profile", ["pi-9-strip", "pico-9-strip"])
def test_the_best_move_is_green_and_still_winks_on_whichever_pixels_are_mapped(profile):
    box = with_a_strip(profile, pixels=(63, 40, 30, 9, 7, 5, 3, 1, 0), order="brg")
    box.submit(Prefer(hints=True))
    box.roll(2, 1)
    box.step()  # the coach
    box.wait(0)
    assert colours(box) == {1: "amber", 2: "amber", 3: "green"}
    assert box.bench.pixels.colours.keys() == {63, 40, 30}
    assert {*box.watch_lamps(2)} == {frozenset({1, 2, 3}), frozenset({1, 2})}


@pytest.mark.parametrize("milliamps", [100, 250, 5000])
def test_the_worst_frame_stays_within_the_supply(milliamps):
    leds = Strip(10, tuple(range(12)), milliamps=milliamps)
    worst = max(sum(ink) for meaning in Meaning for ink in leds.inks(meaning))
    assert 0.9 * min(milliamps, 425) < 12 * worst / 255 * 20 + leds.length <= milliamps
    box = with_a_strip("pi-12-strip", milliamps=milliamps)
    box.submit(LampTest())
    box.wait(5)
    drawn = [sum(colour) for colour in box.bench.pixels.colours.values()]
    assert (len(drawn), max(drawn) <= worst) == (12, True)


@pytest.mark.parametrize(("core_megahertz", "works"), [(400, True), (250, False), (640, False)])
def test_the_pixels_read_nothing_right_if_the_core_clock_moves(core_megahertz, works):
    sent, pixels = [], Pixels()
    light = Strip(10, (1,)).driver(strip.Wires(None, None, lambda: sent.append))
    light({1}, {1}, Signal(Meaning.WRONG))
    try:
        pixels.hear(from_spi(sent[-1], strip.SPI_HERTZ * core_megahertz / 400))
    except ValueError:
        pixels.colours.clear()
    assert (pixels.colours == {1: (255, 0, 0)}) == works


def test_a_flap_that_moves_while_a_pico_writes_its_strip_is_not_lost():
    box = with_a_strip("pico-12-strip", "twelve")
    box.roll(6, 6, 6)
    write, falling = box.pico.bitstream, [2, 3, 4]

    def slowly(*signal):
        write(*signal)
        box.now += 0.0025
        if falling:
            flap = falling.pop()
            box.bench.looks = box.bench.looks._replace(down=box.bench.looks.down | {flap})
            box.pico.grounded |= 1 << box.wiring.switches[flap - 1]

    box.pico.bitstream = slowly
    box.lower(9)
    assert (box.chosen, box.phase) == ({9, 4, 3, 2}, "roll")


def test_firmware_from_before_the_strip_is_named_as_the_cause(mocker):
    def as_released(self, receiver, sender):
        _switches, _leds, _chain, _roll_led, _buzzer, _i2c = receiver.fields()[3:]

    mocker.patch("shutbox_firmware.session.Session.__init__", as_released)
    assert with_a_strip("pico-9-strip").message.startswith("The Pico’s firmware is too old for a")


@only_on_linux("opens a device")
def test_spidev_is_given_its_speed_and_whole_frames_or_says_how_to_switch_it_on(tmp_path, mocker):
    mocker.patch.object(strip, "SPI_DEVICE", device := tmp_path / "spidev0.0")
    with pytest.raises(Failure, match="switches SPI on"), strip.spidev():
        pass
    device.touch()
    ioctl = mocker.patch("fcntl.ioctl")
    with strip.spidev() as send:
        send(b"frame")
    # _IOW('k', 4, __u32), from linux/spi/spidev.h
    wanted = 1 << 30 | 4 << 16 | ord("k") << 8 | 4, (6_250_000).to_bytes(4, sys.byteorder)
    assert (ioctl.call_args.args[1:], device.read_bytes()) == (wanted, b"frame")


def loaded(tmp_path, board):
    (path := tmp_path / "box.toml").write_text(f"[board]\n{board}")
    return load(path)


NINE = "pixels = [0, 2, 4, 6, 8, 10, 12, 14"


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (f"leds = {{ strip = 10, {NINE}, 14] }}", "pixel 14 is used twice"),
        (f"leds = {{ strip = 10, {NINE}, 16], length = 16 }}", "pixel 16 is beyond the strip"),
        (f"leds = {{ strip = 10, {NINE}, 64] }}", "choose from 0 to 63"),
        (f"leds = {{ strip = 10, {NINE}] }}", "has 8 pixels and `switches` has 9"),
        (f"leds = {{ strip = 24, {NINE}, 16] }}", "only GPIO10 can"),
        (f"leds = {{ strip = 10, {NINE}, 16], length = 300 }}", "cut the strip"),
        (f"leds = {{ strip = 10, {NINE}, 16], order = 'rgbw' }}", 'did you mean "rgb"'),
        ("leds = { strip = 10 }", "needs its pin, `strip`, and `pixels`"),
        ("roll = 8", r"GPIO8 \(ROLL button\) belongs to SPI"),
    ],
)
def test_bad_settings_name_their_cause(tmp_path, board, cause):
    with pytest.raises(WrongSettings, match=cause):
        loaded(tmp_path, f'profile = "pi-9-strip"\n{board}')


@pytest.mark.parametrize("profile", PROFILES)
def test_each_profile_reads_back_as_it_is_shown(tmp_path, profile):
    settings = loaded(tmp_path, f'profile = "{profile}"')
    shown = effective(settings)["board"]["leds"]
    assert (settings.warnings, type(settings.wiring.leds).read(shown)) == (
        (),
        PROFILES[profile].leds,
    )


@pytest.mark.parametrize("kind", [VirtualBox, SerialBox])
def test_with_no_leds_the_screen_shows_the_legal_and_the_wrong_flaps(kind, tmp_path):
    settings = loaded(tmp_path, 'profile = "pico-9"\nleds = "None"')
    assert (settings.wiring, settings.warnings) == (replace(PROFILES["pico-9"], leds=NO_LEDS), ())
    box = kind(board={"leds": NO_LEDS})
    for dice, move in WORKED_TURN:
        box.roll(*dice)
        assert words(box.view).endswith(
            f"Make {sum(dice)} / {' / '.join(map(str, sorted(box.lit)))}"
        )
        box.lower(*move)
    box.lower(3)
    assert ("Raise the 3" in words(box.view), box.watch_lamps(1)) == (True, [set()])
    box.lift(3)
    box.roll(5)
    assert box.last_turn.score == 3

"""Which pin is wired to what, and the built-in profiles."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.keys import REQUIRED, Control, Label, T, setting
from shutbox.keys.readers import Reader, choice, flap_set, number, or_none, several, shown, text
from shutbox.wiring.lamps import read_leds
from shutbox.wiring.lamps.chain import Chain as Chain  # for tools/hardware too
from shutbox.wiring.lamps.kind import Leds, read_pin
from shutbox.wiring.lamps.own_pins import OwnPins
from shutbox.wiring.lamps.strip import SPI_DATA, Strip

KINDS = ("gpio", "serial")
DRIVERS = ("gpiod", "lgpio")
DISPLAYS = ("ssd1306", "ssd1309", "sh1106", "none")
PI_I2C = (2, 3)
NO_LEDS = OwnPins()


def _port(value: Any) -> str:
    return "auto" if text(value).lower() == "auto" else text(value)


def _rotation(value: Any) -> int:
    degrees = str(value).strip().removesuffix("°").removesuffix(".0")
    if degrees not in ("0", "180"):
        raise ValueError(f"{shown(value)} will not do; give 0, or 180 for a screen upside down")
    return int(degrees)


def _profile(value: Any) -> Any:
    return choice(PROFILES)(value)  # which are made further down


def _wired(default: T, read: Reader, about: str, **more: Any) -> T:
    return setting(default, read, about, table="board", needs_restart=True, **more)


@dataclass(frozen=True)
class Wiring:
    switches: tuple[int, ...] = _wired(
        REQUIRED,
        several(read_pin),
        "GPIO numbers override the profile's; with no profile, list them all",
        example="[4, 5, 6, 7, 8, 9, 10, 11, 12]",
    )
    roll: int = _wired(REQUIRED, read_pin, "the button", example="13")
    leds: Leds = _wired(
        NO_LEDS,
        read_leds,
        'or "none", { strip = 10, pixels = [0, 2, 4] }, { data = 22, clock = 23, latch = 24 }',
        example="[16, 17, 18, 19, 20, 21, 22, 23, 24]",
        show=lambda leds: leds.setting(),
    )
    roll_led: int | None = _wired(None, or_none(read_pin), 'or "none"', example="25")
    buzzer: int | None = _wired(None, or_none(read_pin), 'or "none"', example="26")
    profile: str | None = _wired(
        None, _profile, "or pi-10, pi-12, pico-9, pico-10, pico-12; each also with -strip"
    )
    display: str = _wired("none", choice(DISPLAYS), 'or "ssd1309", "sh1106", "none"')
    kind: str = _wired(
        "gpio", choice(KINDS), 'or "serial", for a Pico; a profile implies it', example='"gpio"'
    )
    port: str = _wired("auto", _port, 'a Pico\'s serial port, such as "/dev/ttyACM0" or "COM3"')
    sda: int = _wired(0, read_pin, "the screen's data pin on a Pico; a Pi's is fixed", example="0")
    scl: int = _wired(1, read_pin, "its clock pin", example="1")
    chip: int | None = _wired(
        None,
        number(range(1024)),
        "/dev/gpiochipN, if the header's is not found by its label",
        example="0",
    )
    driver: str = _wired(
        "gpiod", choice(DRIVERS), 'or "lgpio": which library drives a Pi\'s pins', example='"gpiod"'
    )
    rotate: int = _wired(0, _rotation, "or 180, if the screen is mounted upside down")
    invert: Flaps = _wired(NO_FLAPS, flap_set, "flaps whose switch is closed while the flap is up")
    broken: Flaps = setting(
        NO_FLAPS,
        flap_set,
        "flaps left out of every game until they are mended",
        table="board",
        owner=Control(
            refusal=Label(
                "The first game would have no move left. Choose another under House rules."
            )
        ),
    )
    debounce_ms: int = _wired(
        20, number(range(1001)), "how long a switch must be still before it counts; 0 to 1000"
    )
    tumble_ms: int = _wired(500, number(range(10_001)), "how long the dice roll; 0 to 10000")

    @property
    def size(self) -> int:
        return len(self.switches)

    @property
    def has_screen(self) -> bool:
        return self.display != "none"

    @property
    def strip(self) -> Strip | None:
        return self.leds if isinstance(self.leds, Strip) else None

    def pins(self) -> Iterator[tuple[str, str, int]]:
        """Every pin in use: its setting, what it carries, and its GPIO number."""
        for flap, pin in enumerate(self.switches, 1):
            yield "switches", f"switch {flap}", pin
        for name, pin in self.leds.pins().items():
            yield "leds", f"LED {name}", pin
        yield "roll", "ROLL button", self.roll
        if self.roll_led is not None:
            yield "roll_led", "ROLL lamp", self.roll_led
        if self.buzzer is not None:
            yield "buzzer", "buzzer", self.buzzer
        if self.has_screen and self.kind == "serial":
            yield "sda", "screen SDA", self.sda
            yield "scl", "screen SCL", self.scl


def _pi(size: int, leds: Leds) -> Wiring:
    # GPIO4 to 8 are pulled up while the Pi boots, so they get switches, never lamps.
    # GPIO14 and 15 stay free for the serial console.
    switches = (4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 17, 18)[:size]
    return Wiring(switches, 13, leds, 25, 26, f"pi-{size}", "ssd1306")


def _pico(size: int, leds: Leds) -> Wiring:
    return Wiring(tuple(range(2, 2 + size)), 22, leds, 26, 27, f"pico-{size}", "ssd1306", "serial")


def _with_a_strip(wiring: Wiring) -> Wiring:
    """The quick route. ROLL's lamp is left out, as it would need a transistor."""
    size, is_pi = wiring.size, wiring.kind == "gpio"
    switches = (4, 5, 6, 12, *range(16, 24))[:size] if is_pi else wiring.switches  # clear of SPI
    strip = Strip(SPI_DATA if is_pi else 28, tuple(range(size)))
    name = f"{wiring.profile}-strip"
    return replace(wiring, switches=switches, leds=strip, roll_led=None, profile=name)


_PI_CHAIN = Chain(data=22, clock=23, latch=24, enable=27)

PROFILES = {
    str(wiring.profile): wiring
    for wiring in (
        _pi(9, OwnPins(range(16, 25))),
        _pi(10, _PI_CHAIN),
        _pi(12, _PI_CHAIN),
        _pico(9, OwnPins(range(12, 21))),
        _pico(10, OwnPins(range(12, 22))),
        _pico(12, Chain(data=18, clock=19, latch=20, enable=21)),
    )
}
PROFILES |= {f"{name}-strip": _with_a_strip(wiring) for name, wiring in PROFILES.items()}


def smallest_profile(kind: str, flaps: int, has_strip: bool = False) -> Wiring:
    alike = (box for box in PROFILES.values() if (box.kind, bool(box.strip)) == (kind, has_strip))
    fitting = (box for box in alike if box.size >= flaps)
    return min(fitting, key=lambda box: box.size)


def enlarged(wiring: Wiring, flaps: int) -> Wiring:
    """The same box if it has that many flaps, else a profile that has, with the same habits."""
    if wiring.size >= flaps:
        return wiring
    kept = ("display", "rotate", "invert", "broken", "debounce_ms", "tumble_ms")
    return replace(
        smallest_profile(wiring.kind, flaps, bool(wiring.strip)),
        **{k: getattr(wiring, k) for k in kept},
    )

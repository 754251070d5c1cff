"""Which pin is wired to what, and the built-in profiles."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from shutbox.game.pieces import NO_FLAPS, Flaps

KINDS = ("gpio", "serial")
DRIVERS = ("gpiod", "lgpio")
DISPLAYS = ("ssd1306", "ssd1309", "sh1106", "none")
PI_I2C = (2, 3)


class Chain(NamedTuple):
    """Two 74HC595s. Flap 1 is the first chip's Q0, and flap 9 the second chip's."""

    data: int
    clock: int
    latch: int
    enable: int | None = None  # to both chips' OE; without it, OE is tied to ground


@dataclass(frozen=True)
class Wiring:
    switches: tuple[int, ...]
    roll: int
    leds: tuple[int, ...] | Chain = ()
    roll_led: int | None = None
    buzzer: int | None = None
    display: str = "none"
    profile: str | None = None
    kind: str = "gpio"
    port: str = "auto"
    sda: int = 0  # a Pico's; a Pi's are fixed
    scl: int = 1
    chip: int | None = None
    driver: str = "gpiod"  # which library drives a Pi's pins
    rotate: int = 0  # degrees, for a screen that is mounted upside down
    invert: Flaps = NO_FLAPS
    broken: Flaps = NO_FLAPS
    debounce_ms: int = 20
    tumble_ms: int = 500

    @property
    def size(self) -> int:
        return len(self.switches)

    @property
    def has_screen(self) -> bool:
        return self.display != "none"

    def pins(self) -> Iterator[tuple[str, str, int]]:
        """Every pin in use: its setting, what it carries, and its GPIO number."""
        for flap, pin in enumerate(self.switches, 1):
            yield "switches", f"switch {flap}", pin
        if isinstance(self.leds, Chain):
            named = self.leds._asdict().items()
            yield from (("leds", f"LED {name}", pin) for name, pin in named if pin is not None)
        else:
            yield from (("leds", f"LED {flap}", pin) for flap, pin in enumerate(self.leds, 1))
        yield "roll", "ROLL button", self.roll
        if self.roll_led is not None:
            yield "roll_led", "ROLL lamp", self.roll_led
        if self.buzzer is not None:
            yield "buzzer", "buzzer", self.buzzer
        if self.has_screen and self.kind == "serial":
            yield "sda", "screen SDA", self.sda
            yield "scl", "screen SCL", self.scl


def _pi(size: int, leds: tuple[int, ...] | Chain) -> Wiring:
    # GPIO4 to 8 are pulled up while the Pi boots, so they get switches, never lamps.
    # GPIO14 and 15 stay free for the serial console.
    switches = (4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 17, 18)[:size]
    return Wiring(switches, 13, leds, 25, 26, "ssd1306", f"pi-{size}")


def _pico(size: int, leds: tuple[int, ...] | Chain) -> Wiring:
    return Wiring(tuple(range(2, 2 + size)), 22, leds, 26, 27, "ssd1306", f"pico-{size}", "serial")


_PI_CHAIN = Chain(data=22, clock=23, latch=24, enable=27)

PROFILES = {
    str(wiring.profile): wiring
    for wiring in (
        _pi(9, tuple(range(16, 25))),
        _pi(10, _PI_CHAIN),
        _pi(12, _PI_CHAIN),
        _pico(9, tuple(range(12, 21))),
        _pico(10, tuple(range(12, 22))),
        _pico(12, Chain(data=18, clock=19, latch=20, enable=21)),
    )
}


def smallest_profile(kind: str, flaps: int) -> Wiring:
    fitting = (box for box in PROFILES.values() if box.kind == kind and box.size >= flaps)
    return min(fitting, key=lambda box: box.size)


def enlarged(wiring: Wiring, flaps: int) -> Wiring:
    """The same box if it has that many flaps, else a profile that has, with the same habits."""
    if wiring.size >= flaps:
        return wiring
    kept = ("display", "rotate", "invert", "broken", "debounce_ms", "tumble_ms")
    return replace(smallest_profile(wiring.kind, flaps), **{k: getattr(wiring, k) for k in kept})

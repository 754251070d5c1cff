"""A strip of WS2812s: `leds = { strip = 10, pixels = [0, 2, 4] }`, with flap 1's pixel first.

A Pi makes the strip's signal with SPI, and a Pico with MicroPython's `neopixel`.
"""

import contextlib
import os
import struct
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import permutations
from typing import Any, NamedTuple

from shutbox.errors import Failure
from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.keys.readers import Reader, choice, number, read_table, several
from shutbox.wiring.board import NO_SIGNAL, Meaning, Signal
from shutbox.wiring.lamps.kind import Driver, Levels, Model, Wires, read_pin

Colour = tuple[int, int, int]  # red, green and blue, from 0 to 255

LONGEST = 64  # pixels, which a Pico writes in 2 ms
ORDERS = tuple(map("".join, permutations("grb")))  # the usual one first
COLOUR_MILLIAMPS, DARK_MILLIAMPS = 20, 1  # for each of a pixel's three, and for its chip

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
AMBER, VIOLET, WHITE = (255, 129, 0), (169, 0, 215), (128, 128, 128)
# The patterns say it all without these. Any other meaning is AMBER, and a signal's `move` GREEN.
COLOURS = {
    Meaning.WRONG: RED,
    Meaning.RAISE: BLUE,
    Meaning.DICE: WHITE,
    Meaning.TUMBLE: WHITE,
    Meaning.SUSPENSE: VIOLET,
    Meaning.SHUT: GREEN,
    Meaning.WIN: GREEN,
    Meaning.LAMP_TEST: WHITE,
    Meaning.TESTING: WHITE,
    Meaning.FAULTY: RED,
}
_FULLEST = max(map(sum, (AMBER, *COLOURS.values()))) / 255

SPI_DEVICE, SPI_DATA, SPI_PINS = "/dev/spidev0.0", 10, range(7, 12)
SPI_HERTZ = 6_250_000  # every Pi's clock divides down to it; a byte makes one of the strip's bits
_SET_SPEED = 0x40046B04  # Linux's SPI_IOC_WR_MAX_SPEED_HZ
_BITS = 0b11000000, 0b11111000  # high for 320 ns, or for 800
_LATCH = bytes(240)  # 307 µs of low, after which the pixels show what they hold
_DARK = bytes(3)


class Strip(NamedTuple):
    strip: int  # its data pin
    pixels: tuple[int, ...]  # counted from 0, at the end that the wire goes to
    length: int = LONGEST
    order: str = ORDERS[0]  # in which it takes the colours
    milliamps: int = 250  # that it may draw

    @classmethod
    def read(cls, setting: Any) -> "Strip | None":
        if not isinstance(setting, dict) or not {"strip", "pixels"} & {*map(str.lower, setting)}:
            return None
        readers: dict[str, Reader] = {
            "strip": read_pin,
            "pixels": several(number(range(1000))),
            "length": number(range(1, 1001)),
            "order": choice(ORDERS),
            "milliamps": number(range(1, 10_001)),
        }
        problems: list[str] = []
        given = read_table(setting, readers, lambda key, why: problems.append(f"{key} {why}"))
        if problems or not given.keys() >= {"strip", "pixels"}:
            raise ValueError("; ".join(problems) or "a strip needs its pin, `strip`, and `pixels`")
        return cls(**given)

    def setting(self) -> dict[str, object]:
        return self._asdict() | {"pixels": list(self.pixels)}

    def pins(self) -> dict[str, int]:
        return {"strip": self.strip}

    def fault(self, size: int) -> str | None:
        pixels, last = self.pixels, min(self.length, LONGEST) - 1
        if len(pixels) != size:
            return f"has {len(pixels)} pixels and `switches` has {size}; give one each per flap"
        if twice := [pixel for pixel in pixels if pixels.count(pixel) > 1]:
            return f"pixel {twice[0]} is used twice; give each flap its own"
        if max(pixels) > last:
            return f"pixel {max(pixels)} is beyond the strip; choose from 0 to {last}"
        if self.brightness < 0.02:
            return f"{self.length} pixels take nearly all of `milliamps` while dark; cut the strip"
        return None

    def wire_of(self, flap: int) -> str:
        return f"pixel {self.pixels[flap - 1]}"

    def reordered(self, wires: Mapping[int, int]) -> dict[str, object]:
        pixels = [self.pixels[wires.get(flap, flap) - 1] for flap in range(1, len(self.pixels) + 1)]
        return self.setting() | {"pixels": pixels}

    @property
    def brightness(self) -> float:
        """At which it stays within `milliamps`, with every flap in the fullest colour."""
        spare = self.milliamps - self.length * DARK_MILLIAMPS
        return min(spare / (len(self.pixels) * _FULLEST * COLOUR_MILLIAMPS), 1)

    def ink(self, colour: Colour) -> bytes:
        """What one pixel is sent."""
        return bytes(int(colour["rgb".index(each)] * self.brightness) for each in self.order)

    def inks(self, meaning: Meaning) -> tuple[bytes, bytes]:
        """For a lit flap, and for one of the signal's `move`."""
        return self.ink(COLOURS.get(meaning, AMBER)), self.ink(GREEN)

    def driver(self, wires: Wires) -> Driver:
        send, dark = wires.spi(), _as_pulses(_DARK)
        pulses = {meaning: [*map(_as_pulses, self.inks(meaning))] for meaning in Meaning}
        blank = [b"\0", *[dark] * (max(self.pixels) + 1), _LATCH]  # the line may have rested high

        def light(lit: Flaps, changed: Flaps, signal: Signal) -> Levels:
            frame, inks = blank.copy(), pulses[signal.meaning]
            for flap, pixel in enumerate(self.pixels, 1):
                if flap in lit:
                    frame[1 + pixel] = inks[flap in signal.move]
            send(b"".join(frame))
            return {}

        light(NO_FLAPS, NO_FLAPS, NO_SIGNAL)  # a program that was killed may have left some lit
        return light

    def pico_fields(self) -> tuple[Sequence[int], ...]:
        return (), (), (self.strip, *self.pixels)

    def model(self) -> Model:
        """A level lights nothing. simulator/strip.py times the pulses."""
        return lambda gpio, high: NO_FLAPS


@cache
def _as_pulses(ink: bytes) -> bytes:
    return bytes(_BITS[byte >> bit & 1] for byte in ink for bit in reversed(range(8)))


@contextlib.contextmanager
def spidev() -> Iterator[Callable[[bytes], object]]:
    """The libraries for this need root, a compiler or a whole framework, for two system calls."""
    assert sys.platform != "win32"
    import fcntl

    try:
        device = os.open(SPI_DEVICE, os.O_WRONLY)
    except OSError as error:
        raise Failure(
            f"The strip needs {SPI_DEVICE}: {error.strerror}.\n"
            "Run `sudo shutbox service install` with these settings, which switches SPI on and "
            "gives you the group spi, and restart the Pi."
        ) from error
    try:
        fcntl.ioctl(device, _SET_SPEED, struct.pack("I", SPI_HERTZ))
        yield partial(os.write, device)
    finally:
        os.close(device)

"""The LEDs, on pins of their own, on two 74HC595s or on a strip; ROLL's lamp; and the buzzer."""

import time

import micropython
from machine import PWM, Pin
from neopixel import NeoPixel

from shutbox_firmware.debounce import PLACES

CHAIN_BITS = 16
LATCH_US = 300


@micropython.viper
def _shift(data, clock, latch, bits: int):  # type: ignore[no-untyped-def]
    bit = int(CHAIN_BITS)
    while bit:  # the first bit in travels farthest
        bit -= 1
        data(bits >> bit & 1)
        clock(1)
        clock(0)
    latch(1)
    latch(0)


def _output(pin: int) -> Pin:
    return Pin(pin, Pin.OUT, value=0)


class Strip:
    """A colour is a pixel's three bytes as one number. The host orders and dims them."""

    def __init__(self, pin: int, pixels: list[int]) -> None:
        self._strip, self._pixels = NeoPixel(Pin(pin), max(pixels) + 1), pixels
        self.colour, self.others, self.other_colour = 0x080808, 0, 0

    def show(self, lit: int) -> None:
        data = self._strip.buf
        for place in range(len(self._pixels)):
            colour = self.other_colour if self.others >> place & 1 else self.colour
            colour, at = colour if lit >> place & 1 else 0, 3 * self._pixels[place]
            data[at], data[at + 1], data[at + 2] = colour >> 16, colour >> 8 & 255, colour & 255
        self._strip.write()
        time.sleep_us(LATCH_US)  # or the next write could run on from this one


class Lamps:
    """Bit 0 is flap 1's LED, and the bit above the last flap's is ROLL's lamp."""

    def __init__(
        self, flaps: int, leds: list[int], chain: list[int], roll: list[int], strip: list[int]
    ) -> None:
        self._strip = Strip(strip[0], strip[1:]) if strip else None
        self.flaps = flaps
        self._leds = [_output(pin) for pin in leds]
        self._chain = [_output(pin) for pin in chain[:3]]
        self._roll = [_output(pin) for pin in roll]
        self.lit = -1
        self.show(0)  # the chips wake up holding anything
        for enable in chain[3:]:
            _output(enable)

    def paint(self, colour: int, others: int, other_colour: int) -> None:
        """For the next `show`."""
        strip = self._strip
        if strip and (
            strip.colour != colour or strip.others != others or strip.other_colour != other_colour
        ):
            strip.colour, strip.others, strip.other_colour = colour, others, other_colour
            self.lit = -1

    def show(self, lit: int) -> None:
        if lit == self.lit:
            return
        if self._strip:
            self._strip.show(lit)
        changed, self.lit = lit ^ self.lit, lit
        if self._chain:
            data, clock, latch = self._chain
            _shift(data, clock, latch, lit & (1 << self.flaps) - 1)
        changed &= (1 << len(self._leds)) - 1
        while changed:
            bit = changed & -changed
            changed ^= bit
            self._leds[PLACES[bit]](1 if lit & bit else 0)
        for lamp in self._roll:
            lamp(lit >> self.flaps & 1)


class Buzzer:
    def __init__(self, pins: list[int]) -> None:
        self._outputs = [PWM(_output(pin), freq=1000, duty_u16=0) for pin in pins]
        self.hertz = 0

    def sound(self, hertz: int) -> None:
        self.hertz = hertz
        for output in self._outputs:
            if hertz:
                output.freq(hertz)
            output.duty_u16(32768 if hertz else 0)

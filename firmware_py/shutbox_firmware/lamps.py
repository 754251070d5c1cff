"""The LEDs, on pins of their own or on two 74HC595s, ROLL's lamp, and the buzzer."""

import micropython
from machine import PWM, Pin

from shutbox_firmware.debounce import PLACES

CHAIN_BITS = 16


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


class Lamps:
    """Bit 0 is flap 1's LED, and the bit above the last flap's is ROLL's lamp."""

    def __init__(self, flaps: int, leds: list[int], chain: list[int], roll: list[int]) -> None:
        self.flaps = flaps
        self._leds = [_output(pin) for pin in leds]
        self._chain = [_output(pin) for pin in chain[:3]]
        self._roll = [_output(pin) for pin in roll]
        self.lit = -1
        self.show(0)  # the chips wake up holding anything
        for enable in chain[3:]:
            _output(enable)

    def show(self, lit: int) -> None:
        if lit == self.lit:
            return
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

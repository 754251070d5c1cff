"""MicroPython's `neopixel`, as far as the firmware uses it."""

import machine

_800_KHZ = 400, 850, 800, 450  # its nanoseconds: high and low for a 0, then for a 1


class NeoPixel:
    def __init__(self, pin: "machine.Pin", count: int) -> None:
        self.pin, self.buf = pin, bytearray(3 * count)

    def write(self) -> None:
        machine.wires.bitstream(self.pin.id, _800_KHZ, self.buf)

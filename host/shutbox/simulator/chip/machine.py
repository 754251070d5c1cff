"""MicroPython's `machine`, as far as the firmware uses it, on the end of `wires`."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

wires: "Any" = None  # set before the firmware starts
_GPIOS = 30


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, id: "Any", mode: int = -1, pull: int = 0, value: int = 0) -> None:
        if id != "LED" and not 0 <= id < _GPIOS:
            raise ValueError("invalid pin")
        self.id, self._mode, self._pull = id, mode, pull
        if mode == Pin.OUT:
            self.value(value)

    def value(self, level: "int | None" = None) -> "int | None":
        if level is None:
            return 1 if self._pull and not wires.grounded >> self.id & 1 else 0
        if self._mode == Pin.OUT and self.id != "LED":
            wires.output(self.id, level, 0)
        return None

    __call__ = value


class PWM:
    def __init__(self, pin: Pin, freq: int, duty_u16: int) -> None:
        self._pin = pin
        self.freq(freq)
        self.duty_u16(duty_u16)

    def freq(self, hertz: int) -> None:
        if hertz < 8:
            raise ValueError("freq too small")
        self._hertz = hertz

    def duty_u16(self, duty: int) -> None:
        wires.output(self._pin.id, 1 if duty else 0, self._hertz)


class I2C:
    def __init__(self, id: int, sda: Pin, scl: Pin, freq: int, timeout: int) -> None:
        if sda.id % 4 != 2 * id or scl.id % 4 != 2 * id + 1:
            raise ValueError("bad SDA or SCL pin")

    def writeto(self, address: int, data: bytes) -> None:
        wires.i2c(address, data)


class WDT:
    def __init__(self, timeout: int) -> None:
        if timeout > 8388:
            raise ValueError("timeout exceeds 8388")
        self._timeout, self._fed_at = timeout, time.ticks_ms()  # type: ignore[attr-defined]

    def feed(self) -> None:
        now = time.ticks_ms()  # type: ignore[attr-defined]
        if time.ticks_diff(now, self._fed_at) > self._timeout:  # type: ignore[attr-defined]
            raise SystemExit("watchdog")
        self._fed_at = now
        wires.doze()  # once a pass: a real Pico may spin, but a laptop's core should not

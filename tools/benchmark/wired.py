"""Runs `shutbox ARGS...` on mock pins that time themselves; with no arguments, a bare callback.

Each line "1" or "0" on standard input closes or opens
flap 5's switch, and is answered with the seconds until the last LED changed; "roll" taps ROLL,
and "lit" waits for the first LED.
"""

import contextlib
import os
import sys
import threading
import time
from typing import Any

from gpiozero import LED, Device, DigitalInputDevice, LEDBoard
from gpiozero.pins.mock import MockFactory, MockPWMPin

PIXELS = int(os.environ.get("STRIP", 0))
FLAP, ROLL, LEDS = 16 if PIXELS else 8, 13, range(16, 25)  # of pi-9-strip, or pi-9
answers = os.fdopen(os.dup(1), "w", buffering=1)
changed_at, lit = [0.0], threading.Event()


class TimedPin(MockPWMPin):  # type: ignore[misc]
    def __init__(self, factory: Any, info: Any) -> None:
        super().__init__(factory, info)
        self.is_led = int(info.name.removeprefix("GPIO")) in LEDS

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        if self.is_led:
            changed_at[0] = time.perf_counter()
            if value and not lit.is_set():
                lit.set()


def send_to_the_strip(data: bytes) -> None:
    """It takes the time that the wire would, up to the end of the latch."""
    changed_at[0] = time.perf_counter() + len(data) * 8 / 6_250_000


def obey() -> None:
    for line in sys.stdin:
        if line == "lit\n":
            print(float(lit.wait()), file=answers)
            continue
        pin = Device.pin_factory.pin(ROLL if line == "roll\n" else FLAP)
        start = time.perf_counter()
        if line == "roll\n":
            pin.drive_low()
            time.sleep(0.1)
        pin.drive_low() if line == "1\n" else pin.drive_high()
        print(changed_at[0] - start, file=answers)
        for each in Device.pin_factory.pins.values():
            each.clear_states()  # the mock's log would pass for a leak
    os._exit(0)


def slow_down_the_disk(seconds: float) -> None:
    from shutbox.storage.archive import Archive

    write = Archive.write

    def slow(archive: Archive) -> None:
        time.sleep(seconds)
        write(archive)

    Archive.write = slow  # type: ignore[method-assign, assignment]


def attach_a_screen() -> None:
    """Through the real driver, on a bus that is as slow as I2C at 400 kHz."""
    from shutbox.boards import oled

    class Bus:
        def write_i2c_block_data(self, address: int, control: int, data: list[int]) -> None:
            time.sleep((len(data) + 2) * 9 / 400_000)

    oled.Oled.__init__.__defaults__ = (Bus(),)


if __name__ == "__main__":
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    Device.pin_factory = MockFactory(pin_class=TimedPin)
    threading.Thread(target=obey, daemon=True).start()
    if len(sys.argv) == 1 and PIXELS:
        switch, frame = DigitalInputDevice(FLAP, pull_up=True), bytes(24 * PIXELS + 240)
        switch.when_activated = switch.when_deactivated = lambda: send_to_the_strip(frame)
        threading.Event().wait()
    elif len(sys.argv) == 1:
        switch = DigitalInputDevice(FLAP, pull_up=True)
        led = LEDBoard(*LEDS[:5]) if os.environ.get("FIVE_LEDS") else LED(LEDS[0])
        switch.when_activated, switch.when_deactivated = led.on, led.off
        threading.Event().wait()
    if PIXELS:
        from shutbox.wiring.lamps import strip

        strip.spidev = lambda: contextlib.nullcontext(send_to_the_strip)  # type: ignore[assignment, return-value]
    if seconds := os.environ.get("SLOW_DISK"):
        slow_down_the_disk(float(seconds))
    if os.environ.get("SCREEN"):
        attach_a_screen()
    from shutbox.cli import main

    main()

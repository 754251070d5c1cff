"""The wooden box and its wires: switches that bounce, and lamps that follow pins."""

import random
import threading
from collections.abc import Callable
from typing import NamedTuple

from shutbox.game.pieces import NO_FLAPS, Flaps, flaps_up_to
from shutbox.wiring import Chain, Wiring
from shutbox.wiring.board import flaps_of, mask_of


class ShiftRegisters:
    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self._levels = {chain.enable: chain.enable is not None}  # a resistor holds OE high
        self._shifted = self._latched = 0xA5C3  # real chips also wake up holding anything

    @property
    def outputs(self) -> int:
        """Bit 0 is the first chip's Q0."""
        return 0 if self._levels[self._chain.enable] else self._latched

    def pin_changed(self, pin: int, high: bool) -> None:
        rising = high and not self._levels.get(pin)
        self._levels[pin] = high
        if rising and pin == self._chain.clock:
            data = self._levels.get(self._chain.data, False)
            self._shifted = (self._shifted << 1 | data) & 0xFFFF
        elif rising and pin == self._chain.latch:
            self._latched = self._shifted


MOST_REBOUNDS = 3


class Looks(NamedTuple):
    """What someone standing at the bench sees and hears."""

    size: int
    debounce_ms: int
    down: Flaps = NO_FLAPS
    pressed: bool = False
    lamps: Flaps = NO_FLAPS
    roll_lamp: bool = False
    hertz: int = 0


def _chips_of(wiring: Wiring) -> ShiftRegisters | None:
    return ShiftRegisters(wiring.leds) if isinstance(wiring.leds, Chain) else None


class Bench:
    def __init__(self, wiring: Wiring, ground: Callable[[int, bool], None]) -> None:
        """`ground(pin, closed)` closes or opens the switch between a pin and ground."""
        self.wiring = wiring
        self.looks = Looks(wiring.size, wiring.debounce_ms)
        self.on_change: Callable[[Looks], None] = lambda looks: None
        self._ground = ground
        self._chips = _chips_of(wiring)
        self._lock = threading.Lock()
        self._random = random.Random(0)

    @property
    def grounded(self) -> set[int]:
        closed = {self.wiring.switches[flap - 1] for flap in self.looks.down ^ self.wiring.invert}
        return closed | {self.wiring.roll} if self.looks.pressed else closed

    def set_flap(self, flap: int, down: bool) -> None:
        if down != (flap in self.looks.down):
            self.change(down=self.looks.down ^ {flap})
            self._bounce(self.wiring.switches[flap - 1], down != (flap in self.wiring.invert))

    def set_roll(self, pressed: bool) -> None:
        if pressed != self.looks.pressed:
            self.change(pressed=pressed)
            self._bounce(self.wiring.roll, pressed)

    def _bounce(self, pin: int, closed: bool) -> None:
        # No pause between rebounds: a busy laptop would stretch one into a real press.
        rebounds = self._random.randint(1, MOST_REBOUNDS) if self.wiring.debounce_ms else 0
        for level in (closed, *(not closed, closed) * rebounds):
            self._ground(pin, level)

    def output_changed(self, pin: int, high: bool, hertz: int = 0) -> None:
        wiring = self.wiring
        if pin == wiring.roll_led:
            self.change(roll_lamp=high)
        elif pin == wiring.buzzer:
            self.change(hertz=hertz if high else 0)
        elif self._chips:
            self._chips.pin_changed(pin, high)
            self.change(lamps=flaps_of(self._chips.outputs & mask_of(flaps_up_to(wiring.size))))
        elif pin in wiring.leds:
            flap = {wiring.leds.index(pin) + 1}
            self.change(lamps=self.looks.lamps | flap if high else self.looks.lamps - flap)

    def power_off(self) -> None:
        self._chips = _chips_of(self.wiring)
        self.change(lamps=NO_FLAPS, roll_lamp=False, hertz=0)

    def change(self, **changes: object) -> None:
        with self._lock:
            before = self.looks
            self.looks = before._replace(**changes)  # type: ignore[arg-type]
            if self.looks != before:
                self.on_change(self.looks)

"""The wooden box and its wires: switches that bounce, and lamps that follow pins."""

import random
import threading
from collections.abc import Callable, Iterable
from typing import NamedTuple

from shutbox.game.pieces import NO_FLAPS, Flaps, flaps_up_to
from shutbox.simulator.strip import Pixels, Pulse
from shutbox.wiring import Wiring
from shutbox.wiring.lamps.strip import Colour

MOST_REBOUNDS = 3


class Looks(NamedTuple):
    """What someone standing at the bench sees and hears."""

    size: int
    debounce_ms: int
    down: Flaps = NO_FLAPS
    pressed: bool = False
    colours: tuple[tuple[int, Colour], ...] = ()  # of a strip's lit flaps
    lamps: Flaps = NO_FLAPS
    roll_lamp: bool = False
    hertz: int = 0


class Bench:
    def __init__(self, wiring: Wiring, ground: Callable[[int, bool], None]) -> None:
        """`ground(pin, closed)` closes or opens the switch between a pin and ground."""
        self.wiring = wiring
        self.looks = Looks(wiring.size, wiring.debounce_ms)
        self.on_change: Callable[[Looks], None] = lambda looks: None
        self._ground = ground
        self._leds = wiring.leds.model()
        self.pixels = Pixels(wiring.strip.order if wiring.strip else "")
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
        elif not wiring.strip:
            self.change(lamps=self._leds(pin, high) & flaps_up_to(wiring.size))

    def pulsed(self, pin: int, pulses: Iterable[Pulse]) -> None:
        if (strip := self.wiring.strip) and pin == strip.strip:
            self.pixels.hear(pulses)
            lit = self.pixels.colours
            colours = {flap: lit[each] for flap, each in enumerate(strip.pixels, 1) if each in lit}
            self.change(lamps=frozenset(colours), colours=tuple(colours.items()))

    def power_off(self) -> None:
        self.pixels.colours.clear()
        self._leds = self.wiring.leds.model()
        self.change(lamps=NO_FLAPS, roll_lamp=False, hertz=0, colours=())

    def change(self, **changes: object) -> None:
        with self._lock:
            before = self.looks
            self.looks = before._replace(**changes)  # type: ignore[arg-type]
            if self.looks != before:
                self.on_change(self.looks)

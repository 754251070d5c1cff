"""LEDs on two 74HC595s: `leds = { data = 22, clock = 23, latch = 24 }`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.keys.readers import read_table
from shutbox.wiring.board import Signal, flaps_of
from shutbox.wiring.lamps.kind import Driver, Levels, Model, Wires, read_pin

BITS = 16


class Chain(NamedTuple):
    """Flap 1 is the first chip's Q0, and flap 9 the second chip's."""

    data: int
    clock: int
    latch: int
    enable: int | None = None  # to both chips' OE; without it, OE is tied to ground

    @classmethod
    def read(cls, setting: Any) -> "Chain | None":
        if not isinstance(setting, dict):
            return None
        problems: list[str] = []
        readers = dict.fromkeys(cls._fields, read_pin)
        pins = read_table(setting, readers, lambda key, why: problems.append(f"{key} {why}"))
        if problems or not pins.keys() >= {"data", "clock", "latch"}:
            raise ValueError("; ".join(problems) or "a 74HC595 chain needs data, clock and latch")
        return cls(**pins)

    def setting(self) -> dict[str, int]:
        return self.pins()

    def pins(self) -> dict[str, int]:
        return {name: pin for name, pin in self._asdict().items() if pin is not None}

    def fault(self, size: int) -> None:
        """It has an output for every flap that a box can have."""

    def wire_of(self, flap: int) -> str:
        return f"the {'first' if flap <= 8 else 'second'} chip's Q{(flap - 1) % 8}"

    def reordered(self, wires: Mapping[int, int]) -> None:
        """The chips fix the order."""

    def driver(self, wires: Wires) -> Driver:
        claim, write, _spi = wires
        data, clock, latch = map(claim, self[:3])

        def shift(lit: Flaps) -> None:
            """With no pause: Python is far slower than the chips' 20 MHz."""
            for flap in range(BITS, 0, -1):  # the first bit in travels farthest
                write({clock: False, data: flap in lit})
                write({clock: True})
            write({latch: True})
            write({latch: False})

        def light(lit: Flaps, changed: Flaps, signal: Signal) -> Levels:
            if changed:
                shift(lit)
            return {}

        shift(NO_FLAPS)  # the chips wake up holding anything
        if self.enable is not None:
            claim(self.enable)  # low enables
        return light

    def pico_fields(self) -> tuple[Sequence[int], Sequence[int]]:
        return (), list(self.pins().values())

    def model(self) -> Model:
        levels = {self.enable: self.enable is not None}  # a resistor holds OE high
        shifted = latched = 0xA5C3  # real chips also wake up holding anything

        def pin_changed(gpio: int, high: bool) -> Flaps:
            nonlocal shifted, latched
            rising, levels[gpio] = high and not levels.get(gpio), high
            if rising and gpio == self.clock:
                shifted = (shifted << 1 | levels.get(self.data, False)) % (1 << BITS)
            elif rising and gpio == self.latch:
                latched = shifted
            return NO_FLAPS if levels[self.enable] else flaps_of(latched)

        return pin_changed

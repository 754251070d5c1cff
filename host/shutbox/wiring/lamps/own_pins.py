"""LEDs on pins of their own: `leds = [16, 17, 18]`, flap 1 first, or "none". High is lit."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from shutbox.game.pieces import Flaps
from shutbox.keys.readers import plain, several
from shutbox.wiring.board import Signal
from shutbox.wiring.lamps.kind import Driver, Levels, Model, Wires, read_pin


class OwnPins(tuple[int, ...]):
    @classmethod
    def read(cls, setting: Any) -> Self:
        return cls(() if plain(str(setting), "-") == "none" else several(read_pin)(setting))

    def setting(self) -> list[int] | str:
        return list(self) or "none"

    def pins(self) -> dict[int, int]:
        return dict(enumerate(self, 1))

    def fault(self, size: int) -> str | None:
        if len(self) in (0, size):
            return None
        return f"has {len(self)} pins and `switches` has {size}; give one each per flap"

    def wire_of(self, flap: int) -> str:
        return f"GPIO{self[flap - 1]}" if self else "its pin"

    def reordered(self, wires: Mapping[int, int]) -> list[int]:
        return [self[wires.get(flap, flap) - 1] for flap in self.pins()]

    def driver(self, wires: Wires) -> Driver:
        pins = dict(enumerate(map(wires.claim, self), 1))

        def light(lit: Flaps, changed: Flaps, signal: Signal) -> Levels:
            levels = {}
            for flap in changed:  # a comprehension is one more call, while a flap waits
                if flap in pins:
                    levels[pins[flap]] = flap in lit
            return levels

        return light

    def pico_fields(self) -> tuple[Sequence[int], Sequence[int]]:
        return self, ()

    def model(self) -> Model:
        levels: dict[int, bool] = {}

        def pin_changed(gpio: int, high: bool) -> Flaps:
            levels[gpio] = high
            return frozenset(flap for flap, pin in enumerate(self, 1) if levels.get(pin))

        return pin_changed

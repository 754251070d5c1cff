"""What the rest of the box may ask of its LEDs, whatever their kind."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self

from shutbox.game.pieces import Flaps
from shutbox.keys.readers import number
from shutbox.wiring.board import Signal

Levels = dict[Any, bool]  # for pins that were claimed
# Gets the lit flaps, those that have changed, and what they mean. The board writes the levels
# that it returns, in one call with ROLL's lamp.
Driver = Callable[[Flaps, Flaps, Signal], Levels]
Model = Callable[[int, bool], Flaps]  # gets a GPIO's new level, and says which LEDs are lit

read_pin = number(range(30))


class Wires(NamedTuple):
    """What a Pi offers a driver. The board gives it all back when it closes."""

    claim: Callable[[int], Any]  # makes a GPIO a low output, and gives its pin
    write: Callable[[Levels], None]
    spi: Callable[[], Callable[[bytes], object]]  # opens the bus, and gives its way to send


class Leds(Collection[Any], Protocol):
    """A tuple of plain values, which is empty for a box with no LEDs."""

    @classmethod
    def read(cls, setting: Any) -> Self | None:
        """None if the setting is another kind's. Raises ValueError, as any reader does."""

    def setting(self) -> object: ...

    def pins(self) -> Mapping[Any, int]:
        """By what each carries."""

    def fault(self, size: int) -> str | None:
        """Why they will not do for that many flaps."""

    def wire_of(self, flap: int) -> str:
        """Where the doctor sends the owner to look."""

    def reordered(self, wires: Mapping[int, int]) -> object:
        """The setting that gives these flaps those flaps' wires, if a setting can."""

    def driver(self, wires: Wires) -> Driver:
        """For a Pi, with every LED dark."""

    def pico_fields(self) -> tuple[Sequence[int], ...]:
        """Of the wiring's frame: `leds`, `chain` and, only for a strip, `strip`."""

    def model(self) -> Model:
        """For the simulator, as the power comes on."""
